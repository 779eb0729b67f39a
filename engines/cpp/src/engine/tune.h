// Tuning in place: an agent goes on with another version of its tree, and nothing is aborted.
#pragma once

#include "engine/world.h"

namespace espalier::detail {

/// Takes agents over to new templates. A crowd asks the same once for each agent, so it remembers.
class Tuner {
public:
  /// False, with nothing changed, if the agent in hand cannot go on with this template.
  bool tune(Run& run, const Template& top);

private:
  /// One of an agent's instances: its own, or that of a dynamic subtree that it is running.
  struct Instance {
    const Template *from, *to;
    std::uint8_t* block;
    /// For a dynamic subtree: its caller's state.
    Nested* holder;
    /// Nodes of the old template, with their services.
    Vector<const Node*> running;
  };

  /// The version under the new top template that can take a template's instances as they are, if
  /// any.
  const Template* successor(const Template& from, const Template& top);
  bool plan_instance(Run& run, const Template& top, Nested* holder);
  bool plan_running(Run& run, const Template& top, std::size_t instance, const Node& node);
  void write_new_starts(Run& run, const Template& from, const Template& to);

  Vector<Instance> plan_;
  Map<const Template*, const Template*> successors_;
  Map<std::pair<const Template*, Vector<String>>, Vector<NewStart>> starts_;
};

}  // namespace espalier::detail
