// Each member keeps its own copy of a squad key, so reading one costs what any key does. A change
// is copied to the others at once. A tag is a key that counts the agent's running Tokens, and is
// unset with none.
#include <algorithm>

#include "engine/world.h"

namespace espalier::detail {
namespace {

/// Members may run different trees, which lay their keys out differently.
const Slot* counterpart(const Run& member, const Slot& key) {
  const Slot* theirs = held_key(member, key.key(), key.role);
  return theirs && (key.role == KeyRole::Token || (theirs->is_squad && same_type(*theirs, key)))
             ? theirs
             : nullptr;
}

void copy_to_member(const Run& from, const Slot& key, Run& to, const Slot& theirs) {
  to.is_sharing = false;
  if (from.is_set(key)) to.put(theirs, from.fetch(key));
  else to.unset(theirs);
  to.is_sharing = true;
}

/// Calls `visit` with each other member that has the key, until that gives true.
template <class Visit> void each_other_with(Run& run, const Slot& key, const Visit& visit) {
  const Squad* squad = run.record->squad();
  if (!squad) return;
  for (Record* record : squad->members) {
    if (record == run.record) continue;
    Run member(run.engine, record);
    const Slot* theirs = counterpart(member, key);
    if (theirs && visit(member, *theirs)) return;
  }
}

template <class Visit> void each_tag(Run& run, const Visit& visit) {
  for (const Slot* slot : run.tree->table().slots) {
    const Slot* tag = slot->role == KeyRole::Token ? run.typed(*slot) : nullptr;
    if (tag) visit(*tag);
  }
}

/// Counts the agent's holds into its squad, or out of it. All its own tags change, since it will
/// be counting other holders.
void move_holds(Run& run, int change) {
  each_tag(run, [&](const Slot& tag) {
    if (run.is_set(tag)) touch_tag(run, tag);
    else run.touch(tag);
  });
  count_holds(run, change);
}

void count_holder(Squad& squad, const Slot& tag, int change) { squad.holders[tag.name] += change; }

}  // namespace

void share_key(Run& run, const Slot& key) {
  each_other_with(run, key, [&](Run& member, const Slot& theirs) {
    copy_to_member(run, key, member, theirs);
    return false;
  });
}

void adopt_key(Run& run, const Slot& key) {
  each_other_with(run, key, [&](Run& member, const Slot& theirs) {
    copy_to_member(member, theirs, run, key);
    return true;
  });
}

void adopt_keys(Run& run) {
  for (const Slot* slot : run.tree->table().slots) {
    const Slot* key = run.typed(*slot);
    if (key && key->is_squad) adopt_key(run, *key);
  }
}

void join_squad(Engine& engine, Record& record, Text name) {
  auto& [own_name, squad] = *engine.squads.try_emplace(String(name)).first;
  squad.name = own_name;
  const auto by_slot = [](const Record* a, const Record* b) {
    return slot_of(a->id) < slot_of(b->id);
  };
  squad.members.insert(
      std::upper_bound(squad.members.begin(), squad.members.end(), &record, by_slot), &record);
  record.own_extras().squad = &squad;
}

void leave_squad(Engine& engine, Record& record) {
  Squad* squad = record.squad();
  if (!squad) return;
  record.extras->squad = nullptr;
  squad->members.erase(std::find(squad->members.begin(), squad->members.end(), &record));
  if (squad->members.empty()) engine.squads.erase(engine.squads.find(squad->name));
}

void change_squad(Run& run, Text name) {
  const Squad* old = run.record->squad();
  if ((old ? old->name : Text()) == name) return;
  if (old) move_holds(run, -1);
  leave_squad(run.engine, *run.record);
  if (name.empty()) return;
  join_squad(run.engine, *run.record, name);
  move_holds(run, 1);
  adopt_keys(run);
}

void count_holds(Run& run, int change) {
  each_tag(run, [&](const Slot& tag) {
    count_holder(*run.record->squad(), tag, run.is_set(tag) ? change : 0);
  });
}

void touch_tag(Run& run, const Slot& tag) {
  if (const Slot* own = counterpart(run, tag)) run.touch(*own);
  each_other_with(run, tag, [](Run& member, const Slot& theirs) {
    member.touch(theirs);
    return false;
  });
}

void change_hold(Run& run, const Slot& tag, int change) {
  const bool held = run.is_set(tag);
  const double count = run.number(tag) + change;
  run.reset(tag, count == 0 ? Value() : Value(count));
  if (Squad* squad = run.record->squad())
    count_holder(*squad, tag, int{run.is_set(tag)} - int{held});
  touch_tag(run, tag);
}

int other_holders(const Run& run, const Slot& tag) {
  const Squad* squad = run.record->squad();
  if (!squad) return 0;
  const auto found = squad->holders.find(tag.name);
  const int all = found == squad->holders.end() ? 0 : found->second;
  return all > 0 && run.is_set(tag) ? all - 1 : all;
}

Value holders_of(Run& run, const Slot& tag) {
  Value ids = Value::list();
  each_other_with(run, tag, [&](Run& member, const Slot& theirs) {
    if (member.is_set(theirs)) ids.add(member.record->id);
    return false;
  });
  return ids;
}

}  // namespace espalier::detail
