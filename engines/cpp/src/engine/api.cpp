// `Agent` and `Call`, which are what a game sees of a cursor.
#include <optional>

#include "engine/world.h"
#include "linker/link.h"

namespace espalier {
namespace detail {

/// The cursor for one call of an agent's method: the running node's own, or else a new one.
class Access {
public:
  explicit Access(const Agent& agent) : run_(agent.run_) {
    Record* record = run_ || !agent.engine_ ? nullptr : agent.engine_->roster.find(agent.id_);
    if (record) run_ = &own_.emplace(*agent.engine_, record);
  }
  static Engine& engine_of(const Agent& agent) { return *agent.engine_; }
  explicit operator bool() const { return run_ != nullptr; }
  Run* operator->() const { return run_; }
  Run& operator*() const { return *run_; }

  const Slot* find(const Key& key) const { return run_ ? run_->find(key) : nullptr; }

  /// As `find`, but a key that does not suit is a fault.
  const Slot* find_as(const Key& key, Holding wanted) const {
    const Slot* slot = find(key);
    if (!slot || suits(*slot, wanted)) return slot;
    run_->fault(misuse_of(key.name, *slot, label_of(wanted)));
    return nullptr;
  }

  void defer(Deferred change) const {
    if (run_) run_->engine.defer(*run_->record, std::move(change));
  }

  /// The key that a value of this type is for, made if it is missing.
  const Slot* key_for(const Key& key, KeyType type) const {
    const Slot* slot = find(key);
    return slot || !run_ || !is_typed(type) ? slot : run_->declare(key, Typed::plain(type));
  }

  bool refuse(const Key& key, const Slot* slot, KeyType given) const {
    if (!run_) return false;
    const String value = is_typed(given)
                             ? join({"this ", is_number(given) ? "number" : name_of(given)})
                             : "this value";
    run_->fault(
        slot ? join({"Key \"", key.name, "\" (", slot->label(), ") does not take ", value, "."})
             : join({"No key \"", key.name, "\" can be made for ", value, "."}));
    return false;
  }

