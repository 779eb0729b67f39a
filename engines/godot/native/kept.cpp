// What an agent takes along when it leaves a world: all that a change of tree would keep.
#include "core.h"
#include "engine/world.h"

namespace espalier::godot {
namespace {

Variant member(const Variant& dictionary, const char* name) { return dictionary.call("get", name); }

detail::Slot slot_from(const Variant& key) {
  detail::Typed typed{static_cast<KeyType>(member(key, "type").whole()),
                      static_cast<KeyType>(member(key, "item").whole()), nullptr};
  if (const Variant given = member(key, "enum"); given.is_true()) {
    const Variant names = member(given, "options");
    Value options = Value::list();
    for (int i = 0, size = names.size(); i < size; i++) options.add(names.at(i).text());
    typed.enumeration = share<Value>(
        Value::map().put("name", member(given, "name").text()).put("options", options));
  }
  detail::Slot slot(member(key, "name").text(), static_cast<KeyRole>(member(key, "role").whole()),
                    typed);
  slot.is_private = member(key, "is_private").is_true();
  return slot;
}

}  // namespace

Variant take_along(const Keys& keys, const Agent& agent) {
  if (!agent.exists()) return {};
  detail::Engine& engine = detail::engine_of(agent);
  const detail::Run run(engine, engine.roster.find(agent.id()));
  Variant all = Variant::array();
  for (const detail::Slot* slot : keys_held(run)) {
    // During a step, an agent that is leaving still holds its tokens.
    if (slot->role == KeyRole::Token) continue;
    Variant key = Variant::dictionary();
    key.put("name", slot->name).put("role", static_cast<int>(slot->role));
    key.put("type", static_cast<int>(slot->type)).put("item", static_cast<int>(slot->item));
    if (slot->enumeration) key.put("enum", plain_variant(*slot->enumeration));
    key.put("is_private", slot->is_private).put("is_set", run.is_set(*slot));
    const bool is_key = slot->role == KeyRole::Key;
    all.add(key.put("value", is_key ? keys.get(agent, slot->key()) : run.number(*slot)));
  }
  return Variant::dictionary().put("clock", run.clock()).put("keys", all);
}

void bring_back(Keys& keys, const Agent& agent, const Variant& kept) {
  if (!agent.exists()) return;
  Vector<detail::KeptKey> all;
  const Variant given = member(kept, "keys");
  for (int i = 0, size = given.size(); i < size; i++) {
    const Variant key = given.at(i);
    const bool is_set = member(key, "is_set").is_true();
    all.push_back({slot_from(key), is_set ? keys.value_of(member(key, "value")) : Value()});
  }
  detail::Engine& engine = detail::engine_of(agent);
  detail::Run run(engine, engine.roster.find(agent.id()));
  run.record->clock = member(kept, "clock").number();
  keep_keys(run, all);
  engine.tell_watchers([&](detail::Watcher& it) { it.swapped(run); });
}

}  // namespace espalier::godot
