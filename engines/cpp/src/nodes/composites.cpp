#include <cstring>

#include "nodes/operations.h"

namespace espalier::detail {
namespace {

/// Stands for no child.
constexpr std::uint32_t no_child = UINT32_MAX;

Status tick_child(Run& run, const Node& composite, std::uint32_t number) {
  run.current(composite) = number;
  return tick_node(run, composite.child(number));
}

/// As it is for this agent now, never negative or NaN.
double weight_now(const Run& run, const Weight& weight) {
  const double value = weight.key ? run.number(*weight.key) : weight.constant;
  return value > 0 ? value : 0;
}

/// Ticks children in order while they answer `go_on`, resuming the one that is running.
class InOrder final : public Node {
public:
  InOrder(Site& /*site*/, Status go_on) : go_on_(go_on) { is_passive = true; }

  Status tick(Run& run) const override {
    return resume(run, tick_node(run, child(run.current(*this))));
  }

  Status resume(Run& run, Status answer) const override {
    for (std::uint32_t i = run.current(*this) + 1; answer == go_on_ && i < children.size(); i++)
      answer = tick_child(run, *this, i);
    return answer;
  }

private:
  Status go_on_;
};

/// As `InOrder`, but from child zero on every step in which it is not held. Its byte says that
/// every child before the running one gave a refusal that is steady.
class FromTheStart final : public Node {
public:
  FromTheStart(Site& /*site*/, Status go_on) : go_on_(go_on) {
    runs = Runs::Overlapping;
    polls_children = true;
    bytes = 1;
  }

  Status tick(Run& run) const override {
    return tick_from(run, is_held(run, *this) ? run.current(*this) : 0, true);
  }

  Status resume(Run& run, Status answer) const override {
    const std::uint32_t next = run.current(*this) + 1;
    return answer == go_on_ && next < children.size() ? tick_from(run, next, false) : answer;
  }

  bool is_settled(Run& run) const override { return run.state(*this) != 0; }

private:
  Status tick_from(Run& run, std::uint32_t i, bool is_steady) const {
    Status answer = tick_node(run, child(i));
    while (answer == go_on_ && i + 1 < children.size()) {
      // After a refusal, the node that was called last is the condition.
      is_steady = is_steady && run.node->refuses_steadily;
      answer = tick_node(run, child(++i));
    }
    if (run.current(*this) > i) interrupt(run, child(run.current(*this)), this);
    run.current(*this) = i;
    // A step that resumes at this very node would not notice that it can now be skipped.
    if (is_steady && may_settle && run.state(*this) == 0) run.stir();
    run.state(*this) = is_steady ? 1 : 0;
    return answer;
  }

  Status go_on_;
};

/// Ticks children in the order of a weighted draw while they answer `go_on`. Each child has a byte
/// that says that it has been tried.
class InRandomOrder final : public Node {
public:
  InRandomOrder(Site& site, Status go_on) : go_on_(go_on) {
    for (const Data& each : site.children) weights_.push_back(site.weight_of(each));
    is_passive = true;
    remembers_last = site["noRepeat"].boolean();
    bytes = weights_.size();
    fields = {{"tried", Field::Form::Flag, true}};
  }

  Status tick(Run& run) const override {
    const Node& running = child(run.current(*this));
    if (is_running(run, running)) return resume(run, tick_node(run, running));
    const std::uint32_t first =
        remembers_last ? draw(run, run.at<std::uint32_t>(last_at) - 1) : no_child;
    return resume(run, first == no_child ? go_on_ : try_child(run, first));
  }

  Status resume(Run& run, Status answer) const override {
    while (answer == go_on_) {
      const std::uint32_t drawn = draw(run, no_child);
      if (drawn == no_child) break;
      answer = try_child(run, drawn);
    }
    return answer;
  }

