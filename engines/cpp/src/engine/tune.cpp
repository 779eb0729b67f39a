#include "engine/tune.h"

namespace espalier::detail {
namespace {

/// A pack's `shape` does not say how the game plays its own types, and is not to be trusted with
/// memory.
bool lies_alike(const Node& a, const Node& b) {
  const auto layout = [](const Node& it) {
    return std::make_tuple(it.operation, it.kind, it.parent ? it.parent->index : nowhere,
                           it.children.size(), it.bytes, it.state_at, it.last_at, it.flag_at,
                           it.span_end, it.current_at, it.next_run_at, it.is_latent,
                           it.vars.size());
  };
  const auto same_place = [](const Owned<Binding>& x, const Owned<Binding>& y) {
    return x->at == y->at;
  };
  return layout(a) == layout(b) && std::equal(a.bindings.begin(), a.bindings.end(),
                                              b.bindings.begin(), b.bindings.end(), same_place);
}

bool has_same_shape(const Template& from, const Template& to) {
  if (from.shape != to.shape || from.block_bytes != to.block_bytes) return false;
  const auto alike = [](const Owned<Node>& a, const Owned<Node>& b) { return lies_alike(*a, *b); };
  return std::equal(from.nodes.begin(), from.nodes.end(), to.nodes.begin(), to.nodes.end(), alike);
}

/// Whether a table can take every key that the agent has, as the type that it has it as.
bool has_room(const Run& run, KeyTable& table) {
  for (const Slot* slot : run.tree->table().slots) {
    if (slot->is_open() && run.tag_of(*slot) == 0) continue;
    const Slot* held = run.typed(*slot);
    const Slot* place = table.open(slot->name, slot->role);
    if (!place) return false;
    if (!held) continue;
    if (place->is_open()
            ? place->tag_for(*held, false) == 0 || place->tag_for(*held, held->is_squad) == 0
            : place->type != held->type || !same_type(*place, *held))
      return false;
  }
  return true;
}

/// Lays the blackboard out anew, since each table places keys in the order in which it met them.
void move_keys(Run& run, const KeyTable& from, const KeyTable& to) {
  Vector<std::pair<const Slot*, const Slot*>> held;
  for (const Slot* slot : from.slots) {
    if (!slot->is_open() || run.tag_of(*slot) != 0)
      held.emplace_back(to.find(slot->key(), slot->role), run.typed(*slot));
  }
  const std::size_t old_bytes = run.record->board_bytes;
  const std::uint8_t* old_board = std::exchange(run.record->board, nullptr);
  run.resize_board(to.fixed_bytes);
  for (const auto& [place, old] : held) {
    run.reach(*place);
    if (!old) continue;
    const Slot& key = *run.take_up(*place, *old);
    if (old->is_squad && key.is_open()) run.take_up_for_squad(key);
    run.copy_key(old_board, *old, key);
  }
  run.engine.pools.give(old_board, old_bytes);
}

/// Moves a running node's timer by as much as its length has changed.
void retime(const Run& run, const Node& old, const Node& node) {
  const auto shift = [&](std::uint32_t at, const Number& before, const Number& after) {
    if (!after.binding) run.at<double>(at) += after.constant - before.constant;
  };
  if (old.duration) shift(node.state_at, *old.duration, *node.duration);
  // A service with a deviation has drawn the time until its next run.
  if (old.is_service() && run.amount(old.deviation) <= 0)
    shift(node.next_run_at, old.interval, node.interval);
}

}  // namespace

const Template* Tuner::successor(const Template& from, const Template& top) {
  const auto known = successors_.find(&from);
  if (known != successors_.end()) return known->second;
  const Template* to = &top;
  if (from.caller) {
    const Template* above = successor(*from.caller->owner, top);
    to = above ? nest(*above->nodes[from.caller->index], from.path).value : nullptr;
  }
  return successors_[&from] = to && has_same_shape(from, *to) ? to : nullptr;
}

bool Tuner::plan_instance(Run& run, const Template& top, Nested* holder) {
  const Template* to = successor(*run.tree, top);
  if (!to) return false;
  plan_.push_back({run.tree, to, run.block, holder, {}});
  return !is_top_running(run) || plan_running(run, top, plan_.size() - 1, run.tree->top());
}

bool Tuner::plan_running(Run& run, const Template& top, std::size_t instance, const Node& node) {
  auto& running = plan_[instance].running;
  running.push_back(&node);
  running.insert(running.end(), node.services.begin(), node.services.end());
  bool fits = true;
  each_running_child(run, node, [&](const Node& child) {
    fits = fits && plan_running(run, top, instance, child);
  });
  Nested* holder = node.nests ? &run.state<Nested>(node) : nullptr;
  within_nested(run, node,
                [&](const Node& /*top*/) { fits = fits && plan_instance(run, top, holder); });
  return fits;
}

bool Tuner::tune(Run& run, const Template& top) {
  plan_.clear();
  if (!plan_instance(run, top, nullptr) || !has_room(run, top.table())) return false;
  Record& record = *run.record;
  const Template& old_top = *std::exchange(record.tree, &top);
  move_keys(run, old_top.table(), top.table());

  Vector<const Node*> retests;
  for (const Instance& instance : plan_) {
    const Within within(run, instance.to, instance.block);
    if (instance.holder) instance.holder->tree = instance.to;
    for (const Node* old : instance.running) retime(run, *old, *instance.to->nodes[old->index]);
    for (const Owned<Node>& node : instance.to->nodes) {
      if (!node->is_observer() || plan_[0].running.empty()) continue;
      const Node* old = instance.from->nodes[node->index].get();
      if (old->test_hash != node->test_hash || includes(record.seen_extras().retests, old))
        retests.push_back(node.get());
    }
  }
  if (record.extras || !retests.empty()) record.own_extras().retests = retests;
  run.move_to(record);
  // The step walks from the top, since timers have moved and a node may no longer be passive.
  run.wake();

  Vector<const Template*> entered;
  if (record.extras) entered.swap(record.extras->entered);
  for (const Template* from : entered) {
    if (const Template* to = successor(*from, top)) record.extras->entered.push_back(to);
  }
  run.engine.tell_watchers([&](Watcher& it) { it.swapped(run); });
  write_new_starts(run, old_top, top);
  for (const Template* from : entered) {
    if (const Template* to = successor(*from, top)) write_new_starts(run, *from, *to);
  }
  return true;
}

void Tuner::write_new_starts(Run& run, const Template& from, const Template& to) {
  const Vector<String>& presets = run.record->seen_extras().presets;
  const auto [known, is_new] = starts_.try_emplace({&from, presets});
  if (is_new) known->second = new_starts(to, presets, starts_of(from, presets));
  write_starts(run, known->second);
}

}  // namespace espalier::detail
