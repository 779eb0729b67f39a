// The keys of one template, while it is being linked.
#pragma once

#include "engine/template.h"

namespace espalier::detail {

/// Why this form of a tree cannot run under a Dynamic Subtree, or with no caller as an agent's own.
/// Empty if it can.
String clash_of(const Value& tree, const Node* caller);

/// Checks a tree's keys, and gives its template a slot for each, not yet placed.
class LinkedKeys {
public:
  LinkedKeys(const Data& keys, Template& tree, Scope& scope);

  /// After a fault these give a slot that nothing will use.
  const Slot& any(const Data& number);
  const Slot& at(const Data& number, KeyRole role = KeyRole::Key);
  /// Only a key with a type has a value to read or write.
  const Slot& typed(const Data& number, bool (*accepts)(KeyType) = is_typed);
  /// The shared key that the tree means by a name, added if it has none.
  Slot& named(Text given, KeyRole role = KeyRole::Key);

  /// While this is on, numbers mean the agent's own keys, whatever a caller maps them to.
  bool is_unmapped = false;
  /// Why the tree cannot run with these keys, if it cannot.
  String clash;

private:
  struct Packed {
    Text name;
    KeyRole role = KeyRole::Key;
    Typed type;
    bool is_squad = false, is_own = false;
    const Value* start = nullptr;
    Slot* slot = nullptr;
  };

  Slot& add(Text name, KeyRole role);
  Slot& shared(Text name, KeyRole role);
  Slot& own(const Packed& key, Text own_name);
  void describe(Slot& slot, const Packed& key);

  Template& tree_;
  Vector<Packed> packed_;
  Map<std::pair<KeyRole, Text>, Slot*> shared_;
  Slot unusable_{"", KeyRole::Key, Typed::plain(KeyType::Double)};
};

/// Reads a key's `role`, and holds its type to that.
KeyRole read_role(const Data& key, const Typed& type);

}  // namespace espalier::detail
