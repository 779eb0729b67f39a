#include <cstring>

#include "engine/world.h"

namespace espalier::detail {
namespace {

/// Success and failure have the same numbers in both.
Ending ending_of(Status result) { return static_cast<Ending>(result); }

void trace_exit(Run& run, const Node& node, Ending ending) {
  const String because = std::exchange(run.engine.because, {});
  TraceEvent happening(TraceEvent::Kind::Exit, &node);
  happening.ending = ending;
  if (ending == Ending::Failure) happening.cause = because;
  run.trace(happening);
}

void trace_abort(Run& run, const Node& branch, const Node* by, AbortReason reason) {
  TraceEvent happening(TraceEvent::Kind::Abort, &branch);
  happening.reason = reason;
  happening.by = by;
  if (reason == AbortReason::Host) happening.cause = run.host_reason;
  if (by && (reason == AbortReason::Self || reason == AbortReason::LowerPriority)) {
    happening.keys = changed_names(run, *by);
    happening.tuned = is_retested(run, *by);
  }
  run.trace(happening);
}

void forget_answers(Run& run, const Node& top) {
  for (const Node* observer : top.observers) {
    if (observer->answer_at != nowhere) run.at(observer->answer_at) = 0;
    if (observer->wait_at != nowhere) run.at(observer->wait_at) = 0;
    if (observer->timer) came_due(run, *observer);
  }
}

void enter_node(Run& run, const Node& node) {
  if (node.span_end > node.span_at)
    std::memset(run.block + node.span_at, 0, node.span_end - node.span_at);
  forget_answers(run, node);
  start_services(run, node);
  run.at(node.flag_at) = IsRunning;
  if (run.is_traced) run.trace(TraceEvent::Kind::Enter, node);
  if (node.composite) node.composite->child_entered(run, node.number);
  begin_node(run, node);
}

void exit_condition(Run& run, const Node& node, Ending ending) {
  node.exit(run, ending);
  if (run.is_traced) trace_exit(run, node, ending);
}

void exit_node(Run& run, const Node& node, Ending ending) {
  const bool has_entered =
      (std::exchange(run.at(node.flag_at), std::uint8_t{0}) & EntersAgain) == 0;
  run.node = &node;
  if (has_entered) node.exit(run, ending);
  if (run.is_traced) trace_exit(run, node, ending);
  stop_services(run, node, ending);
  for (const Slot* timer : node.timers) {
    run.put(*timer, Operand::of(run.clock()));
    run.touch(*timer);
  }
}

void abort_node(Run& run, const Node& node) {
  each_running_below(run, node, [&](const Node& below) { abort_node(run, below); });
  if (node.is_condition()) exit_condition(run, node, Ending::Aborted);
  else exit_node(run, node, Ending::Aborted);
}

Status resume_node(Run& run, const Node& node, Status result) {
  if (node.is_condition()) {
    exit_condition(run, node, ending_of(result));
    return result;
  }
  const Status status = node.resume(run, result);
  if (status != Status::Running) exit_node(run, node, ending_of(status));
  return status;
}

bool passes(Run& run, const Node& condition) {
  run.node = &condition;
  return condition.test(run) != condition.invert;
}

Status tick_condition(Run& run, const Node& node) {
  if (!is_running(run, node)) {
    forget_answers(run, node);
    const bool is_let_in = ask(run, node);
    if (run.is_traced)
      run.trace(is_let_in ? TraceEvent::Kind::Enter : TraceEvent::Kind::Refuse, node);
    if (!is_let_in) return Status::Failure;
    node.enter(run);
  } else if (node.continuous && !is_held(run, node) && !ask(run, node)) {
    if (run.is_traced) run.trace(TraceEvent::Kind::Refuse, node);
    interrupt(run, node.child(), &node, AbortReason::Continuous);
    return resume_node(run, node, Status::Failure);
  }
  const Status status = tick_node(run, node.child());
  return status == Status::Running ? status : resume_node(run, node, status);
}

/// Hands a node's answer up to those above it, and notes where the next step resumes.
Status carry_on(Run& run, const Node* node, Status status) {
  while (status != Status::Running && node->parent) {
    node = node->parent;
    status = resume_node(run, *node, status);
  }
  auto& resume_at = run.at<std::int32_t>(0);
  if (resume_at == stirred) return status;
  while (
      status == Status::Running &&
      (node->is_passive || (node->may_settle && !is_held(run, *node) && node->is_settled(run)))) {
    const Node* child = only_running(run, *node);
    if (!child) break;
    node = child;
  }
  const bool is_direct = status == Status::Running && !node->is_passive && !node->is_condition();
  const auto index = static_cast<std::int32_t>(node->index);
  resume_at = is_direct ? ~index : index;
  return status;
}

}  // namespace

void Node::restart(Run& run) const { run.current(*this) = 0; }

Status advance(Run& run) {
  auto& word = run.at<std::int32_t>(0);
  // A trace has a row for each refusal, so a traced agent polls on every step.
  if (run.is_thorough || word == stirred || (run.is_traced && run.tree->polls)) word = 0;
  const Node& node = *run.tree->nodes[static_cast<std::size_t>(word < 0 ? ~word : word)];
  return carry_on(run, &node, tick_node(run, node));
}

Status finish(Run& run, const Node& node, Status result) {
  exit_node(run, node, ending_of(result));
  return carry_on(run, &node, result);
}

Status tick_node(Run& run, const Node& node) {
  if (node.is_condition()) return tick_condition(run, node);
  const std::uint8_t flag = run.at(node.flag_at);
  Status status = (flag & MustFail) != 0 ? Status::Failure : Status::Success;
  if ((flag & (MustSucceed | MustFail)) != 0) {
    each_running_below(run, node, [&](const Node& below) { abort_node(run, below); });
  } else {
    if (flag == 0) {
      enter_node(run, node);
    } else if (flag != IsRunning) {
      // Only the task's own code hears of it: its services and its bound numbers stand.
      run.at(node.flag_at) = IsRunning;
      run.node = &node;
      node.enter(run);
    }
    run.node = &node;
    status = node.tick(run);
  }
  if (status != Status::Running) exit_node(run, node, ending_of(status));
  return status;
}

bool ask(Run& run, const Node& condition) {
  const bool answer = passes(run, condition);
  if (condition.answer_at != nowhere) run.at(condition.answer_at) = answer ? 1 : 0;
  return answer;
}

const Node* refusal_in(Run& run, const Node& top, bool is_running_child, const Node* skip) {
  for (const Node* node : top.stack) {
    is_running_child = is_running_child && is_running(run, *node);
    if (!node->is_condition() || node == skip || node->is_entry_only) continue;
    if (!(is_running_child && node->timer) && !passes(run, *node)) return node;
  }
  return nullptr;
}

bool came_due(Run& run, const Node& cooldown) {
  const double due = cooldown.due_at(run);
  if (due > run.clock()) run.wake_at(due);
  return due > run.earlier && due <= run.clock();
}

void begin_node(Run& run, const Node& node) {
  for (const Owned<Binding>& binding : node.bindings)
    run.at<double>(binding->at) = run.bound_now(*binding);
  run.node = &node;
  node.enter(run);
}

void interrupt(Run& run, const Node& branch, const Node* by, AbortReason reason) {
  if (!is_running(run, branch)) return;
  if (run.is_traced) trace_abort(run, branch, by, reason);
  abort_node(run, branch);
}

}  // namespace espalier::detail
