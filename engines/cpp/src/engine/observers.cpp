#include <algorithm>

#include "engine/world.h"

namespace espalier::detail {
namespace {

bool has_changed(const Run& run, const Slot& key) {
  const auto& changes = run.engine.changes;
  return key.pair < changes.size() && (changes[key.pair] & key.bit) != 0;
}

bool timer_started(const Run& run, const Node& observer) {
  return observer.timer && has_changed(run, *observer.timer);
}

bool saw_change(Run& run, const Node& observer) {
  if (observer.timer && (came_due(run, observer) || timer_started(run, observer))) return true;
  for (const Slot* key : observer.reads) {
    if (has_changed(run, *key)) return true;
  }
  return is_retested(run, observer);
}

/// Whether an observer saw a change, in this step or while it waited. It waits no longer.
bool must_look(Run& run, const Node& observer) {
  const bool waited =
      observer.wait_at != nowhere && std::exchange(run.at(observer.wait_at), std::uint8_t{0}) != 0;
  return saw_change(run, observer) || waited;
}

/// The observers of this stack could abort a held node, so they only remember that they saw a
/// change.
void make_wait(Run& run, const Node& top, bool is_earlier) {
  for (const Node* node : top.observers) {
    if ((is_earlier && !node->aborts_lower) || !saw_change(run, *node)) continue;
    run.at(node->wait_at) = 1;
    if (timer_started(run, *node) && node->answer_at != nowhere) run.at(node->answer_at) = 0;
    if (!run.is_traced) continue;
    TraceEvent happening(TraceEvent::Kind::Wait, node);
    happening.keys = changed_names(run, *node);
    run.trace(happening);
  }
}

/// Gives the observer in the running child's stack that fires, if any.
const Node* look_at_running(Run& run, const Node& top) {
  if (top.observers.empty()) return nullptr;
  if (is_held(run, top)) {
    make_wait(run, top, false);
    return nullptr;
  }
  bool running = true;
  for (const Node* node : top.stack) {
    running = running && is_running(run, *node);
    if (!node->is_observer() || !must_look(run, *node)) continue;
    const bool is_passing = ask(run, *node);
    if (node->aborts_self && running && (!is_passing || node->retrigger)) return node;
  }
  return nullptr;
}

/// Gives the observer in an earlier child's stack that takes over, if any.
const Node* look_at_earlier(Run& run, const Node& top) {
  for (const Node* node : top.observers) {
    if (!node->aborts_lower || !must_look(run, *node)) continue;
    // Starting a cooldown's timer made its remembered answer a refusal.
    const bool passed = !timer_started(run, *node) && run.at(node->answer_at) != 0;
    if (!ask(run, *node) || (passed && !node->retrigger)) continue;
    const Node* refusal = refusal_in(run, top, false, node);
    if (!refusal) return node;
    if (run.is_traced) run.trace(TraceEvent::Kind::Refuse, *refusal, node);
  }
  return nullptr;
}

bool fires_on_itself(Run& run, const Node& top) {
  const Node* fired = look_at_running(run, top);
  if (fired) interrupt(run, top, fired, AbortReason::Self);
  return fired != nullptr;
}

/// Whether an observer has aborted the running child.
bool is_displaced(Run& run, const Node& composite, const Node& running) {
  const bool held = is_held(run, running);
  for (const std::uint32_t number : composite.observed_children) {
    if (number >= run.current(composite)) break;
    if (held) {
      make_wait(run, composite.child(number), true);
    } else if (const Node* fired = look_at_earlier(run, composite.child(number))) {
      interrupt(run, running, fired, AbortReason::LowerPriority);
      return true;
    }
  }
  return fires_on_itself(run, running);
}

void observe(Run& run, const Node& node) {
  if ((node.contains & Observers) == 0) return;
  if (node.nests) {
    each_running_below(run, node, [&](const Node& top) { observe_top(run, top); });
  } else if (node.runs == Runs::Together) {
    // A composite looks at all its stacks before anything under it does.
    each_running_child(run, node, [&](const Node& child) { fires_on_itself(run, child); });
    each_running_child(run, node, [&](const Node& child) { observe(run, child); });
  } else if (const Node* running = only_running(run, node)) {
    if (is_displaced(run, node, *running)) node.restart(run);
    else observe(run, *running);
  }
}

}  // namespace

void take_changes(Run& run) {
  const KeyTable& table = run.tree->table();
  const Record& record = *run.record;
  if (table.observes_all) {
    // No observer reads a made key, but a dynamic subtree that takes one over must know if it just
    // changed.
    for (const auto& made : record.seen_extras().made) run.bits(*made.second)[1] = 0;
  }
  auto& changes = run.engine.changes;
  changes.resize(table.pairs_at.size());
  for (std::size_t pair = 0; pair < changes.size(); pair++) {
    const std::uint32_t at = table.pairs_at[pair] + 4;
    changes[pair] =
        at < record.board_bytes ? std::exchange(view<std::uint32_t>(record.board + at), 0U) : 0;
  }
}

void observe_top(Run& run, const Node& top) {
  if (!fires_on_itself(run, top)) observe(run, top);
}

Vector<Text> changed_names(const Run& run, const Node& observer) {
  Vector<Text> names;
  for (const Slot* key : observer.reads) {
    if (has_changed(run, *key)) names.emplace_back(key->name);
  }
  return names;
}

bool is_retested(const Run& run, const Node& observer) {
  return run.retests && includes(*run.retests, &observer);
}

bool mark_holds(Run& run, const Node& node) {
  if ((node.contains & Holders) == 0) return false;
  run.node = &node;
  bool held = node.decide_hold(run);
  each_running_below(run, node, [&](const Node& below) { held |= mark_holds(run, below); });
  run.at(node.held_at) = held ? 1 : 0;
  return held;
}

}  // namespace espalier::detail
