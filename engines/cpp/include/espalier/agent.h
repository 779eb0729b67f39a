// One agent, as the game and its nodes see it.
#pragma once

#include "espalier/typed.h"

namespace espalier {

namespace detail {
class Engine;
class Run;
class Access;
struct Binding;
}  // namespace detail

class Call;
class Params;

struct KeyInfo {
  String name;
  KeyType type;
  /// Missing while the key is unset.
  Value value;
};

/// Names an agent of a world, which must outlive it. Copy it freely. Once the agent is gone, reads
/// give zero and changes do nothing.
class Agent {
public:
  Agent() = default;
  Agent(const Agent& other) : engine_(other.engine_), id_(other.id()) {}
  Agent& operator=(const Agent& other);
  ~Agent() = default;

  /// The same in a save. It finds nobody else until its slot has been reused 1,024 times.
  int id() const;
  bool exists() const;
  Entity entity() const;
  /// The seconds that it has been stepped by.
  double clock() const;
  /// The path of its tree.
  Text tree() const;

  // A key that is unset or missing reads as zero. So does one of another type, which is a fault.
  bool is_set(Key key) const;
  /// `None` for a key that is missing, and for the items of one that is no list.
  KeyType type_of(Key key) const;
  KeyType item_type_of(Key key) const;
  bool get_bool(Key key) const;
  /// For an enum, its option's place.
  double get_number(Key key) const;
  /// For an enum, its option. The text lasts until the key changes.
  Text get_text(Key key) const;
  Vec3 get_vector(Key key) const;
  Entity get_entity(Key key) const;
  /// Any type, lists included, for which it allocates. Missing while the key is unset.
  Value get(Key key) const;
  template <class T> T get(TypedKey<T> key) const;

  // These make a key that is missing. A value that does not fit is a fault, and gives false.
  template <class T, class = std::enable_if_t<std::is_arithmetic_v<T>>> bool set(Key key, T value) {
    return set_number(key, std::is_same_v<T, bool> ? KeyType::Bool : KeyType::Double,
                      static_cast<double>(value));
  }
  bool set(Key key, Text text);
  bool set(Key key, const char* text) { return set(key, Text(text)); }
  bool set(Key key, const String& text) { return set(key, Text(text)); }
  bool set(Key key, Vec2 vector);
  bool set(Key key, Vec3 vector);
  bool set(Key key, Entity entity);
  bool set(Key key, const Value& value);
  template <class T, class Given = T> bool set(TypedKey<T> key, const Given& value);
  void clear(Key key);
  void send(Text event);

  /// From the top down: composites, tasks, and their decorators and services.
  Vector<const NodeInfo*> running() const;
  /// Calls `act` as the running node at that address, for work that goes on between its turns. Key
  /// names then mean what they mean in that node's tree. False if the node is not running.
  bool act_as(Text address, void (*act)(Call& call, void* user), void* user);
  /// All of its keys, set or not, but for those that are private to a subtree.
  Vector<KeyInfo> keys() const;
  bool is_paused() const;
  double interval() const;
  /// Empty for none.
  Text squad() const;
  /// Turns `Game::on_trace` on or off. Tracing never changes a run.
  void trace(bool on = true);

  // Asked for during a step, these wait for its end.
  /// Aborts what is running. The tree starts from the top at its next turn.
  void abort();
  /// Aborts, and goes on with another tree. Keys keep their values if their types still fit.
  Problem swap(Text tree);
  /// An empty name takes it out of its squad.
  void set_squad(Text name);
  /// Nothing is aborted, and its clock stands.
  void pause(bool on = true);
  /// Gives it a turn once in so many seconds. 0 is every step.
  void set_interval(double seconds);
  void despawn();

