// The built-in tasks, and the two services, which do what two of those do.
#include "nodes/operations.h"

namespace espalier::detail {
namespace {

class Finish final : public Node {
public:
  explicit Finish(Site& site) : result_(site.result()) {}
  Status tick(Run& /*run*/) const override { return result_; }

private:
  Status result_;
};

class Idle final : public Node {
public:
  explicit Idle(Site& /*site*/) {}
  Status tick(Run& /*run*/) const override { return Status::Running; }
};

/// Check and Wait Until.
class Check final : public Node {
public:
  Check(Site& site, Status otherwise)
      : expression_(site.code(site["expression"])), otherwise_(otherwise) {}
  Status tick(Run& run) const override {
    return holds(expression_, run) ? Status::Success : otherwise_;
  }

private:
  Program expression_;
  Status otherwise_;
};

class Waiting : public Timed {
public:
  Status tick(Run& run) const final {
    return run.clock() >= run.state<double>(*this) ? Status::Success : Status::Running;
  }
};

class Wait final : public Waiting {
public:
  explicit Wait(Site& site) : seconds_(site.number("seconds")) { duration = &seconds_; }
  void enter(Run& run) const override {
    run.state<double>(*this) = run.due_after(run.amount(seconds_));
  }

private:
  Number seconds_;
};

class RandomWait final : public Waiting {
public:
  explicit RandomWait(Site& site) : min_(site.number("min")), max_(site.number("max")) {}

  void enter(Run& run) const override {
    const double least = run.amount(min_);
    run.state<double>(*this) = run.due_after(least + run.random() * (run.amount(max_) - least));
  }

private:
  Number min_, max_;
};

class WaitForEvent final : public Node {
public:
  explicit WaitForEvent(Site& site) : event_(site["event"].text()), result_(site.result()) {
    contains = Listeners;
    bytes = 1;
    fields = {{"heard", Field::Form::Flag}};
  }

  void hear(Run& run, Text event) const override {
    if (event == event_) run.state(*this) = 1;
  }
  Status tick(Run& run) const override { return run.state(*this) == 0 ? Status::Running : result_; }

private:
  Text event_;
  Status result_;
};

class SendEvent final : public Node {
public:
  explicit SendEvent(Site& site) : event_(site["event"].text()), stays_(site["stay"].boolean()) {}
  void enter(Run& run) const override { run.send(event_); }
  Status tick(Run& /*run*/) const override { return stays_ ? Status::Running : Status::Success; }

private:
  Text event_;
  bool stays_;
};

class EmitSignal final : public Node {
public:
  explicit EmitSignal(Site& site) : signal_(site["signal"].text()) {}

  Status tick(Run& run) const override {
    run.emit(signal_);
    return Status::Success;
  }

private:
  Text signal_;
};

class Log final : public Node {
public:
  explicit Log(Site& site) : message_(site["message"].text()) {}

  Status tick(Run& run) const override {
    run.log(message_, LogLevel::Info);
    return Status::Success;
  }

private:
  Text message_;
};

class SetKey final : public Node {
public:
  explicit SetKey(Site& site)
      : key_(site.key("key")), expression_(site.optional_code("expression", {&key_, false, true})) {
    if (!expression_.exists()) value_ = site.value_for(key_);
  }

  Status tick(Run& run) const override {
    if (value_.literal) run.write(key_, *value_.literal);
    else run.put(key_, value_.key ? run.fetch(*value_.key) : evaluate(expression_, run));
    return Status::Success;
  }

private:
  const Slot& key_;
  Program expression_;
  KeyValue value_;
};

class ClearKey final : public Node {
public:
  explicit ClearKey(Site& site) : key_(site.keys.at(site["key"]["key"])) {}

  Status tick(Run& run) const override {
    run.unset(key_);
    return Status::Success;
  }

private:
  const Slot& key_;
};

class AddItem final : public Node {
public:
  explicit AddItem(Site& site)
      : list_(site.key("list", is_list)),
        item_(site.code(site["expression"], {nullptr, false, true})) {}

  Status tick(Run& run) const override {
    return run.add_item(list_, evaluate(item_, run))
               ? Status::Success
               : run.fail("the list has its limit of 256 items");
  }

private:
  const Slot& list_;
  Program item_;
};

class RemoveItem final : public Node {
public:
  explicit RemoveItem(Site& site)
      : list_(site.key("list", is_list)), item_(site.code(site["expression"])) {}

  Status tick(Run& run) const override {
    if (run.remove_item(list_, evaluate(item_, run))) return Status::Success;
    if (!run.is_traced) return Status::Failure;
    return run.fail("the list has no such item among its " + digits(run.fetch(list_).span.size));
  }

private:
  const Slot& list_;
  Program item_;
};

class DynamicSubtree final : public Node {
public:
  explicit DynamicSubtree(Site& site) : key_(site.key("key", holds_text)) {
    nests = true;
    contains = Observers | Services | Listeners | Nesting | Holders;
    bytes = sizeof(Nested);
  }

