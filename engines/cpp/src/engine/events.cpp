#include <algorithm>

#include "engine/world.h"

namespace espalier::detail {
namespace {

using RuleUse = void (*)(Run&, const EventRule&);

void write_keys(Run& run, const EventRule& rule) {
  // A key set that a tree above has as well counts once.
  Vector<Text>& applied = run.engine.sets_applied;
  const auto earlier = static_cast<std::ptrdiff_t>(applied.size());
  for (const EventRule::Write& write : rule.writes) {
    if (!write.set.empty()) {
      const auto found = std::find(applied.begin(), applied.end(), write.set);
      if (found - applied.begin() < earlier) continue;
      if (found == applied.end()) applied.push_back(write.set);
    }
    run.put(*write.key, evaluate(write.expression, run));
  }
}

void stamp(Run& run, const EventRule& rule) {
  for (const auto& [timestamp, clears] : rule.stamps) {
    run.put(*timestamp, Operand::of(run.clock()));
    // A cleared one is set but not a number, which keeps it apart from one that was never set.
    if (clears && run.is_set(*clears)) run.put(*clears, Operand::of(not_a_number));
  }
}

void in_every_instance(Run& run, RuleUse use);

void in_nested_instances(Run& run, const Node& node, RuleUse use) {
  if ((node.contains & Nesting) == 0) return;
  within_nested(run, node, [&](const Node& /*top*/) { in_every_instance(run, use); });
  each_running_child(run, node, [&](const Node& child) { in_nested_instances(run, child, use); });
}

void in_every_instance(Run& run, RuleUse use) {
  const auto rule = run.tree->events.find(run.event);
  if (rule != run.tree->events.end()) use(run, rule->second);
  if (is_top_running(run)) in_nested_instances(run, run.tree->top(), use);
}

void deliver(Run& run, const Node& node, Text event) {
  if ((node.contains & Listeners) == 0) return;
  node.hear(run, event);
  each_running_below(run, node, [&](const Node& below) { deliver(run, below, event); });
}

}  // namespace

void send_event(Run& run, Text event) {
  run.event = event;
  run.engine.sets_applied.clear();
  in_every_instance(run, write_keys);
  in_every_instance(run, stamp);
  run.event = {};
  if (is_top_running(run)) deliver(run, run.tree->top(), event);
}

}  // namespace espalier::detail