  void restart(Run& run) const override { std::memset(&run.state(*this), 0, bytes); }
  void child_entered(Run& run, std::uint32_t entered) const override {
    run.at<std::uint32_t>(last_at) = entered + 1;
  }

private:
  /// Draws among the untried children other than `barred`, if any of them has weight.
  std::uint32_t draw(Run& run, std::uint32_t barred) const {
    const auto weight = [&](std::uint32_t i) {
      return run.at(state_at + i) != 0 || i == barred ? 0 : weight_now(run, weights_[i]);
    };
    double total = 0;
    for (std::uint32_t i = 0; i < weights_.size(); i++) total += weight(i);
    if (total == 0) return no_child;
    double left = run.random() * total;
    std::uint32_t drawn = no_child;
    for (std::uint32_t i = 0; i < weights_.size(); i++) {
      if (weight(i) == 0) continue;
      left -= weight(i);
      drawn = i;
      if (!(left >= 0)) break;
    }
    return drawn;
  }

  Status try_child(Run& run, std::uint32_t drawn) const {
    run.at(state_at + drawn) = 1;
    return tick_child(run, *this, drawn);
  }

  Status go_on_;
  Vector<Weight> weights_;
};

/// Each child has a byte that keeps its result.
class Parallel final : public Node {
public:
  explicit Parallel(Site& site)
      : succeed_on_(quota(site, "succeedOn")),
        fail_on_(quota(site, "failOn")),
        restarts_finished_(site["restartFinished"].boolean()) {
    runs = Runs::Together;
    bytes = site.children.size();
    fields = {{"results", Field::Form::Result, true}};
  }

  Status tick(Run& run) const override {
    double successes = 0;
    double failures = 0;
    for (std::uint32_t i = 0; i < children.size(); i++) {
      auto& result = run.at<Status>(state_at + i);
      if (restarts_finished_ || result == Status::Running) result = tick_node(run, child(i));
      if (result != Status::Running) (result == Status::Success ? successes : failures)++;
    }
    const auto count = static_cast<double>(children.size());
    const bool has_succeeded = successes >= std::min(run.amount(succeed_on_), count);
    const bool is_exhausted = !restarts_finished_ && successes + failures == count;
    if (!has_succeeded && !is_exhausted && failures < std::min(run.amount(fail_on_), count))
      return Status::Running;
    for (const Node* each : children) interrupt(run, *each, this);
    return succeeds_if(has_succeeded);
  }

private:
  static Number quota(Site& site, Text name) {
    const auto count = static_cast<double>(site.children.size());
    if (!site[name].value().is(Value::Kind::Text)) return site.number(name, {1, count, true});
    return {site.choice(name, {"all", "any"}) == 0 ? count : 1, nullptr};
  }

  Number succeed_on_, fail_on_;
  bool restarts_finished_;
};

/// Its byte keeps the main task's result while a delayed background runs on.
class SimpleParallel final : public Node {
public:
  explicit SimpleParallel(Site& site)
      : is_immediate_(site.choice("finish", {"immediate", "delayed"}) == 0) {
    site.packed["children"].must(site.children.size() == 2, "a main task and a background branch");
    runs = Runs::Together;
    bytes = 1;
    fields = {{"result", Field::Form::Result}};
  }

  Status tick(Run& run) const override {
    const Node& background = child(1);
    auto& result = run.state<Status>(*this);
    if (result == Status::Running) {
      result = tick_node(run, child(0));
      if (result == Status::Running) {
        tick_node(run, background);
        return Status::Running;
      }
      if (is_immediate_) interrupt(run, background, this);
    }
    return is_running(run, background) && tick_node(run, background) == Status::Running
               ? Status::Running
               : result;
  }

private:
  bool is_immediate_;
};

class Switch final : public Node {
public:
  explicit Switch(Site& /*site*/) {}

  Status tick(Run& run) const override {
    const std::uint32_t old = run.current(*this);
    if (is_held(run, *this)) return tick_node(run, child(old));
    std::uint32_t pick = 0;
    for (; pick < children.size(); pick++) {
      const Node* refusal = refusal_in(run, child(pick), pick == old);
      if (!refusal) break;
      if (run.is_traced) run.trace(TraceEvent::Kind::Refuse, *refusal);
    }
    if (pick != old) interrupt(run, child(old), this);
    return pick == children.size() ? Status::Failure : tick_child(run, *this, pick);
  }
};

/// Its word is the pending state's number plus one.
class StateMachine final : public Node {
public:
  explicit StateMachine(Site& site) {
    for (const Data& state : site.children)
      states_.push_back(state["state"].text_or(state["id"].text()));
    for (const Data& given : site["transitions"].list_or_none()) add_transition(site, given);
    is_passive = whens_.empty();
    contains = Listeners;
    bytes = 4;
    fields = {{"pending", Field::Form::Child}};
  }

