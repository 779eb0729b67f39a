#include "values.h"

#include <algorithm>

namespace espalier::godot {

Variant plain_variant(const Value& value) {
  Variant made;
  switch (value.kind()) {
    case Value::Kind::Bool: return value.is_true();
    case Value::Kind::Number: return value.number();
    case Value::Kind::Text: return value.text();
    case Value::Kind::List:
      made = Variant::array();
      for (const Value& item : value) made.add(plain_variant(item));
      break;
    case Value::Kind::Map:
      made = Variant::dictionary();
      for (std::size_t i = 0; i < value.size(); i++)
        made.put(value.name_at(i), plain_variant(value.at(i)));
      break;
    default: break;
  }
  return made;
}

Variant node_variant(const NodeInfo* node) {
  if (!node) return {};
  Variant made = Variant::dictionary();
  made.put("tree", node->tree).put("id", node->id).put("address", node->address());
  return made.put("type", node->type).put("name", node->name).put("kind", name_of(node->kind));
}

Variant event_variant(const TraceEvent& event) {
  using Kind = TraceEvent::Kind;
  Variant made = Variant::dictionary();
  made.put("kind", name_of(event.kind)).put("node", node_variant(event.node));
  made.put("by", node_variant(event.by));
  if (!event.name.empty() || event.kind == Kind::Event || event.kind == Kind::Signal)
    made.put("name", event.name);
  if (!event.cause.empty()) made.put("cause", event.cause);
  if (event.value.exists()) made.put("value", plain_variant(event.value));
  if (event.kind == Kind::Exit) made.put("ending", name_of(event.ending));
  if (event.kind == Kind::Transition) made.put("trigger", event.trigger);
  if (event.kind == Kind::Hold) made.put("holding", event.holding);
  if (event.kind == Kind::Write) made.put("role", name_of(event.role));
  if (event.kind == Kind::Abort)
    made.put("reason", name_of(event.reason)).put("keys", array_of(event.keys));
  if (event.kind == Kind::Scores) {
    Variant scores = Variant::array();
    for (const Scored& child : event.scores) scores.add(child.score);
    made.put("scores", scores);
  }
  return made;
}

Variant changes_variant(const Changes& changes) {
  Variant made = Variant::dictionary();
  made.put("tuned", array_of(changes.tuned)).put("swapped", array_of(changes.swapped));
  return made.put("missing", array_of(changes.missing));
}

Entities::Entities(const Variant& living, int count) : count_(std::max(count, 0)) {
  const Variant numbers = living.call("keys");
  const Variant objects = living.call("values");
  for (int i = 0, size = numbers.size(); i < size; i++) {
    const int number = numbers.at(i).whole();
    if (number < 0 || number >= count_) continue;
    ids_[number] = objects.at(i).object_id();
    numbers_[ids_[number]] = number;
  }
}

Entity Entities::number(const Variant& object) {
  const std::uint64_t id = object.object_id();
  if (!api.object_get_instance_from_id(id)) return Entity::None;
  const auto known = numbers_.find(id);
  if (known != numbers_.end()) return Entity{known->second};
  if (count_ == INT32_MAX) return Entity::None;
  if (ids_.size() >= sweeps_at_) forget_freed();
  ids_[count_] = id;
  numbers_[id] = count_;
  return Entity{count_++};
}

Variant Entities::object(Entity entity) const {
  const auto found = ids_.find(static_cast<int>(entity));
  return found == ids_.end() ? Variant() : Variant::of_object(found->second);
}

Variant Entities::living() const {
  Variant all = Variant::dictionary();
  for (const auto& [number, id] : ids_) {
    if (api.object_get_instance_from_id(id)) all.put(number, Variant::of_object(id));
  }
  return all;
}

void Entities::forget_freed() {
  for (auto each = ids_.begin(); each != ids_.end();) {
    const bool is_freed = !api.object_get_instance_from_id(each->second);
    if (is_freed) numbers_.erase(each->second);
    each = is_freed ? ids_.erase(each) : std::next(each);
  }
  sweeps_at_ = 2 * ids_.size() + 64;
}

Variant Keys::get(const Agent& agent, Key key) const {
  const KeyType type = agent.type_of(key);
  if (type == KeyType::Enum) return agent.get_text(key);
  const Value value = agent.get(key);
  if (type != KeyType::List) return typed(value, type);
  const KeyType item_type = agent.item_type_of(key);
  Variant items = Variant::array();
  for (const Value& item : value) items.add(typed(item, item_type));
  return items;
}

Variant Keys::typed(const Value& value, KeyType type) const {
  const auto axis = [&](std::size_t i) { return value.at(i).number(); };
  switch (type) {
    case KeyType::Bool: return value.is_true();
    case KeyType::Int: return static_cast<int>(value.number());
    case KeyType::Float:
    case KeyType::Double: return value.number();
    case KeyType::Vec2: return Variant::make(Type::Vector2, axis(0) * pixels, axis(1) * pixels);
    case KeyType::Vec3: return Variant::make(Type::Vector3, axis(0), axis(1), axis(2));
    case KeyType::Entity:
      if (!value.is(Value::Kind::Number)) return {};
      return entities.object(Entity{static_cast<int>(value.number())});
    case KeyType::None: return {};
    default: return value.text();
  }
}

bool Keys::set(Agent& agent, Key key, const Variant& value) {
  if (value.is(Type::Object)) return agent.set(key, entities.number(value));
  // A node becomes a number, which a list of numbers would take.
  const bool lists_nodes = value.is(Type::Array) && value.at(0).is(Type::Object);
  if (lists_nodes && agent.item_type_of(key) != KeyType::Entity) return agent.set(key, Value());
  return agent.set(key, value_of(value));
}

Vec3 Keys::point(const Variant& vector) const {
  const auto axis = [&](int i) { return vector.at(i).number(); };
  if (vector.is(Type::Vector2) || vector.is(Type::Vector2i))
    return {axis(0) / pixels, axis(1) / pixels, 0};
  return {axis(0), axis(1), axis(2)};
}

/// Missing, which no key takes, for a value of any other type.
Value Keys::value_of(const Variant& given, int depth) {
  switch (given.type()) {
    case Type::Nil: return nullptr;
    case Type::Bool: return given.is_true();
    case Type::Int:
    case Type::Float: return given.number();
    case Type::String:
    case Type::StringName: return given.text();
    case Type::Vector2:
    case Type::Vector2i: {
      const Vec3 it = point(given);
      return Value::list({it.x, it.y});
    }
    case Type::Vector3:
    case Type::Vector3i: {
      const Vec3 it = point(given);
      return Value::list({it.x, it.y, it.z});
    }
    case Type::Object: return detail::to_value(entities.number(given));
    default: break;
  }
  // An array may hold itself, and no key holds more than a list of vectors.
  if (given.type() < Type::Array || depth == 2) return {};
  Value items = Value::list();
  for (int i = 0, size = given.size(); i < size; i++) items.add(value_of(given.at(i), depth + 1));
  return items;
}

}  // namespace espalier::godot
