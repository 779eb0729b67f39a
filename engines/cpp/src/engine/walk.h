// The walk over an instance: docs/pack.md gives it in plain form, under "The step".
#pragma once

#include "engine/run.h"

namespace espalier::detail {

/// Bits of a node's flag, which is 0 while it is idle. A debugger may decide a task's next answer.
enum NodeFlag : std::uint8_t {
  IsRunning = 1,
  MustSucceed = 2,
  MustFail = 4,
  /// A load has dropped what the task held, so its own code is to be entered again.
  EntersAgain = 8,
};

/// A block's first word is the index of the node at which the next step resumes. Its bits are
/// inverted, making it negative, when a call of that node's own `tick` is all that the step takes.
/// It may also be this: see `Run::stir`.
inline constexpr std::int32_t stirred = INT32_MAX;

/// The state of a node that nests. With no instance, both are null.
struct Nested {
  const Template* tree;
  std::uint8_t* block;
};

/// The state of a latent task, after the game's numbers.
struct Latent {
  std::uint64_t serial;
  Status result;
};
inline Latent& latent_of(const Run& run, const Node& task) {
  return view<Latent>(&run.state(task) + 8 * task.vars.size());
}

/// Holds for a child of a running node, and among children that run in turn for the current one.
inline bool is_running(const Run& run, const Node& node) { return run.at(node.flag_at) != 0; }
/// Asked of a running node.
inline bool is_held(const Run& run, const Node& node) {
  return node.held_at != nowhere && run.at(node.held_at) != 0;
}

/// The one running child of a node whose children run in turn, if any.
inline const Node* only_running(const Run& run, const Node& node) {
  if (node.children.empty()) return nullptr;
  const Node& child = node.child(node.current_at == nowhere ? 0 : run.current(node));
  return is_running(run, child) ? &child : nullptr;
}

template <class Visit>
void each_running_child(const Run& run, const Node& node, const Visit& visit) {
  if (node.runs == Runs::InTurn) {
    if (const Node* child = only_running(run, node)) visit(*child);
    return;
  }
  for (const Node* child : node.children) {
    if (is_running(run, *child)) visit(*child);
  }
}

/// Calls `visit` with the top node of the instance that a running node holds, if it holds one, and
/// with that instance in hand.
template <class Visit> void within_nested(Run& run, const Node& caller, const Visit& visit) {
  if (!caller.nests) return;
  const Nested inner = run.state<Nested>(caller);
  if (!inner.tree) return;
  const Within within(run, inner.tree, inner.block);
  visit(inner.tree->top());
}

/// As `each_running_child`, but also into a dynamic subtree.
template <class Visit> void each_running_below(Run& run, const Node& node, const Visit& visit) {
  within_nested(run, node, [&](const Node& top) {
    if (is_running(run, top)) visit(top);
  });
  each_running_child(run, node, visit);
}

/// Calls `visit` for a running node, its services and all that runs below, in pre-order.
template <class Visit> void visit_running(Run& run, const Node& node, const Visit& visit) {
  visit(node);
  for (const Node* service : node.services) visit(*service);
  each_running_below(run, node, [&](const Node& below) { visit_running(run, below, visit); });
}

inline bool is_top_running(const Run& run) {
  return !run.tree->is_empty() && is_running(run, run.tree->top());
}

template <class Visit> void visit_running(Run& run, const Visit& visit) {
  if (is_top_running(run)) visit_running(run, run.tree->top(), visit);
}

// walk.cpp
/// Ticks the instance in hand.
Status advance(Run& run);
/// The rest of `advance`, for a caller that has called the `tick` of the node to resume at by
/// itself.
Status finish(Run& run, const Node& node, Status result);
Status tick_node(Run& run, const Node& node);
/// Tests a condition, and remembers the answer.
bool ask(Run& run, const Node& condition);
/// Tests a child's stack without entering it, and gives the first condition that refuses.
const Node* refusal_in(Run& run, const Node& top, bool is_running_child,
                       const Node* skip = nullptr);
/// Whether this step's clock made an observing cooldown due. If that is yet to come, asks to be
/// woken.
bool came_due(Run& run, const Node& cooldown);
/// Reads the bound parameters of a node or a service, and calls its `enter`.
void begin_node(Run& run, const Node& node);
/// Aborts a branch if it is running. `by` is the node that decided so.
void interrupt(Run& run, const Node& branch, const Node* by,
               AbortReason reason = AbortReason::Rule);

// observers.cpp
/// Takes the marks of change, so that a write from here on counts for the next step.
void take_changes(Run& run);
/// The observers' look at an instance whose top node is running.
void observe_top(Run& run, const Node& top);
/// The names of the keys that an observer saw change.
Vector<Text> changed_names(const Run& run, const Node& observer);
bool is_retested(const Run& run, const Node& observer);
/// Decides what is held in this step, from a running node down, and says whether that node is.
bool mark_holds(Run& run, const Node& node);

// services.cpp
void start_services(Run& run, const Node& node);
void stop_services(Run& run, const Node& node, Ending ending);
/// Runs the due services of a running node and those under it, and asks to be woken for the rest.
void serve_due(Run& run, const Node& node);

// events.cpp
/// Applies an event at once. The agent's own instance must be in hand.
void send_event(Run& run, Text event);

// nested.cpp
/// Gives a task an instance of the tree at a normalised path, or reports why it cannot.
void open_nested(Run& run, const Node& caller, Text path);
/// Aborts and frees the task's instance, if it has one.
void close_nested(Run& run, const Node& caller);
/// Spells a path with forward slashes and no `.` or `..`. False if it leaves the project's folder.
bool normalise_path(Text path, String& out);

}  // namespace espalier::detail
