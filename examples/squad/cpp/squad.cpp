#include "squad.h"

#include <cstring>

#include "ai.h"

using namespace espalier;

Problem Squad::start(Bytes pack, [[maybe_unused]] std::uint16_t port) {
  const Result<Pack> opened = Pack::open(pack, code_for(fight_));
  if (!opened) return opened.problem;
  world_ = std::make_unique<World>(*opened, WorldOptions{1, this});
  for (std::size_t body = 1; body < Field::count; body++) {
    const Text preset = is_brute(body) ? ai::presets::brute : ai::presets::skirmisher;
    const Result<Agent> raider = world_->spawn(ai::trees::raider, entity_of(body), {preset});
    if (!raider) return raider.problem;
    agents_[body] = *raider;
    agents_[body].set_squad("Raiders");
  }
#if ESPALIER_LINK
  LinkOptions options;
  options.name = "Squad in C++";
  options.port = port;
  options.info = &names_;
  options.past = 200;
  link_ = std::make_unique<Link>(*world_, options);
#endif
  return {};
}

void Squad::step(const Controls& controls) {
  const std::uint64_t before = world_->steps();
  world_->step(dt);
  if (world_->steps() == before) return;
  fight_.field.step(controls, dt);
  if (controls.hit) hit_raiders();
  land_blows();
}

void Squad::hit_raiders() {
  Field& field = fight_.field;
  for (std::size_t body = 1; body < Field::count; body++) {
    if (field.distance(body, Field::player) > Field::reach) continue;
    Body& raider = field.bodies[body];
    raider.at = raider.at + direction(raider.at - field.bodies[Field::player].at) * 1.5;
    raider.hurt_at = field.time;
    agents_[body].send(ai::events::hit);
  }
}

void Squad::land_blows() {
  Field& field = fight_.field;
  for (std::size_t body = 1; body < Field::count; body++) {
    std::optional<WindUp>& blow = fight_.wind_ups[body];
    if (!blow || field.time < blow->began + blow->seconds) continue;
    const bool lands = field.distance(body, Field::player) <= blow->range;
    if (lands) field.hurt_player(blow->damage);
    world_->finish(blow->ticket, lands ? Status::Success : Status::Failure);
    blow.reset();
  }
}

bool Squad::locate(Entity entity, Vec3& position) {
  if (body_of(entity) >= Field::count) return false;
  const Point at = fight_.field.bodies[body_of(entity)].at;
  position = {at.x, at.y, 0};
  return true;
}

/// The field's bytes, and then the library's own save.
std::string Squad::save() const {
  std::string saved(sizeof(Field), '\0');
  std::memcpy(saved.data(), &fight_.field, sizeof(Field));
  const Result<Vector<std::uint8_t>> minds = world_->save();
  return saved.append(minds->begin(), minds->end());
}

Problem Squad::load(Text saved) {
  if (saved.size() < sizeof(Field)) return {"no-save", "There is no saved game."};
  const Result<Changes> changes = world_->load(saved.substr(sizeof(Field)));
  if (changes) std::memcpy(&fight_.field, saved.data(), sizeof(Field));
  return changes.problem;
}

Mind Squad::mind_of(std::size_t body) const {
  const Agent& agent = agents_[body];
  Mind mind;
  mind.is_angry = agent.get(ai::keys::mood) == ai::Mood::Angry;
  mind.spears = agent.get(ai::keys::spears);
  for (const NodeInfo* node : agent.running()) {
    if (node->kind == NodeKind::Task) mind.task = node->name;
    if (node->type == "Token") mind.has_token = true;
  }
  return mind;
}

#if ESPALIER_LINK
void Squad::poll() { link_->poll(); }
bool Squad::is_linked() const { return link_->is_connected(); }
bool Squad::is_held() const { return link_->is_held(); }
#else
void Squad::poll() {}
bool Squad::is_linked() const { return false; }
bool Squad::is_held() const { return false; }
#endif
