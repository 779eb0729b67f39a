#include "engine/save/read.h"
#include "linker/keys.h"

namespace espalier::detail {
namespace {

/// A write of -0 over 0 is not stored, so this is written first.
Value without_zeros(const Value& value) {
  if (!value.is(Value::Kind::List))
    return value.number() == 0 && std::signbit(value.number()) ? Value(not_a_number) : value;
  Value items = Value::list();
  for (const Value& item : value) items.add(without_zeros(item));
  return items;
}

/// Null after a fault.
const Slot* read_key(Run& run, const Data& agent, const SavedValue& saved) {
  const Slot& old = saved.declared->key;
  const Slot* key = saved.declared->is_made ? run.declare(old.key(), old)
                                            : run.tree->table().open(old.name, old.role);
  if (key) run.reach(*key);
  if (key && is_typed(old.type)) key = run.take_up(*key, old);
  if (!key || (is_typed(old.type) && !same_type(*key, old))) {
    agent.must(false, join({"with \"", old.name, "\" of the type that its tree gives it"}));
    return nullptr;
  }
  if (!is_typed(old.type)) return key;
  if (old.is_squad && key->is_open()) run.take_up_for_squad(*key);
  if (saved.value->exists()) run.reset(*key, without_zeros(*saved.value));
  run.reset(*key, *saved.value);
  return key;
}

}  // namespace

Vector<DeclaredKey> declared_keys(const Data& saved) {
  Vector<DeclaredKey> all;
  for (const Data& given : saved.list()) {
    const Typed type = given["type"].exists() ? Typed::read(given) : Typed();
    Slot key(given["name"].text(), read_role(given, type), type);
    key.is_squad = given["squad"].flag();
    key.is_private = given["private"].flag();
    const bool is_made = given["made"].flag();
    given.must(!is_made || (is_typed(key.type) && key.role == KeyRole::Key),
               "of some type and no role, as every made key is");
    all.push_back({std::move(key), is_made});
  }
  return all;
}

Vector<SavedValue> values_of(const Data& agent, const Vector<DeclaredKey>& declared) {
  Vector<SavedValue> all;
  for (const Data& entry : agent["keys"].list(2 * max_keys)) {
    const Vector<Data> parts = entry.list(2);
    const std::size_t place = (parts.empty() ? entry : parts[0]).index(declared.size());
    if (!entry.is_sound()) break;
    const Value& value = entry.value().at(1);
    parts.back().must(!value.exists() || declared[place].key.fits(value),
                      "a value of its key's type");
    all.push_back({&declared[place], &value});
  }
  return all;
}

void carry_keys(Run& run, const Vector<SavedValue>& values) {
  Vector<KeptKey> kept;
  for (const auto& [declared, value] : values) {
    if (is_typed(declared->key.type) && declared->key.role != KeyRole::Token)
      kept.push_back({declared->key, *value});
  }
  keep_keys(run, kept);
}

void read_keys(Run& run, const Data& agent, const Vector<DeclaredKey>& declared,
               const Vector<SavedValue>& values) {
  Map<const DeclaredKey*, const Slot*> held;
  for (const SavedValue& saved : values) held[saved.declared] = read_key(run, agent, saved);
  const auto key_at = [&](const Data& place) {
    const std::size_t index = place.index(declared.size());
    const Slot* key = place.is_sound() ? held[&declared[index]] : nullptr;
    place.must(key != nullptr, "one of the agent's keys");
    return key;
  };
  for (const Data& place : agent["changed"].list_or_none()) {
    if (const Slot* key = key_at(place)) run.touch(*key);
  }
  for (const Data& place : agent["cleared"].list_or_none()) {
    const Slot* key = key_at(place);
    if (!key || !place.must(key->own_block != nullptr, "a made key")) return;
    if (!includes(run.record->extras->cleared, key)) run.record->extras->cleared.push_back(key);
  }
}

}  // namespace espalier::detail
