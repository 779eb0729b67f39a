#include "engine/world.h"

namespace espalier::detail {
namespace {

/// SplitMix32: the state counts up by the golden ratio, and each draw is this hash of it.
std::uint32_t mix(std::uint32_t x) {
  x = (x ^ x >> 16) * 0x21f0aaadU;
  x = (x ^ x >> 15) * 0x735a2d97U;
  return x ^ x >> 15;
}

}  // namespace

std::uint32_t seed_for(std::uint32_t world_seed, int agent) {
  return mix(mix(world_seed + random_step) ^ static_cast<std::uint32_t>(agent));
}

Run::Run(Engine& world, Record* agent)
    : engine(world), call(&world, this), outer_(std::exchange(world.innermost, this)) {
  if (agent) move_to(*agent);
}

Run::~Run() {
  node = nullptr;
  // The outermost stays open while it does what was put off, so that those may put off more.
  if (!outer_ && !engine.deferred.empty()) engine.do_deferred();
  engine.innermost = outer_;
}

double Run::elapsed() const {
  if (last_run) return clock() - *last_run;
  if (!engine.stepper) return 0;
  // An event is applied through a cursor of its own, and may be for an agent whose turn it is not.
  return engine.stepper->record == record ? engine.stepper->dt : engine.dt;
}

double Run::random() {
  const std::uint32_t draw = mix(record->random += random_step) >> 2;
  if (is_traced) {
    TraceEvent happening(TraceEvent::Kind::Draw);
    happening.value = draw;
    trace(happening);
  }
  return draw / 1073741824.0;
}

double Run::bound_now(const Binding& binding) const {
  double value = number(*binding.key);
  if (std::isnan(value) || value == 0) value = 0;
  return greater(binding.min, lesser(binding.max, binding.is_whole ? std::trunc(value) : value));
}

Operand Run::locate(std::int32_t entity) {
  Vec3 position;
  bool is_found = false;
  if (entity >= 0)
    guard([&] { is_found = engine.game.locate(Entity{entity}, position); }, "Game::locate");
  if (is_found) return Operand::of(position.x, position.y, position.z);
  return Operand::of(not_a_number, not_a_number, not_a_number);
}

Operand Run::place(const Slot& key) {
  return key.type == KeyType::Entity ? locate(clamp_to_int(number(key))) : fetch(key);
}

void Run::send(Text name) {
  if (is_traced) {
    TraceEvent happening(TraceEvent::Kind::Event);
    happening.name = name;
    name_author(happening);
    trace(happening);
  }
  Run own(engine, record);
  send_event(own, name);
}

void Run::emit(Text signal) {
  if (is_traced) {
    TraceEvent happening(TraceEvent::Kind::Signal, node);
    happening.name = signal;
    trace(happening);
  }
  guard([&] { engine.game.on_signal(call, signal); }, "Game::on_signal");
}

void Run::log(Text message, LogLevel level) {
  if (is_traced) {
    TraceEvent happening(TraceEvent::Kind::Log, node);
    happening.cause = message;
    happening.level = level;
    trace(happening);
  }
  engine.tell_watchers([&](Watcher& it) { it.output(*this, level, message); });
  guard([&] { engine.game.on_log(call, node, level, message); }, "Game::on_log");
}

Status Run::fail(Text because) const {
  if (is_traced) engine.because = because;
  return Status::Failure;
}

void Run::fault(Text message) {
  if (is_traced) {
    TraceEvent happening(TraceEvent::Kind::Error, node);
    happening.cause = message;
    trace(happening);
  }
  engine.tell_watchers([&](Watcher& it) { it.output(*this, LogLevel::Error, message); });
  engine.report(call, node, message);
}

void Run::trace(TraceEvent& happening) {
  happening.agent = record->id;
  if (record->is(Watched))
    engine.tell_watchers([&](Watcher& it) { it.happened(*this, happening); });
  if (!record->is(Traced)) return;
  // To trace this fault would call the handler again.
  attempt([&] { engine.game.on_trace(happening); },
          [&](Text what) { engine.report(call, node, join({"Game::on_trace threw: ", what})); });
}

void Run::trace(TraceEvent::Kind kind, const Node& where, const Node* by) {
  TraceEvent happening(kind, &where);
  happening.by = by;
  trace(happening);
}

void Run::trace_write(const Slot& key, Value previous) {
  if (key.role == KeyRole::Token) return;
  TraceEvent happening(TraceEvent::Kind::Write);
  happening.name = key.name;
  happening.role = key.role;
  happening.value = read(key);
  happening.previous = std::move(previous);
  happening.cause = event;
  name_author(happening);
  trace(happening);
}

/// That is the innermost call that came from a node.
void Run::name_author(TraceEvent& happening) const {
  for (const Run* run = engine.innermost; run; run = run->outer_) {
    if (!run->node) continue;
    happening.by = run->node;
    happening.by_agent = run->record->id;
    return;
  }
}

void Run::note_altered(const Slot& key) {
  if (record->is(Watched)) engine.tell_watchers([&](Watcher& it) { it.key_altered(*this, key); });
}

}  // namespace espalier::detail
