#include "core.h"

#include "debugging.h"

namespace espalier::godot {

Core::Core() = default;

/// The world exits its running nodes as it goes, which needs all else here.
Core::~Core() {
  host_ = 0;
  debugging.reset();
  world.reset();
}

Variant Core::call(const Method& method, Args args) {
  if (!world && method.name != Text("open") && method.name != Text("describe")) return {};
  depth_++;
  Variant result = method.call(*this, args);
  while (depth_ == 1 && !(chores_.empty() && events_.empty())) {
    for (const auto& work : std::exchange(chores_, {})) work();
    for (const auto& [agent, event] : std::exchange(events_, {}))
      host().call("_on_trace", agent, event);
  }
  depth_--;
  return result;
}

Variant Core::open(std::uint64_t host, Bytes pack, const Variant& types, std::uint32_t seed) {
  if (world) return "This world is open already.";
  host_ = host;
  scripts = make_owned<Scripts>(host);
  Result<Pack> opened = Pack::open(pack, scripts->code_for(types));
  if (!opened) return opened.problem.message;
  world = make_owned<World>(*opened, WorldOptions{seed, this});
#if ESPALIER_LINK
  debugging = share<Debugging>(*this);
#endif
  return {};
}

bool Core::locate(Entity entity, Vec3& position) {
  const Variant object = keys.entities.object(entity);
  if (object.is(Type::Nil)) return false;
  const Variant place = host().call("_locate", object);
  position = keys.point(place);
  return place.is(Type::Vector2) || place.is(Type::Vector3);
}

bool Core::visible(const Vec3& from, const Vec3& to) {
  const auto point = [](const Vec3& it) { return Variant::make(Type::Vector3, it.x, it.y, it.z); };
  return host().call("_is_visible", point(from), point(to)).is_true();
}

void Core::on_trace(const TraceEvent& event) {
  events_.emplace_back(event.agent, event_variant(event));
}

void Core::on_signal(Agent sender, Text name) { host().call("_on_signal", sender.id(), name); }

void Core::on_log(Agent agent, const NodeInfo* /*node*/, LogLevel level, Text message) {
  host().call("_on_log", agent.id(), message, static_cast<int>(level));
}

void Core::on_fault(Agent agent, const NodeInfo* node, Text message) {
  host().call("_on_fault", agent.id(), node_variant(node), message);
}

}  // namespace espalier::godot
