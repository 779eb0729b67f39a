#include "debug/feed.h"

#if ESPALIER_LINK

namespace espalier::detail {
namespace {

Value if_counted(int number) { return number < 0 ? Value() : Value(number); }
Value as_held(const Value& value) {
  return value.exists() ? Value::list().add(value) : Value::list();
}

/// A survey asks of a vector, a list or a timer only whether it is set, and has no use for what
/// only explains.
bool is_surveyed(const TraceEvent& event) {
  using Kind = TraceEvent::Kind;
  if (event.kind != Kind::Write)
    return event.kind != Kind::Scores && event.kind != Kind::Hold && event.kind != Kind::Wait &&
           event.kind != Kind::Token;
  const bool is_minor = event.value.is(Value::Kind::List) || event.role != KeyRole::Key;
  return !is_minor || !event.value.exists() || !event.previous.exists();
}

}  // namespace

void AgentRows::event(Run& run, const TraceEvent& event, bool is_watched) {
  altered_keys(run, &event);
  has_acted = true;
  rows_until_keyframe--;
  if (!is_watched && !is_surveyed(event)) return;
  const Slot* key = is_watched && event.kind == TraceEvent::Kind::Write
                        ? held_key(run, event.name, event.role)
                        : nullptr;
  if (key) teller_.mention(*key, event.value);
  Value row = Value::list({name_of(event.kind), event.agent});
  for (const Value& item : event_row(event)) row.add(item);
  rows_.push_back(std::move(row));
}

/// The items after the kind and the agent.
Value AgentRows::event_row(const TraceEvent& event) {
  using Kind = TraceEvent::Kind;
  const Value node = teller_.number_of(event.node);
  const Value by = teller_.number_of(event.by);
  Value items = Value::list();
  for (const Text key : event.keys) items.add(key);
  for (const Scored& child : event.scores) {
    Value factors = Value::list();
    for (const auto& [input, output] : child.factors) factors.add(Value::list({input, output}));
    items.add(Value::list(
        {child.score, child.weight, factors, child.out, teller_.number_of(child.refused_by)}));
  }
  switch (event.kind) {
    case Kind::Exit: return Value::list({node, name_of(event.ending), if_given(event.cause)});
    case Kind::Refuse: return Value::list({node, by});
    case Kind::Abort:
      return Value::list({node, name_of(event.reason), by, items, if_given(event.cause),
                          event.tuned ? Value(true) : Value()});
    case Kind::Transition: return Value::list({node, event.name, event.trigger, event.cause});
    case Kind::Scores:
      return Value::list({node, items, if_counted(event.running), if_counted(event.best)});
    case Kind::Hold: return Value::list({node, event.holding});
    case Kind::Wait: return Value::list({node, items});
    case Kind::Token: return Value::list({node, event.name, event.value});
    case Kind::Write:
      return Value::list({event.name, name_of(event.role), as_held(event.value),
                          as_held(event.previous), if_given(event.cause), by,
                          if_counted(event.by_agent)});
    case Kind::Event: return Value::list({event.name, by, if_counted(event.by_agent)});
    case Kind::Signal: return Value::list({event.name, node});
    case Kind::Log: return Value::list({node, name_of(event.level), event.cause});
    case Kind::Error: return Value::list({node, event.cause});
    default: return Value::list().add(node);
  }
}

void AgentRows::note_altered(const Slot& key) {
  has_acted = true;
  std::pair<String, KeyRole> named(key.name, key.role);
  if (!includes(altered_, named)) altered_.push_back(std::move(named));
}

void AgentRows::altered_keys(const Run& run, const TraceEvent* next) {
  for (const auto& [name, role] : altered_) {
    const Slot* key = held_key(run, name, role);
    const bool is_written =
        next && next->kind == TraceEvent::Kind::Write && next->name == name && next->role == role;
    if (key)
      rows_.push_back(Value::list(
          {"key", run.record->id, key_state(*key, is_written ? next->previous : run.read(*key))}));
    else rows_.push_back(Value::list({"drop", run.record->id, name, name_of(role)}));
  }
  altered_.clear();
}

Value AgentRows::key_state(const Slot& key, const Value& value) {
  teller_.mention(key, value);
  Value state = Value::map().put("name", key.name).put("role", name_of(key.role));
  key.write(state);
  return state.put("ownName", if_given(key.own_name)).put("value", value);
}

/// By node number: running timers and services, and cooldowns that have not run out.
Map<double, double> AgentRows::timers_of(Run& run) {
  Map<double, double> timers;
  const auto add = [&](const Node& node, double due) {
    if (due > run.clock()) timers[teller_.number_of(&node).number()] = due;
  };
  const auto add_cooldowns = [&] {
    for (const Owned<Node>& node : run.tree->nodes) {
      if (node->timer) add(*node, node->due_at(run));
    }
  };
  add_cooldowns();
  visit_running(run, [&](const Node& node) {
    if (node.index == 0 && run.tree->caller) add_cooldowns();
    if (!node.is_condition())
      add(node, node.is_service() ? run.at<double>(node.next_run_at) : node.due_at(run));
  });
  return timers;
}

void AgentRows::keyframe(Run& run, bool is_watched) {
  const bool is_stopped = run.record->stage() == Stopped;
  Value frame = Value::map()
                    .put("for", is_watched ? "watch" : "survey")
                    .put("tree", teller_.number_of(*run.tree));
  Value running = Value::list();
  visit_running(run, [&](const Node& node) {
    if (!node.is_service()) running.add(teller_.number_of(&node));
  });
  Map<double, double> due = timers_of(run);
  Value timers = Value::list();
  for (const auto& [node, at] : due) timers.add(Value::list({node, at}));
  Value keys = Value::list();
  for (const Slot* key : keys_held(run)) keys.add(key_state(*key, run.read(*key)));
  frame.put("clock", run.clock())
      .put("stopped", is_stopped)
      .put("running", running)
      .put("timers", timers)
      .put("keys", keys);
  rows_.push_back(Value::list({"keyframe", run.record->id, frame}));
  if (!is_watched) return;

  timers_.swap(due);
  is_stopped_ = is_stopped;
  lead_ = not_a_number;
  has_acted = false;
  // So that no moment is far from a keyframe.
  rows_until_keyframe =
      std::max<std::ptrdiff_t>(1000, 10 * static_cast<std::ptrdiff_t>(keys.size()));
}

void AgentRows::catch_up(Run& run) {
  const int id = run.record->id;
  const std::size_t before = rows_.size();
  Map<double, double> timers = timers_of(run);
  for (const auto& [node, due] : timers) {
    const auto told = timers_.find(node);
    if (told == timers_.end() || told->second != due)
      rows_.push_back(Value::list({"timer", id, node, due}));
  }
  for (const auto& told : timers_) {
    if (timers.count(told.first) == 0)
      rows_.push_back(Value::list({"timer", id, told.first, nullptr}));
  }
  timers_.swap(timers);
  rows_until_keyframe -= static_cast<std::ptrdiff_t>(rows_.size() - before);
  const bool was_stopped = std::exchange(is_stopped_, run.record->stage() == Stopped);
  if (is_stopped_ && !was_stopped) rows_.push_back(Value::list({"stop", id}));
  has_acted = false;
}

void AgentRows::clock(const Run& run) {
  const double lead = run.clock() - run.engine.time;
  if (std::fabs(lead - lead_) <= 1e-9) return;
  lead_ = lead;
  rows_.push_back(Value::list({"clock", run.record->id, run.clock()}));
}

void Past::close(Engine& engine, int agent, Text between) {
  if (rows.empty() && !out.has_acted) return;
  Run run(engine, engine.roster.find(agent));
  if (run.record) {
    out.altered_keys(run);
    out.catch_up(run);
    rows.push_back(Value::list({"clock", agent, run.clock()}));
  }
  add_step(engine, between);
  if (!run.record || events_ < size_) return;
  earlier_ = std::exchange(latest_, {});
  events_ = 0;
  out.keyframe(run, true);
  add_step(engine, "host");
}

void Past::add_step(const Engine& engine, Text between) {
  for (std::size_t from = 0; from < rows.size(); from += max_rows) {
    Value part = Value::list();
    for (std::size_t i = from; i < std::min(from + max_rows, rows.size()); i++) {
      // Timers and clocks come with events, and do not count as such.
      if (rows[i].at(0).text() != "timer" && rows[i].at(0).text() != "clock") events_++;
      part.add(std::move(rows[i]));
    }
    latest_.push_back(Value::map()
                          .put("step", engine.steps)
                          .put("time", engine.time)
                          .put("between", if_given(between))
                          .put("rows", std::move(part)));
  }
  rows.clear();
}

Value Past::steps() const {
  Value all = Value::list();
  for (const Value& step : earlier_) all.add(step);
  for (const Value& step : latest_) all.add(step);
  return all;
}

}  // namespace espalier::detail

#endif
