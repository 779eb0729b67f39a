#include "scripts.h"

#include <climits>

#include "values.h"

namespace espalier::godot {
namespace {

/// As in code.gd and task.gd. A script error makes a function return 0 or null, so neither is used.
constexpr int failure = 1, success = 2, running = 3, aborted = 3;

int number_of(Ending ending) {
  if (ending == Ending::Aborted) return aborted;
  return ending == Ending::Success ? success : failure;
}

}  // namespace

/// What the three kinds share: one node of a tree, with its parameters.
class Scripts::Played {
public:
  Played(Scripts& scripts, Params& params, const Variant& type)
      : scripts_(scripts), serial_(++scripts.serials_) {
    const Variant names = type.at(2);
    for (int i = 0, size = names.size(); i < size; i++) {
      const String name = names.at(i).text();
      if (!params.has(name)) continue;
      const Value& value = params.value(name);
      if (!value.is(Value::Kind::Map)) constants_.put(name, plain_variant(value));
      else if (type.at(3).call("has", name).is_true()) constants_.put(name, params.key(name).name);
      else bound_.emplace_back(name, params.number(name));
    }
  }

  /// Lets the scripts that run during it act through this call.
  class Visit {
  public:
    Visit(Played& node, Call& call) : node_(node), call_(call) {
      if (node.place_ < 0) node.place_ = node.scripts_.place_of(call.node());
      owner_ = {call.id(), node.place_};
      node.scripts_.calls_.emplace_back(owner_, &call);
    }
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    ~Visit() { node_.scripts_.calls_.pop_back(); }

    /// The agent's object for this node, with up-to-date parameters. It is made and entered if
    /// there is none, which after a load is so for a node that is already running.
    Variant object(bool rereads_keys = false) const {
      const auto found = node_.scripts_.entries_.find(owner_);
      if (found == node_.scripts_.entries_.end()) return enter();
      Variant object = found->second.object;
      const bool is_tuned = std::exchange(found->second.serial, node_.serial_) != node_.serial_;
      if (is_tuned || (rereads_keys && !node_.bound_.empty()))
        object.call("_take", node_.arguments(call_));
      return object;
    }

    void exit(Ending ending) const {
      auto entry = node_.scripts_.entries_.extract(owner_);
      if (entry) entry.mapped().object.call("_end", number_of(ending), true);
    }

  private:
    Variant enter() const {
      Scripts& scripts = node_.scripts_;
      Variant object = Variant::of_object(scripts.host_)
                           .call("_make_code", call_.node().type, owner_.first, owner_.second);
      if (!object.call("_take", node_.arguments(call_)).is_true()) object = {};
      scripts.entries_[owner_] = {object, node_.serial_};
      object.call("_begin");
      // That may have taken its agent out of the scene.
      return scripts.entries_.count(owner_) > 0 ? object : Variant();
    }

    Played& node_;
    Call& call_;
    Owner owner_;
  };

private:
  Variant arguments(const Call& call) const {
    if (bound_.empty()) return constants_;
    Variant all = constants_.call("duplicate");
    for (const auto& [name, number] : bound_) all.put(name, call.number(number));
    return all;
  }

  Scripts& scripts_;
  std::uint64_t serial_;
  int place_ = -1;
  Variant constants_ = Variant::dictionary();
  Vector<std::pair<Variant, Number>> bound_;
};

class Scripts::PlayedTask final : public Task {
public:
  explicit PlayedTask(Played played) : played_(std::move(played)) {}

  void enter(Call& call) override { Played::Visit(played_, call).object(); }
  void exit(Call& call, Ending ending) override { Played::Visit(played_, call).exit(ending); }

  Status tick(Call& call) override {
    const Played::Visit visit(played_, call);
    const Variant object = visit.object();
    if (object.is(Type::Nil)) return Status::Failure;
    const Variant answer = object.call("_tick", call.dt());
    switch (answer.is(Type::Int) ? answer.whole() : 0) {
      case running: return Status::Running;
      case success: return Status::Success;
      case failure: return call.fail(object.call("get", "_because").text());
      default: break;
    }
    call.fault(answer.is(Type::Object)
                   ? "Its _tick gave no Status. To await, write _run in place of _tick."
                   : "Its script gave no Status. It stopped at an error, or lacks a return.");
    return call.fail("its script went wrong");
  }

private:
  Played played_;
};

class Scripts::PlayedCondition final : public Condition {
public:
  explicit PlayedCondition(Played played) : played_(std::move(played)) {}

  bool test(Call& call) override {
    const Played::Visit visit(played_, call);
    const Variant object = visit.object(true);
    if (object.is(Type::Nil)) return false;
    const Variant answer = object.call("_test");
    if (answer.is(Type::Bool)) return answer.is_true();
    call.fault("Its _test gave neither true nor false. A condition cannot await.");
    return false;
  }

private:
  Played played_;
};

class Scripts::PlayedService final : public Service {
public:
  explicit PlayedService(Played played) : played_(std::move(played)) {}

  void enter(Call& call) override { Played::Visit(played_, call).object(); }
  void exit(Call& call, Ending ending) override { Played::Visit(played_, call).exit(ending); }
  void run(Call& call, double elapsed) override {
    const Played::Visit visit(played_, call);
    visit.object().call("_serve", elapsed);
  }

private:
  Played played_;
};

class Scripts::Maker final : public Code::Maker {
public:
  Maker(Scripts& scripts, const Variant& type)
      : Code::Maker(kind_of(type.at(1).text())), scripts_(scripts), type_(type) {}

  Owned<NodeCode> make(Params& params) const override {
    Played played(scripts_, params, type_);
    if (plays == Code::Plays::Task) return make_owned<PlayedTask>(std::move(played));
    if (plays == Code::Plays::Service) return make_owned<PlayedService>(std::move(played));
    return make_owned<PlayedCondition>(std::move(played));
  }

private:
  static Code::Plays kind_of(Text kind) {
    if (kind == name_of(NodeKind::Task)) return Code::Plays::Task;
    return kind == name_of(NodeKind::Service) ? Code::Plays::Service : Code::Plays::Condition;
  }

  Scripts& scripts_;
  Variant type_;
};

Code Scripts::code_for(const Variant& types) {
  Code code;
  code.allow_missing().advise(
      "Give each a script with that class_name, which extends EspalierTask, EspalierCondition or "
      "EspalierService.");
  for (int i = 0, size = types.size(); i < size; i++)
    code.add_maker(types.at(i).at(0).text(), share<Maker>(*this, types.at(i)));
  return code;
}

int Scripts::place_of(const NodeInfo& node) {
  String name = node.address();
  name.append("\n").append(node.tree).append("\n").append(node.type);
  const auto [place, is_new] = places_.try_emplace(name, static_cast<int>(addresses_.size()));
  if (is_new) addresses_.push_back(node.address());
  return place->second;
}

void Scripts::end_agent(int agent) {
  // A script may end other agents meanwhile, so each is looked up anew.
  for (;;) {
    const auto first = entries_.lower_bound({agent, INT_MIN});
    if (first == entries_.end() || first->first.first != agent) return;
    entries_.extract(first).mapped().object.call("_end", aborted, true);
  }
}

void Scripts::end_all() {
  for (const auto& [owner, entry] : std::exchange(entries_, {}))
    entry.object.call("_end", aborted, false);
}

}  // namespace espalier::godot