  Status tick(Run& run) const override {
    if (!is_held(run, *this)) {
      if (pending(run) == 0) follow_when(run);
      if (pending(run) != 0) {
        interrupt(run, child(run.current(*this)), this);
        run.current(*this) = std::exchange(pending(run), 0U) - 1;
      }
    }
    return resume(run, tick_node(run, child(run.current(*this))));
  }

  Status resume(Run& run, Status answer) const override {
    if (answer == Status::Running) return answer;
    for (const Transition& it : afters_) {
      const bool fits = it.cause == "any" || it.cause == name_of(static_cast<Ending>(answer));
      if (pending(run) == 0 && fits && it.leaves(run.current(*this))) take(run, it, "after");
    }
    return pending(run) == 0 ? answer : Status::Running;
  }

  /// An aborted state stays the current one.
  void restart(Run& /*run*/) const override {}

  void hear(Run& run, Text event) const override {
    const std::uint32_t state = pending(run) == 0 ? run.current(*this) : pending(run) - 1;
    for (const Transition& it : ons_) {
      if (it.cause != event || !it.leaves(state)) continue;
      run.wake();
      take(run, it, "on");
      return;
    }
  }

private:
  struct Transition {
    bool leaves(std::uint32_t state) const { return from == no_child || from == state; }
    std::uint32_t from = no_child, to = 0;
    /// The event, the result, or the expression's source.
    Text cause;
    Program when;
  };

  void add_transition(Site& site, const Data& given) {
    const Data on = given["on"];
    const Data when = given["when"];
    const Data after = given["after"];
    given.must(int{on.exists()} + int{when.exists()} + int{after.exists()} == 1,
               "a transition with one trigger");
    Transition& it = (on.exists() ? ons_ : when.exists() ? whens_ : afters_).emplace_back();
    if (given["from"].exists())
      it.from = static_cast<std::uint32_t>(given["from"].index(states_.size()));
    it.to = static_cast<std::uint32_t>(given["to"].index(states_.size()));
    if (when.exists()) it.when = site.code(when);
    it.cause = when.exists() ? it.when.source : (on.exists() ? on : after).text();
    after.must(
        !after.exists() || it.cause == "success" || it.cause == "failure" || it.cause == "any",
        "one of success, failure, any");
  }

  std::uint32_t& pending(const Run& run) const { return run.state<std::uint32_t>(*this); }

  void follow_when(Run& run) const {
    for (const Transition& it : whens_) {
      if (!it.leaves(run.current(*this)) || !holds(it.when, run)) continue;
      if (it.to != run.current(*this)) take(run, it, "when");
      return;
    }
  }

  void take(Run& run, const Transition& transition, Text trigger) const {
    pending(run) = transition.to + 1;
    if (!run.is_traced) return;
    TraceEvent happening(TraceEvent::Kind::Transition, this);
    happening.name = states_[transition.to];
    happening.trigger = trigger;
    happening.cause = transition.cause;
    run.trace(happening);
  }

  Vector<Text> states_;
  Vector<Transition> ons_, whens_, afters_;
};

/// Its state is the clock at which it last scored, the clock of each child's failure, and then a
/// byte for each child that says that it is out.
class UtilitySelector final : public Node {
public:
  explicit UtilitySelector(Site& site)
      : period_(site.number("interval")),
        commitment_(site.number("commitment")),
        retry_(site.number("retry")) {
    for (const Data& each : site.children)
      options_.push_back({site.weight_of(each), site.factors(each["scores"])});
    is_passive = true;
    bytes = 8 + 9 * options_.size();
    fields = {{"scored", Field::Form::Number},
              {"failed", Field::Form::Number, true},
              {"out", Field::Form::Flag, true}};
  }

  Status tick(Run& run) const override {
    const std::uint32_t running = run.current(*this);
    if (!is_running(run, child(running))) return enter_best(run, choose(run, no_child));
    if (run.clock() >= next_scoring(run) && !is_held(run, *this)) {
      for (std::uint32_t i = 0; i < options_.size(); i++) {
        if (run.clock() >= failed_at(run, i) + (run.amount(retry_) - timer_slack)) out(run)[i] = 0;
      }
      const std::uint32_t best = choose(run, running);
      if (best != running) {
        interrupt(run, child(running), this);
        return enter_best(run, best);
      }
    }
    return resume(run, tick_node(run, child(running)));
  }