  bool put(const Key& key, KeyType type, const Operand& value) const {
    const Slot* slot = key_for(key, type);
    if (slot && (held_as(slot->type) == type || (is_number(slot->type) && is_number(type)))) {
      run_->put(*slot, value);
      return true;
    }
    const int option = slot && slot->type == KeyType::Enum && holds_text(type)
                           ? slot->find_option(value.span.text())
                           : -1;
    if (option < 0) return refuse(key, slot, type);
    run_->put(*slot, Operand::of(option));
    return true;
  }

private:
  Run* run_;
  std::optional<Run> own_;
};

Engine& engine_of(const Agent& agent) { return Access::engine_of(agent); }

}  // namespace detail

using detail::Access;

Agent& Agent::operator=(const Agent& other) {
  if (this == &other) return *this;
  id_ = other.id();
  engine_ = other.engine_;
  run_ = nullptr;
  return *this;
}

int Agent::id() const { return run_ ? run_->record->id : id_; }
bool Agent::exists() const { return static_cast<bool>(Access(*this)); }

Entity Agent::entity() const {
  const Access run(*this);
  return run ? Entity{run->record->entity} : Entity::None;
}

double Agent::clock() const {
  const Access run(*this);
  return run ? run->clock() : 0;
}

Text Agent::tree() const {
  const Access run(*this);
  return run ? Text(run->record->tree->path) : Text();
}

bool Agent::is_set(Key key) const {
  const Access run(*this);
  const detail::Slot* slot = run.find(key);
  return slot && run->is_set(*slot);
}

KeyType Agent::type_of(Key key) const {
  const Access run(*this);
  const detail::Slot* slot = run.find(key);
  return slot ? slot->type : KeyType::None;
}

KeyType Agent::item_type_of(Key key) const {
  const Access run(*this);
  const detail::Slot* slot = run.find(key);
  return slot ? slot->item : KeyType::None;
}

bool Agent::get_bool(Key key) const {
  const Access run(*this);
  const detail::Slot* slot = run.find_as(key, {KeyType::Bool});
  return slot && run->fetch(*slot).is_true();
}

double Agent::get_number(Key key) const {
  const Access run(*this);
  const detail::Slot* slot = run.find(key);
  if (slot && !detail::is_number(slot->type) && slot->type != KeyType::Enum)
    slot = run.find_as(key, {KeyType::Double});
  return slot ? run->number(*slot) : 0;
}

Text Agent::get_text(Key key) const {
  const Access run(*this);
  const detail::Slot* slot = run.find_as(key, {KeyType::String});
  if (slot && slot->type == KeyType::Enum)
    return slot->options().at(static_cast<std::size_t>(run->number(*slot))).text();
  return slot ? run->fetch(*slot).span.text() : Text();
}

Vec3 Agent::get_vector(Key key) const {
  return get_axes(key, type_of(key) == KeyType::Vec2 ? KeyType::Vec2 : KeyType::Vec3);
}

Vec3 Agent::get_axes(Key key, KeyType type) const {
  const Access run(*this);
  const detail::Slot* slot = run.find_as(key, {type});
  if (!slot) return {};
  const detail::Operand held = run->fetch(*slot);
  return {held.axis[0], held.axis[1], held.axis[2]};
}

Entity Agent::get_entity(Key key) const {
  const Access run(*this);
  const detail::Slot* slot = run.find_as(key, {KeyType::Entity});
  return slot ? Entity{detail::clamp_to_int(run->number(*slot))} : Entity::None;
}

Value Agent::get_list(Key key, KeyType item) const {
  const Access run(*this);
  const detail::Slot* slot = run.find_as(key, {KeyType::List, item});
  return slot ? run->read(*slot) : Value();
}

void Agent::report_stray(Key key, Text option) const {
  if (const Access run{*this})
    run->fault(detail::join(
        {"Key \"", key.name, "\" holds \"", option, "\", which the game's enum lacks."}));
}

Value Agent::get(Key key) const {
  const Access run(*this);
  const detail::Slot* slot = run.find(key);
  return slot ? run->read(*slot) : Value();
}

bool Agent::set_number(Key key, KeyType type, double number) {
  return Access(*this).put(key, type, detail::Operand::of(number));
}
bool Agent::set(Key key, Text text) {
  return Access(*this).put(key, KeyType::String, detail::Operand::of(text));
}
bool Agent::set(Key key, Vec2 vector) {
  return Access(*this).put(key, KeyType::Vec2, detail::Operand::of(vector.x, vector.y));
}
bool Agent::set(Key key, Vec3 vector) {
  return Access(*this).put(key, KeyType::Vec3, detail::Operand::of(vector.x, vector.y, vector.z));
}
bool Agent::set(Key key, Entity entity) {
  if (entity < Entity::None) {
    const Access run(*this);
    return run.refuse(key, run.find(key), KeyType::Entity);
  }
  return set_number(key, KeyType::Entity, static_cast<std::int32_t>(entity));
}

bool Agent::set(Key key, const Value& value) {
  const Access run(*this);
  const KeyType type = detail::type_of(value);
  const detail::Slot* slot = run.key_for(key, type);
  if (!slot || !slot->fits(value)) return run.refuse(key, slot, type);
  run->write(*slot, value);
  return true;
}

void Agent::clear(Key key) {
  if (const Access run{*this}) run->clear(key);
}

void Agent::send(Text event) {
  if (const Access run{*this}) run->send(event);
}

Vector<const NodeInfo*> Agent::running() const {
  Vector<const NodeInfo*> nodes;
  // A copy has no cursor, so this begins at the agent's own tree.
  if (const Access run{Agent(*this)})
    visit_running(*run, [&](const detail::Node& node) { nodes.push_back(&node); });
  return nodes;
}

bool Agent::act_as(Text address, void (*act)(Call& call, void* user), void* user) {
  const Access run{Agent(*this)};
  bool is_found = false;
  if (!run) return false;
  visit_running(*run, [&](const detail::Node& node) {
    if (is_found || node.address() != address) return;
    is_found = true;
    run->node = &node;
    run->guard([&] { act(run->call, user); });
  });
  return is_found;
}

Vector<KeyInfo> Agent::keys() const {
  Vector<KeyInfo> all;
  const Access run(*this);
  if (!run) return all;
  for (const detail::Slot* key : keys_held(*run)) {
    if (key->role == KeyRole::Key && !key->is_private)
      all.push_back({key->name, key->type, run->read(*key)});
  }
  return all;
}

bool Agent::is_paused() const {
  const Access run(*this);
  return run && run->record->is(detail::Paused);
}

double Agent::interval() const {
  const Access run(*this);
  return run ? run->record->interval() : 0;
}

Text Agent::squad() const {
  const Access run(*this);
  return run && run->record->squad() ? run->record->squad()->name : Text();
}

void Agent::trace(bool on) {
  if (const Access run{*this}) run->record->mark(detail::Traced, on);
}

void Agent::abort() { Access(*this).defer(detail::Deferred::Kind::Abort); }
void Agent::despawn() { Access(*this).defer(detail::Deferred::Kind::Despawn); }
void Agent::pause(bool on) { Access(*this).defer({detail::Deferred::Kind::Pause, on ? 1.0 : 0.0}); }

Problem Agent::swap(Text tree) {
  const Access run(*this);
  if (!run) return {"missing-agent", "That agent is not in the world."};
  const Result<const detail::Template*> linked = engine_->edition()->tree(tree);
  detail::Deferred change(detail::Deferred::Kind::Swap);
  change.tree = linked.value;
  if (linked) run.defer(std::move(change));
  return linked.problem;
}

void Agent::set_squad(Text name) {
  detail::Deferred change(detail::Deferred::Kind::SetSquad);
  change.squad = name;
  Access(*this).defer(std::move(change));
}

void Agent::set_interval(double seconds) {
  const Access run(*this);
  if (run && engine_->allows(detail::require_seconds("An interval", seconds)))
    run.defer({detail::Deferred::Kind::SetInterval, seconds});
}

void Agent::step(double dt) {
  if (!engine_ || !engine_->allows(detail::require_seconds("A step", dt)) ||
      !engine_->allows(engine_->require_idle("Agent::step")))
    return;
  bool is_held = false;
  engine_->tell_hooks([&](const detail::StepHook& it) { is_held |= it.is_held(); });
  const Access run(*this);
  if (!run || is_held) return;
  engine_->stepper = &*run;
  run->dt = engine_->dt = dt;
  step_agent(*run, *run->record);
  engine_->stepper = nullptr;
}

double Call::dt() const { return run().dt; }
const NodeInfo& Call::node() const { return *run().node; }
double Call::bound(const Number& number) const { return run().amount(number); }
double& Call::var(Var var) {
  const detail::Node& node = *run().node;
  if (var.index_ < node.vars.size()) return (&run().state<double>(node))[var.index_];
  run().fault("The node has not declared this variable. Take it from Params::var.");
  return run().engine.stray_var = 0;
}
double Call::random() { return run().random(); }
void Call::emit(Text signal) { run().emit(signal); }
void Call::log(Text message, LogLevel level) { run().log(message, level); }
void Call::fault(Text message) { run().fault(message); }
Status Call::fail(Text because) { return run().fail(because); }

}  // namespace espalier
