// GDScript classes as tasks, conditions and services. addons/espalier/code.gd is the other side.
#pragma once

#include "espalier/code.h"
#include "variant.h"

namespace espalier::godot {

/// The script objects of one world: one for each agent and each of its running nodes, and for each
/// condition that it has tested. A place in a tree is numbered, and keeps its number, and so its
/// objects, when the tree is tuned.
class Scripts {
public:
  explicit Scripts(std::uint64_t host) : host_(host) {}

  /// `types` is an array of `[name, kind, parameters, those that are keys]`.
  Code code_for(const Variant& types);

  /// Calls `act` with the `Call` of the node at that place, if that is being called or is running.
  template <class Act> void act_as(Agent agent, int place, Act act) {
    for (auto each = calls_.rbegin(); each != calls_.rend(); ++each) {
      if (each->first == Owner(agent.id(), place)) return act(*each->second);
    }
    if (place < 0 || place >= static_cast<int>(addresses_.size())) return;
    const String address = addresses_[static_cast<std::size_t>(place)];
    agent.act_as(address, [](Call& call, void* user) { (*static_cast<Act*>(user))(call); }, &act);
  }

  /// Aborts an agent's objects now, while its actor is still there. A despawn may wait for the end
  /// of the step.
  void end_agent(int agent);
  /// Aborts all objects, whose agents a load has replaced.
  void end_all();

private:
  class Played;
  class PlayedTask;
  class PlayedCondition;
  class PlayedService;
  class Maker;

  /// An agent and a place.
  using Owner = std::pair<int, int>;
  struct Entry {
    /// Null if none could be made.
    Variant object;
    /// That of the node whose parameters it has.
    std::uint64_t serial;
  };

  int place_of(const NodeInfo& node);

  std::uint64_t host_, serials_ = 0;
  Map<Owner, Entry> entries_;
  Map<String, int> places_;
  Vector<String> addresses_;
  /// Those under way, the innermost last.
  Vector<std::pair<Owner, Call*>> calls_;
};

}  // namespace espalier::godot
