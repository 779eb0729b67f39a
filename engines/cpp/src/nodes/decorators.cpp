#include "nodes/operations.h"

namespace espalier::detail {
namespace {

constexpr Range whole_count{0, forever, true};

/// Answers with its branch's result, rewritten.
class Rewrite final : public Node {
public:
  Rewrite(Site& /*site*/, Status on_success, Status on_failure)
      : on_success_(on_success), on_failure_(on_failure) {
    is_passive = true;
  }

  Status tick(Run& run) const override { return resume(run, tick_node(run, child())); }

  Status resume(Run& /*run*/, Status answer) const override {
    return answer == Status::Running   ? answer
           : answer == Status::Success ? on_success_
                                       : on_failure_;
  }

private:
  Status on_success_, on_failure_;
};

/// A node whose word counts passes or ticks.
class Counting : public Node {
protected:
  Counting() {
    bytes = 4;
    fields = {{"count", Field::Form::Count}};
  }

  std::uint32_t& count(const Run& run) const { return run.state<std::uint32_t>(*this); }

  /// Counts one more, and says whether that reached a limit. A limit of 0 is none.
  bool count_to(const Run& run, const Number& limit) const {
    // It counts with no limit too, since tuning may give it one.
    if (count(run) != INT32_MAX) count(run)++;
    const double most = run.amount(limit);
    return most > 0 && count(run) >= most;
  }
};

/// Runs its branch pass after pass, until `judge` answers other than running. Only a pass that
/// began in an earlier step is followed by another in the same step, so no tree can spin.
class InPasses : public Counting {
public:
  InPasses() { is_passive = true; }

  Status tick(Run& run) const override {
    if (!is_running(run, child())) return pass(run);
    const Status answer = tick_node(run, child());
    return answer == Status::Running ? answer : resume(run, answer);
  }

  Status resume(Run& run, Status result) const override {
    const Status verdict = judge(run, result);
    return verdict == Status::Running ? pass(run) : verdict;
  }

protected:
  static bool stops_on_failure(const Site& site) {
    return site.choice("onFailure", {"stop", "continue"}) == 0;
  }

private:
  virtual Status judge(Run& run, Status result) const = 0;
  /// Called ahead of each pass. With false it succeeds instead.
  virtual bool begin_pass(Run& /*run*/) const { return true; }

  Status pass(Run& run) const {
    if (!begin_pass(run)) return Status::Success;
    const Status answer = tick_node(run, child());
    return answer == Status::Running ? answer : judge(run, answer);
  }
};

class Loop final : public InPasses {
public:
  explicit Loop(Site& site)
      : passes_(site.number("count", whole_count)), stops_(stops_on_failure(site)) {}

private:
  Status judge(Run& run, Status result) const override {
    if (result == Status::Failure && stops_) return result;
    return count_to(run, passes_) ? Status::Success : Status::Running;
  }

  Number passes_;
  bool stops_;
};

class UntilSuccess final : public InPasses {
public:
  explicit UntilSuccess(Site& site) : attempts_(site.number("attempts", whole_count)) {}

private:
  Status judge(Run& run, Status result) const override {
    return result == Status::Success || count_to(run, attempts_) ? result : Status::Running;
  }

  Number attempts_;
};

class UntilFailure final : public InPasses {
public:
  explicit UntilFailure(Site& /*site*/) {}

private:
  Status judge(Run& /*run*/, Status result) const override {
    return result == Status::Failure ? Status::Success : Status::Running;
  }
};

class ForEach final : public InPasses {
public:
  explicit ForEach(Site& site)
      : list_(site.key("list", is_list)), into_(site.into(list_)), stops_(stops_on_failure(site)) {}

private:
  Status judge(Run& run, Status result) const override {
    if (result == Status::Failure && stops_) return result;
    return ++count(run) < run.fetch(list_).span.size ? Status::Running : Status::Success;
  }