  Status tick(Run& run) const override {
    const Nested& inner = run.state<Nested>(*this);
    const Text named = run.fetch(key_).span.text();
    if (!inner.tree || inner.tree->path != named) {
      // Taken for the time being, since the old tree's exits may come here again for another agent.
      String path = std::move(run.engine.path);
      if (!normalise_path(named, path)) path = named;
      if (!inner.tree || inner.tree->path != path) {
        close_nested(run, *this);
        if (!named.empty()) open_nested(run, *this, path);
      }
      run.engine.path = std::move(path);
    }
    if (!inner.tree)
      return run.fail(named.empty() ? "its key named no tree" : "its tree could not be started");
    const Within within(run, inner.tree, inner.block);
    return advance(run);
  }

  void exit(Run& run, Ending /*ending*/) const override { close_nested(run, *this); }

private:
  const Slot& key_;
};

/// What Pick Best and Keep Best share.
class Best {
public:
  explicit Best(Site& site)
      : list_(site.key("list", is_list)),
        into_(site.into(list_)),
        where_(site.optional_code("where", per_item)),
        factors_(site.factors(site["scores"], per_item)) {}

  std::size_t count(const Run& run) const { return run.fetch(list_).span.size; }

  /// Writes the best item, or unsets the key and gives false.
  bool write(Run& run) const {
    Vector<Scored> told;
    int best = -1;
    double best_score = 0;
    for (std::size_t i = 0; i < count(run); i++) {
      const double score = score_of(run, i, run.is_traced ? &told.emplace_back() : nullptr);
      if (score <= best_score) continue;
      best_score = score;
      best = static_cast<int>(i);
    }
    if (run.is_traced) trace_scores(run, *run.node, told, -1, best);
    if (best < 0) run.unset(into_);
    else run.put(into_, item(run, static_cast<std::size_t>(best)));
    return best >= 0;
  }

private:
  static constexpr Allowances per_item{nullptr, true, false};

  Operand item(const Run& run, std::size_t index) const {
    return item_at(list_.item, run.fetch(list_).span, index);
  }

  double score_of(Run& run, std::size_t index, Scored* told) const {
    const Operand in_hand = item(run, index);
    run.item = &in_hand;
    const bool is_out = where_.exists() && !holds(where_, run);
    const double score = is_out ? 0 : apply_factors(factors_, run, 1, told);
    run.item = nullptr;
    if (told) *told = {score, 1, std::move(told->factors), is_out, nullptr};
    return score;
  }

  const Slot& list_;
  const Slot& into_;
  Program where_;
  Vector<Factor> factors_;
};

class PickBest final : public Node {
public:
  explicit PickBest(Site& site) : best_(site) {}

  Status tick(Run& run) const override {
    if (best_.write(run)) return Status::Success;
    if (!run.is_traced) return Status::Failure;
    if (best_.count(run) == 0) return run.fail("the list is empty");
    return run.fail(join({"no item of the ", digits(best_.count(run)),
                          " in the list both passed and scored above zero"}));
  }

private:
  Best best_;
};

/// A service that works out expressions, in which `dt` is the time since it last ran. It keeps that
/// clock whether or not they ask, so that a tuned expression needs no other layout.
class Evaluating : public Node {
public:
  Evaluating() {
    bytes = 8;
    fields = {{"ran", Field::Form::Number}};
  }

  void enter(Run& run) const override { run.state<double>(*this) = run.clock(); }

  void serve(Run& run) const override {
    run.last_run = &run.state<double>(*this);
    work(run);
    run.last_run = nullptr;
    enter(run);
  }

private:
  virtual void work(Run& run) const = 0;
};

class UpdateKey final : public Evaluating {
public:
  explicit UpdateKey(Site& site)
      : key_(site.key("key")), expression_(site.code(site["expression"], {&key_, false, true})) {}

private:
  void work(Run& run) const override { run.put(key_, evaluate(expression_, run)); }

  const Slot& key_;
  Program expression_;
};

class KeepBest final : public Evaluating {
public:
  explicit KeepBest(Site& site) : best_(site) {}

private:
  void work(Run& run) const override { best_.write(run); }

  Best best_;
};

}  // namespace

const Operation* find_task_or_service(Text name) {
  constexpr NodeKind kind = NodeKind::Task;
  static constexpr Operation all[] = {
      {"Finish", kind, make_operation<Finish>},
      {"Idle", kind, make_operation<Idle>},
      {"Check", kind, make_operation<Check, Status::Failure>},
      {"WaitUntil", kind, make_operation<Check, Status::Running>},
      {"Wait", kind, make_operation<Wait>},
      {"RandomWait", kind, make_operation<RandomWait>},
      {"WaitForEvent", kind, make_operation<WaitForEvent>},
      {"SendEvent", kind, make_operation<SendEvent>},
      {"EmitSignal", kind, make_operation<EmitSignal>},
      {"Log", kind, make_operation<Log>},
      {"SetKey", kind, make_operation<SetKey>},
      {"ClearKey", kind, make_operation<ClearKey>},
      {"AddItem", kind, make_operation<AddItem>},
      {"RemoveItem", kind, make_operation<RemoveItem>},
      {"PickBest", kind, make_operation<PickBest>},
      {"DynamicSubtree", kind, make_operation<DynamicSubtree>},
      {"UpdateKey", NodeKind::Service, make_operation<UpdateKey>},
      {"KeepBest", NodeKind::Service, make_operation<KeepBest>},
  };
  return find_among(all, name);
}

}  // namespace espalier::detail
