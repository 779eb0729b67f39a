// What a pack's nodes may run. docs/nodes.md gives each one's rule.
#pragma once

#include "engine/world.h"
#include "linker/args.h"

namespace espalier::detail {

struct Operation {
  Text name;
  NodeKind kind;
  Owned<Node> (*make)(Site& site);
};

template <class T, auto... settings> Owned<Node> make_operation(Site& site) {
  return make_owned<T>(site, settings...);
}

template <std::size_t count> const Operation* find_among(const Operation (&all)[count], Text name) {
  for (const Operation& operation : all) {
    if (operation.name == name) return &operation;
  }
  return nullptr;
}

// Each gives null for a name that it lacks.
const Operation* find_composite(Text name);
const Operation* find_decorator(Text name);
const Operation* find_condition(Text name);
const Operation* find_task_or_service(Text name);

inline const Operation* find_operation(Text name) {
  for (const auto find : {find_composite, find_decorator, find_condition, find_task_or_service}) {
    if (const Operation* operation = find(name)) return operation;
  }
  return nullptr;
}

/// A node that the game's own code plays.
Owned<Node> make_game_node(Site& site, const Code::Maker& maker);

inline Status succeeds_if(bool is_so) { return is_so ? Status::Success : Status::Failure; }

/// A node whose state is the clock at which a timer is due.
class Timed : public Node {
public:
  Timed() {
    bytes = 8;
    fields = {{"due", Field::Form::Number}};
  }
  double due_at(Run& run) const override { return run.state<double>(*this); }
};

/// Multiplies a weight by each factor. The score is never negative or NaN. `told` is for a trace.
double apply_factors(const Vector<Factor>& factors, Run& run, double weight, Scored* told);
void trace_scores(Run& run, const Node& node, Vector<Scored>& scores, int running, int best);

}  // namespace espalier::detail