  /// Gives it one turn at once, even if it is paused. Only between steps.
  void step(double dt);

protected:
  Agent(detail::Engine* engine, int id, detail::Run* run) : engine_(engine), run_(run), id_(id) {}
  detail::Run& run() const { return *run_; }

private:
  friend class World;
  friend class detail::Access;
  friend class detail::Run;
  bool set_number(Key key, KeyType type, double number);
  Vec3 get_axes(Key key, KeyType type) const;
  Value get_list(Key key, KeyType item) const;
  void report_stray(Key key, Text option) const;

  detail::Engine* engine_ = nullptr;
  /// Only a `Call` has one.
  detail::Run* run_ = nullptr;
  int id_ = -1;
};

template <class T> T Agent::get(TypedKey<T> key) const {
  if constexpr (std::is_same_v<T, bool>) {
    return get_bool(key);
  } else if constexpr (std::is_arithmetic_v<T>) {
    return detail::number_as<T>(get_number(key));
  } else if constexpr (std::is_same_v<T, Entity>) {
    return get_entity(key);
  } else if constexpr (std::is_same_v<T, Vec3>) {
    return get_axes(key, KeyType::Vec3);
  } else if constexpr (std::is_same_v<T, Vec2>) {
    const Vec3 axes = get_axes(key, KeyType::Vec2);
    return {axes.x, axes.y};
  } else if constexpr (detail::has_options<T>) {
    const Text option = get_text(key);
    const T known = detail::option_named<T>(option);
    if (detail::is_stray<T>(option)) report_stray(key, option);
    return known;
  } else if constexpr (detail::is_a<T, std::vector>) {
    const Value list = get_list(key, detail::holding<T>().item);
    if (const Text option = detail::stray_in<T>(list); !option.empty()) report_stray(key, option);
    return detail::from_value<T>(list);
  } else {
    return T(get_text(key));
  }
}

template <class T, class Given> bool Agent::set(TypedKey<T> key, const Given& value) {
  static_assert(std::is_convertible_v<const Given&, T> &&
                    std::is_same_v<T, bool> == std::is_same_v<Given, bool>,
                "This key holds another type.");
  const Key& plain = key;
  if constexpr (std::is_arithmetic_v<Given>) return set(plain, value);
  else if constexpr (detail::has_options<T>) return set(plain, detail::name_of_option<T>(value));
  else if constexpr (detail::is_a<T, std::vector>) return set(plain, detail::to_value<T>(value));
  else return set(plain, static_cast<T>(value));
}

/// A numeric parameter, which a designer may have bound to a key. `Call::number` gives its value,
/// and its members are the library's own.
struct Number {
  double constant = 0;
  const detail::Binding* binding = nullptr;
};

/// A number that a node keeps for each agent, and that saves hold. `Params::var` declares it, and
/// `Call::var` gives it.
class Var {
  friend class Call;
  friend class Params;
  std::size_t index_ = SIZE_MAX;
};

/// The agent that a node's code is called for, during that call. Key names mean what they mean in
/// the node's own tree. To keep the agent for later, copy it to an `Agent`.
class Call : public Agent {
public:
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call() = default;

  /// The seconds that this turn covers.
  double dt() const;
  const NodeInfo& node() const;
  /// A task or a service has a bound number as it was on entry, and a condition as it is now.
  double number(const Number& number) const {
    return number.binding ? bound(number) : number.constant;
  }
  /// One that this very node has not declared is a fault.
  double& var(Var var);
  /// From 0 up to but not including 1, from the agent's seeded generator.
  double random();
  void emit(Text signal);
  void log(Text message, LogLevel level = LogLevel::Info);
  /// Says that the node's code went wrong, to the debugger and to `Game::on_fault`.
  void fault(Text message);
  /// For a task to return: a failure, with a clause that the debugger puts after "because".
  Status fail(Text because);

private:
  friend class detail::Run;
  Call(detail::Engine* engine, detail::Run* run) : Agent(engine, -1, run) {}
  double bound(const Number& number) const;
};

}  // namespace espalier
