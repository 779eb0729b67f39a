#include "engine/world.h"

namespace espalier::detail {
namespace {

/// A value, or a list of them, as it reads after being written to a key of this type.
Value as_stored(KeyType type, const Value& value) {
  if (!is_number(type)) return value;
  if (!value.is(Value::Kind::List)) return converted(type, value.number());
  Value items = Value::list();
  for (const Value& item : value) items.add(as_stored(type, item));
  return items;
}

const Value& start_in(const Starts& starts, Text name) {
  const auto found = starts.find(name);
  return found == starts.end() ? missing_value() : found->second;
}

}  // namespace

Starts starts_of(const Template& tree, const Vector<String>& presets) {
  Starts starts;
  const auto put = [&](const Slot& key, const Value& value) {
    starts[key.name] = as_stored(is_list(key.type) ? key.item : key.type, value);
  };
  for (const Owned<Slot>& key : tree.keys) {
    if (key->start) put(*key, *key->start);
  }
  for (const String& name : presets) {
    const auto preset = tree.presets.find(name);
    // A dynamic subtree has no presets.
    if (tree.caller || preset == tree.presets.end()) continue;
    for (const auto& [key, value, times] : preset->second) {
      const Value& held = start_in(starts, key->name);
      if (value) put(*key, *value);
      else if (held.exists()) put(*key, held.number() * times);
    }
  }
  return starts;
}

Vector<NewStart> new_starts(const Template& tree, const Vector<String>& presets,
                            const Starts& before) {
  const Starts now = starts_of(tree, presets);
  Vector<NewStart> all;
  for (const Owned<Slot>& key : tree.keys) {
    // A dynamic subtree has no say over its caller's keys.
    if (key->role != KeyRole::Key || (tree.caller && !key->is_open())) continue;
    if (start_in(before, key->name) != start_in(now, key->name))
      all.push_back({key.get(), start_in(before, key->name), start_in(now, key->name)});
  }
  return all;
}

void write_starts(Run& run, const Vector<NewStart>& starts) {
  for (const auto& [slot, before, now] : starts) {
    const Slot* key = run.typed(*slot);
    if (!key || run.read(*key) != before) continue;
    if (!now.exists()) run.unset(*key);
    else if (key->fits(now)) run.write(*key, now);
  }
}

}  // namespace espalier::detail