  Status resume(Run& run, Status answer) const override {
    return goes_on(run, answer) ? enter_best(run, choose(run, no_child)) : answer;
  }

  void restart(Run& run) const override { std::memset(out(run), 0, options_.size()); }

private:
  struct Option {
    Weight weight;
    Vector<Factor> factors;
  };

  double next_scoring(const Run& run) const {
    return run.state<double>(*this) + (run.amount(period_) - timer_slack);
  }
  double& failed_at(const Run& run, std::uint32_t i) const {
    return run.at<double>(state_at + 8 + 8 * i);
  }
  std::uint8_t* out(const Run& run) const { return &run.state(*this) + 8 + 8 * options_.size(); }

  /// Takes the current child's answer, and says whether another is to be tried.
  bool goes_on(const Run& run, Status answer) const {
    if (answer == Status::Running) run.wake_at(next_scoring(run));
    if (answer != Status::Failure) return false;
    out(run)[run.current(*this)] = 1;
    failed_at(run, run.current(*this)) = run.clock();
    return true;
  }

  /// Enters `best`, and goes on to the best of the rest for as long as they fail.
  Status enter_best(Run& run, std::uint32_t best) const {
    for (; best != no_child; best = choose(run, no_child)) {
      const Status answer = tick_child(run, *this, best);
      if (!goes_on(run, answer)) return answer;
    }
    return Status::Failure;
  }

  double score_of(Run& run, std::uint32_t i, bool is_committed, Scored* told) const {
    const bool is_out = out(run)[i] != 0;
    const Node* refusal = is_out || is_committed ? nullptr : refusal_in(run, child(i), false);
    if (is_out || refusal) {
      if (told) *told = {0, 0, {}, is_out, refusal};
      return 0;
    }
    const double weight = weight_now(run, options_[i].weight);
    run.node = this;
    double score = apply_factors(options_[i].factors, run, weight, told);
    if (is_committed) score *= 1 + run.amount(commitment_);
    if (std::isnan(score) || score == 0) score = 0;
    if (told) {
      told->score = score;
      told->weight = weight;
    }
    return score;
  }

  /// Scores the children and gives the best. `running` is the one that has the commitment.
  std::uint32_t choose(Run& run, std::uint32_t running) const {
    Vector<Scored> told;
    std::uint32_t best = no_child;
    double best_score = 0;
    for (std::uint32_t i = 0; i < options_.size(); i++) {
      const double score =
          score_of(run, i, i == running, run.is_traced ? &told.emplace_back() : nullptr);
      if (score > best_score || (i == running && score == best_score && best_score > 0)) {
        best = i;
        best_score = score;
      }
    }
    run.state<double>(*this) = run.clock();
    if (run.is_traced)
      trace_scores(run, *this, told, static_cast<int>(running), static_cast<int>(best));
    return best;
  }

  Number period_, commitment_, retry_;
  Vector<Option> options_;
};

}  // namespace

const Operation* find_composite(Text name) {
  constexpr NodeKind kind = NodeKind::Composite;
  static constexpr Operation all[] = {
      {"Sequence", kind, make_operation<InOrder, Status::Success>},
      {"Selector", kind, make_operation<InOrder, Status::Failure>},
      {"ReactiveSequence", kind, make_operation<FromTheStart, Status::Success>},
      {"Priority", kind, make_operation<FromTheStart, Status::Failure>},
      {"RandomSequence", kind, make_operation<InRandomOrder, Status::Success>},
      {"RandomSelector", kind, make_operation<InRandomOrder, Status::Failure>},
      {"Parallel", kind, make_operation<Parallel>},
      {"SimpleParallel", kind, make_operation<SimpleParallel>},
      {"Switch", kind, make_operation<Switch>},
      {"StateMachine", kind, make_operation<StateMachine>},
      {"UtilitySelector", kind, make_operation<UtilitySelector>},
  };
  return find_among(all, name);
}

}  // namespace espalier::detail