  bool begin_pass(Run& run) const override {
    const Span items = run.fetch(list_).span;
    if (count(run) >= items.size) return false;
    run.node = this;
    run.put(into_, item_at(list_.item, items, count(run)));
    return true;
  }

  const Slot& list_;
  const Slot& into_;
  bool stops_;
};

class Repeater final : public Counting {
public:
  explicit Repeater(Site& site) : limit_(site.number("limit", whole_count)) {
    // With a limit it must count every step. With none it is skipped, and so counts no step at all.
    is_passive = !limit_.binding && limit_.constant == 0;
  }

  Status tick(Run& run) const override {
    tick_node(run, child());
    if (is_passive || !count_to(run, limit_)) return Status::Running;
    interrupt(run, child(), this);
    return Status::Success;
  }

  Status resume(Run& /*run*/, Status /*result*/) const override { return Status::Running; }

private:
  Number limit_;
};

class TimeLimit final : public Timed {
public:
  explicit TimeLimit(Site& site) : seconds_(site.number("seconds")) {
    is_passive = true;
    duration = &seconds_;
  }

  void enter(Run& run) const override {
    run.state<double>(*this) = run.due_after(run.amount(seconds_));
  }

  Status tick(Run& run) const override {
    if (run.clock() >= due_at(run)) {
      interrupt(run, child(), this);
      return Status::Failure;
    }
    run.wake_at(due_at(run));
    return tick_node(run, child());
  }

private:
  Number seconds_;
};

/// One byte says that it holds in this step, and the other keeps the result that it has put off. A
/// hold stands until the next thorough step, so it wakes the agent whenever its decision may
/// change.
class Uninterruptible final : public Node {
public:
  explicit Uninterruptible(Site& site) : unless_(site.optional_code("unless")) {
    can_hold = true;
    contains = Holders;
    bytes = 2;
    fields = {{"holds", Field::Form::Flag}, {"result", Field::Form::Result}};
  }

  bool decide_hold(Run& run) const override {
    const bool holding = is_running(run, child()) && !(unless_.exists() && holds(unless_, run));
    if (run.is_traced && holding != is_holding(run)) {
      TraceEvent happening(TraceEvent::Kind::Hold, this);
      happening.holding = holding;
      run.trace(happening);
    }
    run.state(*this) = holding ? 1 : 0;
    if (unless_.exists()) run.wake();
    return holding;
  }

  Status tick(Run& run) const override {
    auto& kept = run.at<Status>(state_at + 1);
    if (kept != Status::Running) return kept;
    const Status answer = tick_node(run, child());
    if (answer != Status::Running && !is_holding(run)) return answer;
    kept = answer;
    if (answer != Status::Running || !is_holding(run)) run.wake();
    return Status::Running;
  }

  void exit(Run& run, Ending /*ending*/) const override {
    if (is_holding(run)) run.wake();
  }

private:
  bool is_holding(const Run& run) const { return run.state(*this) != 0; }

  Program unless_;
};

}  // namespace

const Operation* find_decorator(Text name) {
  constexpr NodeKind kind = NodeKind::Decorator;
  static constexpr Operation all[] = {
      {"PassThrough", kind, make_operation<Rewrite, Status::Success, Status::Failure>},
      {"Inverter", kind, make_operation<Rewrite, Status::Failure, Status::Success>},
      {"ForceSuccess", kind, make_operation<Rewrite, Status::Success, Status::Success>},
      {"ForceFailure", kind, make_operation<Rewrite, Status::Failure, Status::Failure>},
      {"Loop", kind, make_operation<Loop>},
      {"UntilSuccess", kind, make_operation<UntilSuccess>},
      {"UntilFailure", kind, make_operation<UntilFailure>},
      {"ForEach", kind, make_operation<ForEach>},
      {"Repeater", kind, make_operation<Repeater>},
      {"TimeLimit", kind, make_operation<TimeLimit>},
      {"Uninterruptible", kind, make_operation<Uninterruptible>},
  };
  return find_among(all, name);
}

}  // namespace espalier::detail
