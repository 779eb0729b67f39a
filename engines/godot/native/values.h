// Between Godot's values and the runtime's.
#pragma once

#include "espalier/world.h"
#include "variant.h"

namespace espalier::godot {

/// As the runtime has it: a vector is an array of numbers, and an entity is its number.
Variant plain_variant(const Value& value);
Variant node_variant(const NodeInfo* node);
Variant event_variant(const TraceEvent& event);
Variant changes_variant(const Changes& changes);

template <class Items> Variant array_of(const Items& items) {
  Variant array = Variant::array();
  for (const auto& item : items) array.add(item);
  return array;
}

/// Numbers Godot's objects, and holds none of them. No number is given twice, so a key whose node
/// has been freed never finds another.
class Entities {
public:
  Entities() = default;
  /// From what `living` and `count` gave.
  Entities(const Variant& living, int count);

  /// None for null, and for an object that has been freed.
  Entity number(const Variant& object);
  Variant object(Entity entity) const;
  /// A dictionary from number to object.
  Variant living() const;
  int count() const { return count_; }

private:
  void forget_freed();

  Map<int, std::uint64_t> ids_;
  Map<std::uint64_t, int> numbers_;
  int count_ = 0;
  std::size_t sweeps_at_ = 64;
};

/// Reads and writes keys as Godot's own types.
struct Keys {
  /// An unset key reads as its type's zero, and a missing one as null.
  Variant get(const Agent& agent, Key key) const;
  bool set(Agent& agent, Key key, const Variant& value);
  /// A `Vector2` or a `Vector3`, in the trees' units.
  Vec3 point(const Variant& vector) const;
  Value value_of(const Variant& given, int depth = 0);

  Entities entities;
  /// Of a `Vector2`, to one of the trees' metres.
  double pixels = 1;

private:
  Variant typed(const Value& value, KeyType type) const;
};

}  // namespace espalier::godot
