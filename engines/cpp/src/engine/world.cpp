#include "engine/world.h"

#include <cstdio>

#include "linker/link.h"

namespace espalier {
namespace detail {
namespace {

Problem require_opened(const Edition* edition) {
  if (edition && !edition->bytes.empty()) return {};
  return {"bad-call", "The pack was never opened. See the problem that Pack::open gave."};
}

}  // namespace

Engine::Engine(Pack trees, const WorldOptions& options)
    : pack(std::move(trees)), game(options.game ? *options.game : plain_game) {
  seed = options.seed;
  if (!pack.edition_) pack.edition_ = share<Edition>();
}

Problem Engine::require_idle(Text what) const {
  if (!innermost) return {};
  return {"not-idle", join({what, " cannot be called from a node or a listener."})};
}

bool Engine::allows(const Problem& problem) {
  if (problem) report({}, nullptr, problem.message);
  return !problem;
}

void Engine::report(const Agent& agent, const NodeInfo* node, Text message) {
  if (std::exchange(is_reporting, true)) return plain_game.on_fault(agent, node, message);
  attempt([&] { game.on_fault(agent, node, message); },
          [&](Text what) {
            plain_game.on_fault(agent, node, message);
            plain_game.on_fault(agent, nullptr, join({"Game::on_fault threw: ", what}));
          });
  is_reporting = false;
}

void Engine::defer(const Record& record, Deferred change) {
  change.agent = record.id;
  deferred.push_back(std::move(change));
}

void Engine::do_deferred() {
  // NOLINTNEXTLINE(modernize-loop-convert): the list may grow meanwhile.
  for (std::size_t i = 0; i < deferred.size(); i++) {
    const Deferred change = std::move(deferred[i]);
    Record* record = roster.find(change.agent);
    if (!record) continue;
    Run run(*this, record);
    switch (change.kind) {
      case Deferred::Kind::Activate:
        if (record->stage() == Newborn) record->set_stage(Active);
        break;
      case Deferred::Kind::Abort: abort_agent(run, "abort"); break;
      case Deferred::Kind::Swap: swap_tree(run, *change.tree); break;
      case Deferred::Kind::SetSquad:
        change_squad(run, change.squad);
        tell_watchers([&](Watcher& it) { it.changed_squad(run); });
        break;
      case Deferred::Kind::Pause:
        change_pace(*this, *record, change.number != 0, record->interval());
        break;
      case Deferred::Kind::SetInterval:
        change_pace(*this, *record, record->is(Paused), change.number);
        break;
      case Deferred::Kind::Despawn: despawn_agent(run); break;
    }
  }
  deferred.clear();
}

Problem require_seconds(Text name, double seconds) {
  if (seconds >= 0 && seconds < forever) return {};
  return {"bad-call", join({name, " must be 0 or more seconds."})};
}

}  // namespace detail

void Game::on_fault(Agent /*agent*/, const NodeInfo* node, Text message) {
  if (printed_count_ == std::size(printed_)) return;
  const String place =
      node ? detail::join({" (node \"", node->id, "\" of ", node->tree, ")"}) : String();
  const String line = detail::join({"Espalier: ", message, place, "\n"});
  const std::uint32_t hash = detail::hash_of(line);
  if (std::count(printed_, printed_ + printed_count_, hash) > 0) return;
  printed_[printed_count_++] = hash;
  static_cast<void>(std::fputs(line.c_str(), stderr));
}

World::World(const Pack& pack, const WorldOptions& options)
    : engine_(make_owned<detail::Engine>(pack, options)) {}

World::~World() {
  engine_->tell_hooks([](detail::StepHook& it) { it.leave_world(); });
  // An exit may use other agents' blackboards, so all of them come before any agent is gone.
  for (const int id : engine_->roster.ids()) {
    detail::Run run(*engine_, engine_->roster.find(id));
    if (run.record) abort_agent(run, "despawn");
  }
}

Result<Agent> World::spawn(Text tree, Entity entity, const Vector<Text>& presets) {
  using namespace detail;
  Engine& engine = *engine_;
  if (Problem problem = require_opened(engine.edition().get())) return problem;
  const Result<const Template*> linked = engine.edition()->tree(tree);
  if (!linked) return linked.problem;
  if (entity < Entity::None) return Problem{"bad-call", "An entity is a whole number from 0 up."};
  for (const Text name : presets) {
    if (linked.value->presets.count(name) == 0)
      return Problem{"missing-preset", join({tree, " has no preset \"", name, "\"."})};
  }
  Record* record = engine.roster.add();
  if (!record) return Problem{"too-large", "The world has reached its limit of 1048576 agents."};
  record->entity = entity == Entity::None ? record->id : static_cast<std::int32_t>(entity);
  record->random = seed_for(engine.seed, record->id);
  record->last_turn = engine.time;
  for (const Text name : presets) record->own_extras().presets.emplace_back(name);
  note_controller(engine, *record, true);

  const bool is_in_step = engine.innermost != nullptr;
  Run run(engine, record);
  equip(run, *linked.value);
  record->mark(Traced, engine.traces_all);
  if (is_in_step && record->stage() == Active) {
    record->set_stage(Newborn);
    engine.defer(*record, Deferred::Kind::Activate);
  }
  engine.tell_watchers([&](Watcher& it) { it.spawned(run); });
  return agent(record->id);
}

void World::step(double dt, std::size_t budget) {
  using namespace detail;
  Engine& engine = *engine_;
  if (!engine.allows(require_seconds("A step", dt)) ||
      !engine.allows(engine.require_idle("World::step")))
    return;
  bool may_step = true;
  engine.tell_hooks([&](StepHook& it) { may_step &= it.may_step(dt); });
  if (!may_step) return;
  {
    Run run(engine, nullptr);
    engine.stepper = &run;
    step_crowd(run, dt, budget == 0 ? SIZE_MAX : budget);
    engine.stepper = nullptr;
    engine.steps++;
  }
  engine.tell_hooks([](StepHook& it) { it.stepped(); });
}

bool World::finish(Ticket ticket, Status result) {
  using namespace detail;
  Run run(*engine_, engine_->roster.find(ticket.agent));
  if (!run.record || result == Status::Running || ticket.serial == 0) return false;
  bool is_found = false;
  visit_running(run, [&](const Node& node) {
    if (!node.is_latent) return;
    Latent& entry = latent_of(run, node);
    if (entry.serial != ticket.serial || entry.result != Status::Running) return;
    entry.result = result;
    is_found = true;
  });
  return is_found;
}

Vector<Agent> World::agents() const {
  Vector<Agent> all;
  for (const int id : engine_->roster.ids()) all.push_back(agent(id));
  return all;
}

std::uint64_t World::steps() const { return engine_->steps; }
double World::time() const { return engine_->time; }
const Pack& World::pack() const { return engine_->pack; }

void World::trace_all(bool on) {
  engine_->traces_all = on;
  for (Agent each : agents()) each.trace(on);
}

Result<Changes> World::reload(const Pack& pack) {
  if (Problem problem = engine_->require_idle("World::reload")) return problem;
  if (Problem problem = detail::require_opened(pack.edition_.get())) return problem;
  return reload_world(*engine_, pack, pack.edition_);
}

Result<Vector<std::uint8_t>> World::save() const {
  if (Problem problem = engine_->require_idle("World::save")) return problem;
  return write_save(*engine_);
}

Result<Changes> World::load(Bytes save) {
  if (Problem problem = engine_->require_idle("World::load")) return problem;
  if (Problem problem = detail::require_opened(engine_->edition().get())) return problem;
  return load_save(*engine_, save);
}

}  // namespace espalier
