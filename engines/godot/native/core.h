// One world, as the class `EspalierCore`. Only the add-on's own scripts call it.
#pragma once

#include <functional>

#include "espalier/link.h"
#include "scripts.h"
#include "values.h"

namespace espalier::godot {

/// A method's arguments, whose number has been checked.
struct Args {
  const Variant& operator[](int index) const { return *static_cast<const Variant*>(all[index]); }
  const void* const* all;
};

class Core;

struct Method {
  const char* name;
  int argument_count;
  Variant (*call)(Core& core, Args args);
};

/// Of the class. One that is refused gives the reason, as text.
const Vector<Method>& methods();

/// A dictionary of a pack's `types`, the names of its `keys` and `events`, and its `trees` with the
/// `presets` and `types` of each.
Variant describe_pack(Bytes bytes);

/// An agent's `clock`, and its `keys` with their types, cooldowns and timestamps among them. It
/// names entities by their objects, and so suits any world. Null for an agent that is gone.
Variant take_along(const Keys& keys, const Agent& agent);
/// Gives that to an agent that has just been spawned.
void bring_back(Keys& keys, const Agent& agent, const Variant& kept);

class Debugging;

/// It asks the script of the `EspalierWorld`, its host, all that a `Game` is asked.
class Core final : public Game {
public:
  Core();
  ~Core() override;

  /// Until `open` has succeeded, only that and `describe` do anything.
  Variant call(const Method& method, Args args);
  Variant open(std::uint64_t host, Bytes pack, const Variant& types, std::uint32_t seed);
  /// Null once the host has been freed.
  Variant host() const { return Variant::of_object(host_); }
  /// Waits until no step or other call is under way.
  void when_idle(std::function<void()> work) { chores_.push_back(std::move(work)); }

  bool locate(Entity entity, Vec3& position) override;
  bool visible(const Vec3& from, const Vec3& to) override;
  void on_trace(const TraceEvent& event) override;
  void on_signal(Agent sender, Text name) override;
  void on_log(Agent agent, const NodeInfo* node, LogLevel level, Text message) override;
  void on_fault(Agent agent, const NodeInfo* node, Text message) override;

  Keys keys;
  Owned<Scripts> scripts;
  Owned<World> world;
  /// Null in a release.
  Shared<Debugging> debugging;

private:
  std::uint64_t host_ = 0;
  int depth_ = 0;
  Vector<std::function<void()>> chores_;
  /// A listener may change the world, so these wait for the end of the call.
  Vector<std::pair<int, Variant>> events_;
};

}  // namespace espalier::godot
