#include "engine/world.h"

namespace espalier::detail {
namespace {

/// Changes the keys as if they had started so. A preset that the tree lacks does nothing.
void write_preset(Run& run, Text name) {
  const auto preset = run.tree->presets.find(name);
  if (preset == run.tree->presets.end()) return;
  for (const auto& [key, value, times] : preset->second) {
    if (value) run.reset(*key, *value);
    else if (run.is_set(*key)) run.reset(*key, run.number(*key) * times);
  }
}

/// Undoes `equip`, for an agent in which nothing runs.
void unequip(Run& run) {
  Record& record = *run.record;
  for (const Slot* slot : run.tree->table().slots) {
    if (const Slot* key = run.typed(*slot)) run.release(*key);
  }
  if (Extras* extras = record.extras.get()) {
    while (!extras->made.empty()) {
      run.release(*extras->made.begin()->second);
      run.remove_made(*extras->made.begin()->second);
    }
    extras->entered.clear();
    extras->retests.clear();
  }
  run.engine.pools.give(record.block, record.tree->block_bytes);
  run.engine.pools.give(std::exchange(record.board, nullptr), record.board_bytes);
  record.board_bytes = 0;
}

/// Equal for types whose values mean the same. Options go by name, so an enum may have changed.
KeyType meaning_of(KeyType type) { return is_number(type) ? KeyType::Double : held_as(type); }

}  // namespace

void equip(Run& run, const Template& tree) {
  Record& record = *run.record;
  record.tree = &tree;
  record.set_stage(tree.is_empty() ? Stopped : Active);
  record.block = run.engine.pools.take(tree.block_bytes);
  run.move_to(record);
  run.resize_board(tree.table().fixed_bytes);
  run.engine.changes.reserve(tree.table().pairs_at.size());
  for (const Owned<Slot>& key : tree.keys) {
    if (key->start) run.reset(*key, *key->start);
  }
  for (const String& name : record.seen_extras().presets) write_preset(run, name);
  run.wake();
}

void keep_keys(Run& run, const Vector<KeptKey>& kept) {
  KeyTable& table = run.tree->table();
  for (const auto& [old, value] : kept) {
    const Slot* key = table.find(old.key(), old.role);
    const bool is_named = key && (!key->is_open() || key->tag_at < table.fixed_bytes);
    if (!is_named && (old.is_private || !value.exists())) continue;
    if (old.role == KeyRole::Key) {
      key = run.declare(old.key(), old);
    } else {
      key = table.open(old.name, old.role);
      if (key) key = run.take_up(*key, old);
    }
    const bool is_alike = key && meaning_of(key->type) == meaning_of(old.type) &&
                          meaning_of(key->item) == meaning_of(old.item);
    if (is_alike && (!value.exists() || key->fits(value))) run.reset(*key, value);
  }
}

void abort_agent(Run& run, Text reason) {
  if (run.tree->is_empty()) return;
  run.host_reason = reason;
  interrupt(run, run.tree->top(), nullptr, AbortReason::Host);
  run.wake();
}

void swap_tree(Run& run, const Template& tree) {
  abort_agent(run, tree.path == run.tree->path ? "reload" : "swap");
  Vector<KeptKey> kept;
  for (const Slot* key : keys_held(run)) kept.push_back({*key, run.read(*key)});
  unequip(run);
  equip(run, tree);
  keep_keys(run, kept);
  run.engine.tell_watchers([&](Watcher& it) { it.swapped(run); });
  adopt_keys(run);
}

void despawn_agent(Run& run) {
  abort_agent(run, "despawn");
  unequip(run);
  run.engine.tell_watchers([&](Watcher& it) { it.despawned(run); });
  leave_squad(run.engine, *run.record);
  note_controller(run.engine, *run.record, false);
  run.engine.roster.remove(*run.record);
}

Vector<const Slot*> keys_held(const Run& run) {
  Vector<const Slot*> fixed;
  Vector<const Slot*> others;
  for (const Slot* slot : run.tree->table().slots) {
    if (const Slot* key = run.typed(*slot)) (key->is_open() ? others : fixed).push_back(key);
  }
  for (const auto& made : run.record->seen_extras().made) others.push_back(made.second.get());
  // The table's own order depends on other agents.
  std::sort(others.begin(), others.end(), [](const Slot* a, const Slot* b) {
    return std::tie(a->name, a->role) < std::tie(b->name, b->role);
  });
  fixed.insert(fixed.end(), others.begin(), others.end());
  return fixed;
}

const Slot* held_key(const Run& run, const Key& key, KeyRole role) {
  const Slot* place = run.tree->table().find(key, role);
  const Slot* held = place ? run.typed(*place) : nullptr;
  if (held || role != KeyRole::Key) return held;
  const auto& made = run.record->seen_extras().made;
  const auto found = made.find(key.name);
  return found == made.end() ? nullptr : found->second.get();
}

}  // namespace espalier::detail
