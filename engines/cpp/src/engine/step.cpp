#include "engine/world.h"

namespace espalier::detail {
namespace {

void conclude(const Run& run, Status status) {
  if (status != Status::Running && !run.tree->restarts) run.record->set_stage(Stopped);
}

/// Holds, observers, and then services. They and the walk that follows set the alarm anew.
void look_around(Run& run) {
  const Node& top = run.tree->top();
  Extras* extras = run.record->extras.get();
  run.record->alarm = forever;
  take_changes(run);
  if (is_running(run, top)) {
    if (run.tree->family->has_holders) mark_holds(run, top);
    run.retests = extras ? &extras->retests : nullptr;
    observe_top(run, top);
    run.retests = nullptr;
  }
  if (extras) extras->retests.clear();
  if (is_running(run, top)) serve_due(run, top);
}

/// Whether an agent has a turn at the world's time.
bool has_turn(const Engine& engine, Record& record) {
  if (record.stage() < Active || record.is(Paused)) return false;
  const double interval = record.interval();
  if (interval == 0) {
    record.mark(Paced, false);
    return true;
  }
  // Multiples of the golden ratio spread any run of slots evenly over the interval.
  const double offset = (slot_of(record.id) * random_step) / 4294967296.0;
  const auto beat = [&](double time) {
    return std::floor((time + timer_slack) / interval + offset);
  };
  return beat(engine.time) > beat(record.last_turn);
}

/// A turn that covers all the time since the agent's last.
void catch_up(Run& run, Record& record) {
  const Engine& engine = run.engine;
  const double last = std::exchange(record.last_turn, engine.time);
  run.dt = last == engine.before ? engine.dt : engine.time - last;
  step_agent(run, record);
  run.dt = engine.dt;
}

/// The turn of an agent that the hot loop cannot take.
void step_unsettled(Run& run, Record& record) {
  if (record.is(Paced)) {
    if (has_turn(run.engine, record)) catch_up(run, record);
  } else if (record.stage() >= Active) {
    step_agent(run, record);
  }
  run.is_thorough = run.is_traced = false;
}

/// The hot loop. For a settled agent it does just what `step_agent` would, with every call left
/// out.
void step_all(Run& run) {
  const Roster& roster = run.engine.roster;
  const double dt = run.dt;
  const std::uint32_t slots = roster.slots();
  for (std::uint32_t first = 0; first < slots; first += Roster::page_slots) {
    Record* record = &roster.at(first);
    for (const Record* end = record + std::min(slots - first, Roster::page_slots); record != end;
         record++) {
      const double clock = record->clock + dt;
      if (record->phase != Active || clock >= record->alarm ||
          view<std::int32_t>(record->block) >= 0) {
        step_unsettled(run, *record);
        continue;
      }
      const Node& node = *record->tree->nodes[~view<std::uint32_t>(record->block)];
      record->clock = clock;
      run.record = record;
      run.tree = record->tree;
      run.block = record->block;
      run.node = &node;
      const Status status = node.game_task ? run.tick_game_task(*node.game_task) : node.tick(run);
      if (status != Status::Running) conclude(run, finish(run, node, status));
    }
  }
}

/// Gives `budget` agents their turns, going on from where the last such step left off.
void step_in_turn(Run& run, std::size_t budget) {
  Engine& engine = run.engine;
  const Roster& roster = engine.roster;
  const std::uint32_t slots = roster.slots();
  for (std::uint32_t slot = 0; slot < slots && !engine.is_lagging; slot++) {
    if (!roster.at(slot).is(Paced)) roster.at(slot).last_turn = engine.before;
  }
  engine.is_lagging = budget < roster.size();
  std::uint32_t slot = engine.is_lagging ? engine.turn : 0;
  for (std::uint32_t seen = 0; seen < slots && budget > 0; seen++, slot++) {
    if (slot >= slots) slot = 0;
    if (!has_turn(engine, roster.at(slot))) continue;
    catch_up(run, roster.at(slot));
    budget--;
  }
  if (engine.is_lagging) engine.turn = slot;
}

}  // namespace

void step_crowd(Run& run, double dt, std::size_t budget) {
  Engine& engine = run.engine;
  engine.before = engine.time;
  engine.time += dt;
  run.dt = engine.dt = dt;
  if (budget < engine.roster.size() || engine.is_lagging) step_in_turn(run, budget);
  else step_all(run);
}

void step_agent(Run& run, Record& record) {
  run.earlier = record.clock;
  record.clock += run.dt;
  if (record.stage() == Stopped) return;
  run.is_thorough = record.clock >= record.alarm;
  run.move_to(record);
  if (run.is_thorough) look_around(run);
  conclude(run, advance(run));
}

double last_turn_of(const Engine& engine, const Record& record) {
  return !record.is(Paused) && (engine.is_lagging || record.is(Paced)) ? record.last_turn
                                                                       : engine.time;
}

/// The mark stays until a turn has given the agent the time that it is owed.
void set_pace(const Engine& engine, Record& record, bool paused, double interval) {
  record.last_turn = last_turn_of(engine, record);
  record.mark(Paced, true);
  record.mark(Paused, paused);
  if (interval != record.interval()) record.own_extras().interval = interval;
}

void change_pace(const Engine& engine, Record& record, bool paused, double interval) {
  const bool is_news = paused != record.is(Paused) || interval != record.interval();
  set_pace(engine, record, paused, interval);
  if (is_news) engine.tell_watchers([&](Watcher& it) { it.changed_pace(record); });
}

}  // namespace espalier::detail
