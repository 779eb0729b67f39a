#include "debug/feed.h"

#if ESPALIER_LINK

namespace espalier::detail {
namespace {

constexpr std::size_t most_recorded_agents = 200;
/// An agent that a breakpoint could stop keeps this many events, so that the stop can be explained.
constexpr std::size_t past_for_breakpoints = 50;

template <class Items, class Test> void erase_where(Items& items, const Test& test) {
  for (auto it = items.begin(); it != items.end();)
    it = test(it->second) ? items.erase(it) : std::next(it);
}

void mark_watched(const Engine& engine, Record& record) {
  bool is_wanted = false;
  engine.tell_watchers([&](const Watcher& it) { is_wanted = is_wanted || it.wants(record); });
  record.mark(Watched, is_wanted);
}

template <class Visit> void each_agent(Engine& engine, const Visit& visit) {
  for (const int id : engine.roster.ids()) {
    Run run(engine, engine.roster.find(id));
    visit(run);
  }
}

}  // namespace

Feed::Feed(Engine& engine, World* world, DebugInfo& info, std::size_t past)
    : teller(engine, info), engine_(engine), world_(world), past_size_(past), breakpoints_(teller) {
  engine.watchers.push_back(this);
  if (past > 0) choose_pasts();
}

void Feed::say_hello(Text name, double dt) {
  Vector<const Template*> in_use;
  each_agent(engine_, [&](const Run& run) {
    if (!includes(in_use, run.tree)) in_use.push_back(run.tree);
  });
  Value hashes = Value::list();
  for (const Template* tree : in_use) {
    hashes.add(tree->hash);
    for (const Owned<Template>& inner : tree->family->nested) hashes.add(inner->hash);
  }
  Value hello = message("hello")
                    .put("format", "espalier-feed")
                    .put("version", 1)
                    .put("host", "game")
                    .put("name", name);
  hello.put("can", world_ ? Value::list({"pause", "edit", "load"}) : Value::list());
  teller.tell(hello.put("trees", hashes).put("dt", dt > 0 ? dt : 1.0 / 60));
}

Feed::~Feed() {
  auto& all = engine_.watchers;
  all.erase(std::remove(all.begin(), all.end(), this), all.end());
  choose_agents();
}

void Feed::start() {
  close_pasts("host");
  teller.start();
  each_agent(engine_, [&](Run& run) { spawned(run); });
  flush("host");
}

bool Feed::may_step() {
  if (!is_held_) return true;
  if (steps_owed_ == 0) return false;
  steps_owed_--;
  return true;
}

void Feed::hold(bool is_held) {
  is_held_ = is_held;
  steps_owed_ = 0;
  teller.tell(message("held").put("held", is_held));
}

void Feed::drop() {
  flush_hosts_own();
  if (is_held_) hold(false);
  is_dropping_ = true;
  for (auto& each : followed_) each.second.is_told = each.second.is_surveyed = false;
  choose_agents();
}

void Feed::recover() {
  is_dropping_ = false;
  teller.tell(message("dropped"));
  for (const auto& [agent, is_known] : std::exchange(missed_, {})) {
    Run run(engine_, engine_.roster.find(agent));
    if (!run.record) {
      rows_.push_back(Value::list({"despawn", agent}));
    } else if (!is_known) {
      tell_spawn(run);
    } else {
      rows_.push_back(Value::list({"swap", agent, teller.number_of(*run.tree)}));
      changed_squad(run);
      changed_pace(*run.record);
    }
  }
  flush("host");
  Vector<int> watched;
  for (const auto& [agent, it] : followed_) {
    if (it.is_watched) watched.push_back(agent);
  }
  watch(watched);
}

bool Feed::misses(int agent) {
  if (is_dropping_) missed_.emplace(agent, true);
  return !is_telling();
}

Feed::Followed& Feed::follow(int agent) {
  return followed_.try_emplace(agent, teller, rows_).first->second;
}

Feed::Followed* Feed::followed(int agent) {
  const auto found = followed_.find(agent);
  return found != followed_.end() && found->second.has_rows() ? &found->second : nullptr;
}

Past* Feed::past_of(int agent) {
  const auto found = pasts_.find(agent);
  return found == pasts_.end() ? nullptr : &found->second;
}

bool Feed::wants(const Record& record) const {
  const auto found = followed_.find(record.id);
  return (found != followed_.end() && found->second.has_rows()) || pasts_.count(record.id) > 0;
}

void Feed::choose_agents() {
  erase_where(followed_, [](const Followed& it) { return !it.is_watched && !it.is_surveyed; });
  for (const int id : engine_.roster.ids()) mark_watched(engine_, *engine_.roster.find(id));
}

void Feed::happened(Run& run, const TraceEvent& event) {
  if (event.kind == TraceEvent::Kind::Draw) return;
  if (Followed* it = followed(event.agent)) it->out.event(run, event, it->is_told);
  Past* past = past_of(event.agent);
  if (!past) return;
  past->out.event(run, event, true);
  if (!is_telling() || !breakpoints_.any()) return;
  const std::size_t before = counts_[event.agent]++;
  const Value breakpoint = breakpoints_.test(run, event);
  if (breakpoint.exists()) hits_.push_back(Value::list({"hit", event.agent, breakpoint, before}));
}

void Feed::key_altered(Run& run, const Slot& key) {
  if (Followed* it = followed(run.record->id)) it->out.note_altered(key);
  if (Past* past = past_of(run.record->id)) past->out.note_altered(key);
}

void Feed::output(Run& run, LogLevel level, Text text) {
  if (is_telling())
    rows_.push_back(
        Value::list({"output", run.record->id, teller.number_of(run.node), name_of(level), text}));
}

void Feed::tell_spawn(const Run& run) {
  const Record& record = *run.record;
  Value presets = Value::list();
  for (const String& name : record.seen_extras().presets) presets.add(name);
  const Value squad = record.squad() ? Value(record.squad()->name) : Value();
  unnamed_.push_back({rows_.size(), record.tree->path});
  rows_.push_back(
      Value::list({"spawn", record.id, record.entity, "", teller.number_of(*record.tree), squad,
                   presets.size() > 0 ? presets : Value()}));
  if (record.is(Paused) || record.interval() > 0) changed_pace(record);
  // The row names the entity, perhaps otherwise than it was named before.
  teller.names.erase(record.entity);
}

void Feed::spawned(Run& run) {
  const Record& record = *run.record;
  keep_past(run);
  mark_watched(engine_, *run.record);
  if (is_dropping_) missed_[record.id] = false;
  if (!is_telling()) return;
  tell_spawn(run);
  if (!world_ && followed_.size() < most_recorded_agents &&
      teller.info.records(Entity{record.entity}, record.id)) {
    follow(record.id).is_watched = follow(record.id).is_surveyed = true;
  }
  begin(run);
}

void Feed::swapped(Run& run) {
  if (Past* past = past_of(run.record->id)) {
    past->out.forget_altered();
    past->out.keyframe(run, true);
  } else {
    keep_past(run);
  }
  mark_watched(engine_, *run.record);
  if (misses(run.record->id)) return;
  rows_.push_back(Value::list({"swap", run.record->id, teller.number_of(*run.tree)}));
  begin(run);
}

/// The agent in hand has a fresh template.
void Feed::begin(Run& run) {
  const auto found = followed_.find(run.record->id);
  if (found != followed_.end()) {
    Followed& it = found->second;
    it.out.forget_altered();
    it.is_told = it.is_watched;
    if (it.is_watched) it.out.keyframe(run, true);
    if (it.is_surveyed) it.out.keyframe(run, false);
  }
  mark_watched(engine_, *run.record);
}

void Feed::keep_past(Run& run) {
  if (past_size_ == 0 && !breakpoints_.concern(*run.record)) {
    pasts_.erase(run.record->id);
    return;
  }
  const auto [past, is_new] = pasts_.try_emplace(
      run.record->id, teller, past_size_ > 0 ? past_size_ : past_for_breakpoints);
  if (is_new) past->second.out.keyframe(run, true);
}

void Feed::choose_pasts() {
  each_agent(engine_, [&](Run& run) { keep_past(run); });
  // The new keyframes are of now, and not of the coming step.
  close_pasts("host");
  choose_agents();
}

void Feed::close_pasts(Text between) {
  for (auto& [agent, past] : pasts_) past.close(engine_, agent, between);
  // A breakpoint may have stopped at an agent's end, so its past outlasts it by a step.
  erase_where(pasts_, [&](const Past& past) {
    return engine_.steps > 1 && engine_.steps - 1 > past.gone_at;
  });
}

void Feed::changed_squad(Run& run) {
  const Squad* squad = run.record->squad();
  if (!misses(run.record->id))
    rows_.push_back(Value::list({"squad", run.record->id, squad ? Value(squad->name) : Value()}));
}

void Feed::changed_pace(const Record& record) {
  if (misses(record.id)) return;
  rows_.push_back(Value::list({"pace", record.id, record.is(Paused), record.interval()}));
}

void Feed::despawned(Run& run) {
  const int id = run.record->id;
  const Followed* it = followed(id);
  const bool is_told = it && it->is_told;
  followed_.erase(id);
  const Value clock = Value::list({"clock", id, run.clock()});
  const Value despawn = Value::list({"despawn", id});
  if (Past* past = past_of(id)) {
    past->rows.insert(past->rows.end(), {clock, despawn});
    past->gone_at = engine_.steps;
  }
  if (misses(id)) {
    // One that came and went while steps were dropped is never told.
    if (!missed_[id]) missed_.erase(id);
    return;
  }
  if (is_told) rows_.push_back(clock);
  rows_.push_back(despawn);
}

void Feed::watch(const Vector<int>& agents) {
  flush_hosts_own();
  for (auto& [agent, it] : followed_) {
    if (!it.is_watched || includes(agents, agent)) continue;
    if (it.is_told) rows_.push_back(Value::list({"unwatch", agent}));
    it.is_watched = it.is_told = false;
  }
  for (const int agent : agents) {
    Followed& it = follow(agent);
    it.is_watched = true;
    if (it.is_told) continue;
    if (const Past* past = past_of(agent))
      teller.tell(message("past").put("agent", agent).put("steps", past->steps()));
    Run run(engine_, engine_.roster.find(agent));
    it.is_told = run.record != nullptr;
    if (it.is_told) it.out.keyframe(run, true);
  }
  choose_agents();
  send("host", false);
}

void Feed::survey(const Vector<int>& agents) {
  flush_hosts_own();
  for (auto& [agent, it] : followed_) it.is_surveyed = it.is_surveyed && includes(agents, agent);
  for (const int agent : agents) {
    Run run(engine_, engine_.roster.find(agent));
    if (run.record && !std::exchange(follow(agent).is_surveyed, true))
      follow(agent).out.keyframe(run, false);
  }
  choose_agents();
  send("host", false);
}

void Feed::flush_hosts_own() {
  close_pasts("host");
  const bool has_altered = std::any_of(followed_.begin(), followed_.end(),
                                       [](const auto& it) { return it.second.out.has_altered(); });
  if (has_altered || !rows_.empty() || !counts_.empty()) flush("host");
}

void Feed::flush(Text between) {
  close_pasts(between);
  if (!is_telling()) return;
  for (auto& [agent, it] : followed_) {
    if (!it.has_rows()) continue;
    Run run(engine_, engine_.roster.find(agent));
    it.out.altered_keys(run);
    if (!it.is_told) continue;
    if (it.out.has_acted) it.out.catch_up(run);
    it.out.clock(run);
    if (it.out.rows_until_keyframe <= 0) it.out.keyframe(run, true);
  }
  for (Value& hit : hits_) {
    const auto events = static_cast<double>(counts_[clamp_to_int(hit.at(1).number())]);
    rows_.push_back(hit.add(events - hit.at(3).number() - 1));
  }
  counts_.clear();
  send(between, true);
  if (!hits_.empty()) hold(true);
  hits_.clear();
}

void Feed::send(Text between, bool even_if_empty) {
  if (rows_.empty() && !even_if_empty) return;
  for (const auto& [index, tree] : unnamed_) {
    const Value& row = rows_[index];
    const String name =
        teller.agent_name(clamp_to_int(row.at(1).number()), clamp_to_int(row.at(2).number()), tree);
    rows_[index] =
        Value::list({row.at(0), row.at(1), row.at(2), name, row.at(4), row.at(5), row.at(6)});
  }
  unnamed_.clear();
  for (std::size_t from = 0; from == 0 || from < rows_.size(); from += max_rows) {
    Value part = Value::list();
    for (std::size_t i = from; i < std::min(from + max_rows, rows_.size()); i++)
      part.add(std::move(rows_[i]));
    Value step = message("step")
                     .put("step", engine_.steps)
                     .put("time", engine_.time)
                     .put("between", if_given(between));
    if (from + max_rows < rows_.size()) step.put("more", true);
    teller.tell(step.put("rows", std::move(part)));
  }
  rows_.clear();
}

void Feed::set_breakpoints(const Data& command) {
  // Hits count an agent's events from the last message on, as its past does.
  flush_hosts_own();
  breakpoints_.set(command);
  choose_pasts();
}

}  // namespace espalier::detail

#endif
