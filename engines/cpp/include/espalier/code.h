// The game's own tasks, conditions and services. One object is made for each node of a tree, and
// serves all agents: keep what differs between them in a `Var` or on the blackboard. Where the
// library is built with exceptions, one that a node throws is a fault: a task fails, a condition
// refuses, and the step goes on.
#pragma once

#include <tuple>

#include "espalier/agent.h"

namespace espalier {

namespace detail {
class Site;
struct Edition;
}  // namespace detail

/// A node's parameters, for its constructor. To ask for one that the node lacks, or as the wrong
/// type, refuses the pack. Text and keys last for as long as the node does.
class Params {
public:
  explicit Params(detail::Site& site) : site_(site) {}

  const NodeInfo& node() const;
  /// Only an optional parameter may be missing.
  bool has(Text name) const;
  Number number(Text name);
  bool flag(Text name);
  /// Also a choice, an option, an event, a signal or a tree's path.
  Text text(Text name);
  Vec3 vector(Text name);
  Key key(Text name);
  Vector<Key> keys(Text name);
  /// As the pack has it.
  const Value& value(Text name);
  /// Any of those by its type, a `TypedKey`, a generated enum, a `Vector` or a `std::optional`. A
  /// key of another type, or an option that the enum lacks, refuses the pack too.
  template <class T> T get(Text name);

  /// Declares a number of the node's own. A task's and a service's go back to `start` on each
  /// entry, and a condition's last for the agent's life.
  Var var(Text name, double start = 0);
  /// For a condition: a key that it observes, besides those that its parameters name.
  void observe(Text key);

private:
  Key typed_key(Text name, detail::Holding wanted);
  const Value& typed_value(Text name, detail::Holding wanted);
  void refuse_stray(Text name, Text option);

  detail::Site& site_;
};

template <class T> T Params::get(Text name) {
  if constexpr (detail::is_a<T, std::optional>) {
    return has(name) ? T(get<typename T::value_type>(name)) : std::nullopt;
  } else if constexpr (std::is_same_v<T, Number>) {
    return number(name);
  } else if constexpr (std::is_same_v<T, Key>) {
    return key(name);
  } else if constexpr (detail::is_a<T, TypedKey>) {
    return T(typed_key(name, detail::held_by(static_cast<const T*>(nullptr))));
  } else if constexpr (std::is_same_v<T, Vector<Key>>) {
    return keys(name);
  } else if constexpr (std::is_same_v<T, Value>) {
    return value(name);
  } else {
    const Value& given = typed_value(name, detail::holding<T>());
    if (const Text option = detail::stray_in<T>(given); !option.empty()) refuse_stray(name, option);
    return detail::from_value<T>(given);
  }
}

/// The base of the four kinds below. Derive from one of those, and name it as the first base.
class NodeCode {
public:
  NodeCode() = default;
  NodeCode(const NodeCode&) = delete;
  NodeCode& operator=(const NodeCode&) = delete;
  virtual ~NodeCode() = default;
};

class Task : public NodeCode {
public:
  virtual void enter(Call& /*call*/) {}
  virtual Status tick(Call& call) = 0;
  /// Called once for each entry, unless a load replaces the world.
  virtual void exit(Call& /*call*/, Ending /*ending*/) {}
};

/// Names one entry of a latent task. No two are alike in one world.
struct Ticket {
  int agent = -1;
  std::uint64_t serial = 0;
};

/// A task that hands work to the game, such as a search for a path, and runs until the game calls
/// `World::finish`, which `start` itself may do. No save holds that work, so after a load the task
/// is started again.
class LatentTask : public NodeCode {
public:
  virtual void start(Call& call, Ticket ticket) = 0;
  /// Runs in the agent's first turn after `World::finish`, as the task ends. It may write keys, and
  /// tell the debugger with `call.fail` why the task failed.
  virtual void finished(Call& /*call*/, Status /*result*/) {}
  /// The task was cut short, or a load has replaced its world, before it was finished.
  virtual void cancel(Ticket /*ticket*/) {}
};

class Condition : public NodeCode {
public:
  virtual bool test(Call& call) = 0;
};

class Service : public NodeCode {
public:
  virtual void enter(Call& /*call*/) {}
  /// `elapsed` is the seconds since it last ran, or 0 on entry.
  virtual void run(Call& call, double elapsed) = 0;
  virtual void exit(Call& /*call*/, Ending /*ending*/) {}
};

/// Which class plays each of the game's node types.
class Code {
public:
  enum class Plays : std::uint8_t { Task, LatentTask, Condition, Service };

  /// Makes the objects of one type, for a game that learns its types as it runs.
  class Maker {
  public:
    explicit Maker(Plays kind) : plays(kind) {}
    Maker(const Maker&) = delete;
    Maker& operator=(const Maker&) = delete;
    virtual ~Maker() = default;
    /// Must give an object of the class that `plays` names.
    virtual Owned<NodeCode> make(Params& params) const = 0;
    const Plays plays;
  };

  /// Each node of this type is made as `T(params, extras...)`, with copies of the extras.
  template <class T, class... Extras> Code& add(Text type, Extras... extras) {
    return add_maker(type, share<MakerOf<T, Extras...>>(std::move(extras)...));
  }
  Code& add_maker(Text type, Shared<const Maker> maker);
  /// Lets a pack open although some of its types have no code. Only their trees are then refused.
  Code& allow_missing();
  /// The sentence that follows the names of such types, where code is given in another way.
  Code& advise(Text on_missing);

private:
  friend struct detail::Edition;

  template <class T, class... Extras> class MakerOf final : public Maker {
  public:
    static_assert(std::is_base_of_v<NodeCode, T>,
                  "Derive from Task, LatentTask, Condition or Service.");
    explicit MakerOf(Extras... extras)
        : Maker(std::is_base_of_v<Task, T>         ? Plays::Task
                : std::is_base_of_v<LatentTask, T> ? Plays::LatentTask
                : std::is_base_of_v<Condition, T>  ? Plays::Condition
                                                   : Plays::Service),
          extras_(std::move(extras)...) {}
    Owned<NodeCode> make(Params& params) const override {
      return std::apply([&params](const Extras&... each) { return make_owned<T>(params, each...); },
                        extras_);
    }

  private:
    std::tuple<Extras...> extras_;
  };

  Map<String, Shared<const Maker>> makers_;
  bool allows_missing_ = false;
  String advice_ = "Give each a class of that kind with Code::add.";
};

}  // namespace espalier
