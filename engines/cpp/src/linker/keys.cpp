#include "linker/keys.h"

namespace espalier::detail {
namespace {

/// A key that every agent of the tree above has. Open ones come and go with other agents' runs, and
/// must not decide how a tree links.
const Slot* fixed_key(const Node* caller, Text name, KeyRole role) {
  const Slot* slot = caller ? caller->owner->table().find(name, role) : nullptr;
  return slot && !slot->is_open() ? slot : nullptr;
}

Text name_above(const Node* caller, Text name, KeyRole role) {
  const Slot* alias = caller && role == KeyRole::Key ? caller->scope->alias(name) : nullptr;
  return alias ? Text(alias->name) : name;
}

Typed type_in(const Data& key) { return key["type"].exists() ? Typed::read(key) : Typed(); }

}  // namespace

KeyRole read_role(const Data& key, const Typed& type) {
  const auto role = key["role"].exists()
                        ? static_cast<KeyRole>(key["role"].known(key_role_names, "role of key"))
                        : KeyRole::Key;
  key.must(role == KeyRole::Key || type.type == KeyType::Double,
           "a double, as every key with a role is");
  return role;
}

String clash_of(const Value& tree, const Node* caller) {
  Verdict verdict(tree);
  for (const Data& key : Data(verdict)["keys"].list()) {
    const Text scope = key["scope"].text_or("");
    if (scope == "private" || scope == "local") continue;
    const Text name = key["name"].text();
    const Typed type = type_in(key);
    const KeyRole role = read_role(key, type);
    const Slot* hosted = fixed_key(caller, name_above(caller, name, role), role);
    if (hosted ? is_typed(type.type) && !same_type(*hosted, type) : scope == "borrowed") {
      return clash_words(name, type, tree["path"].text(), hosted, "in its caller");
    }
  }
  return {};
}

LinkedKeys::LinkedKeys(const Data& keys, Template& tree, Scope& scope) : tree_(tree) {
  Map<std::pair<KeyRole, Text>, bool> names;
  for (const Data& given : keys.list(max_keys)) {
    Packed& key = packed_.emplace_back();
    key.name = given["name"].text();
    key.type = type_in(given);
    key.role = read_role(given, key.type);
    key.is_squad = given["squad"].flag();
    given.must(names.emplace(std::pair(key.role, key.name), true).second,
               "the only key of its name");
    if (const Data start = given["start"]; start.exists()) {
      if (start.must(key.type.fits(start.value()), "a value of its key's type"))
        key.start = &start.value();
    }
    const Text reach = given["scope"].text_or("");
    given["scope"].must(
        reach.empty() || reach == "private" || reach == "local" || reach == "borrowed",
        "one of private, local, borrowed");
    const bool is_local = reach == "local" && tree.caller;
    key.is_own = reach == "private" || is_local;
    key.slot = key.is_own ? &own(key, is_local ? key.name : given["ownName"].text_or(""))
                          : &named(key.name, key.role);
    describe(*key.slot, key);
    if (is_local && key.role == KeyRole::Key) scope.aliases[key.name] = key.slot;
  }
}

const Slot& LinkedKeys::any(const Data& number) {
  const std::size_t index = number.index(packed_.size());
  if (!number.is_sound()) return unusable_;
  const Packed& key = packed_[index];
  if (!is_unmapped || key.is_own || key.slot->name == key.name) return *key.slot;
  Slot& slot = shared(key.name, key.role);
  describe(slot, key);
  return slot;
}

const Slot& LinkedKeys::at(const Data& number, KeyRole role) {
  const Slot& slot = any(number);
  if (slot.role != role) number.must(false, join({"the number of a ", name_of(role)}));
  return slot;
}

const Slot& LinkedKeys::typed(const Data& number, bool (*accepts)(KeyType)) {
  const Slot& slot = at(number);
  return number.must(accepts(slot.type), "the number of a key whose type fits there") ? slot
                                                                                      : unusable_;
}

Slot& LinkedKeys::named(Text given, KeyRole role) {
  return shared(name_above(tree_.caller, given, role), role);
}

Slot& LinkedKeys::add(Text name, KeyRole role) {
  return *tree_.keys.emplace_back(make_owned<Slot>(name, role));
}

Slot& LinkedKeys::shared(Text name, KeyRole role) {
  const auto found = shared_.find(std::pair(role, name));
  if (found != shared_.end()) return *found->second;
  Slot& slot = add(name, role);
  if (const Slot* hosted = fixed_key(tree_.caller, name, role)) {
    static_cast<Typed&>(slot) = *hosted;
    slot.is_squad = hosted->is_squad;
  }
  shared_.emplace(std::pair(role, Text(slot.name)), &slot);
  return slot;
}

/// Under a Dynamic Subtree, a private key's name starts with that node's address.
Slot& LinkedKeys::own(const Packed& key, Text own_name) {
  String name(key.name);
  if (tree_.caller) {
    const String address = tree_.caller->address();
    name =
        key.role == KeyRole::Key ? join({address, "/", key.name}) : join({"/", address, key.name});
    while (fixed_key(tree_.caller, name, key.role)) name += '\'';
  }
  Slot& slot = add(name, key.role);
  slot.is_private = true;
  slot.own_name = own_name;
  return slot;
}

/// The first to give a slot its type, or its starting value, wins.
void LinkedKeys::describe(Slot& slot, const Packed& key) {
  if (!is_typed(key.type.type)) return;
  if (!is_typed(slot.type)) {
    static_cast<Typed&>(slot) = key.type;
    slot.is_squad = key.is_squad && !slot.is_private;
  } else if (!are_alike(slot, key.type) && clash.empty()) {
    clash = clash_words(key.name, key.type, tree_.path, &slot,
                        join({"as \"", slot.name, "\" on the blackboard"}));
  }
  if (!slot.start) slot.start = key.start;
}

}  // namespace espalier::detail
