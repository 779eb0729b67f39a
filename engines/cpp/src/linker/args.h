// A node's arguments, checked as they are linked. Together with build.cpp and verify-code.cpp this
// makes sure that running a pack cannot hang, or touch memory that is not the agent's own.
#pragma once

#include "linker/keys.h"

namespace espalier::detail {

/// What the place of an expression wants of it, and lets it do.
struct Allowances {
  /// What its value is written to, if that may be a list.
  const Slot* target = nullptr;
  /// Whether it has an item in hand, and whether it may draw.
  bool has_item = false, draws = false;
};

/// `key_at` gives the key that an operand names, for an instruction that wants its value
/// (`Op::Load`), its timestamp (`Op::Since`) or just any key (`Op::IsSet`).
class KeySource {
public:
  virtual const Slot& key_at(const Data& number, Op use) = 0;

protected:
  KeySource() = default;
  ~KeySource() = default;
};

Program link_code(const Data& expression, KeySource& keys, const Allowances& allowed);

struct Range {
  double min = 0, max = forever;
  bool is_whole = false;
};

struct Factor {
  Program expression;
  /// Empty where the value stands.
  Vector<Vec2> curve;
};

/// A child's weight.
struct Weight {
  double constant = 1;
  const Slot* key = nullptr;
};

/// A literal, or the number in another key.
struct KeyValue {
  const Value* literal = nullptr;
  const Slot* key = nullptr;
};

/// All that an operation's constructor can ask of its node in the pack.
class Site final : public KeySource {
public:
  Site(const Data& node, LinkedKeys& linked) : packed(node), keys(linked) {}

  Data operator[](Text name) const { return packed["args"][name]; }
  bool has(Text name) const { return (*this)[name].exists(); }
  /// Gives the same binding each time.
  Number number(Text name, const Range& range = {});
  /// The place of the choice among the options.
  std::size_t choice(Text name, std::initializer_list<Text> options) const {
    return (*this)[name].known(options, "option");
  }
  Status result() const {
    return choice("result", {"success", "failure"}) == 0 ? Status::Success : Status::Failure;
  }
  const Slot& key(Text name, bool (*accepts)(KeyType) = is_typed) {
    return keys.typed((*this)[name]["key"], accepts);
  }
  const Slot* optional_key(Text name, bool (*accepts)(KeyType)) {
    return has(name) ? &key(name, accepts) : nullptr;
  }
  /// The key `into`, which is given the items of a list.
  const Slot& into(const Slot& list);
  /// The argument `value`, for this key.
  KeyValue value_for(const Slot& target);
  Program code(const Data& expression, const Allowances& allowed = {}) {
    return link_code(expression, *this, allowed);
  }
  Program optional_code(Text name, const Allowances& allowed = {}) {
    return has(name) ? code((*this)[name], allowed) : Program();
  }
  Vector<Factor> factors(const Data& scores, const Allowances& allowed = {});
  Weight weight_of(const Data& child);
  void observe(const Slot& key);
  const Slot& key_at(const Data& number, Op use) override;

  Data packed;
  LinkedKeys& keys;
  NodeInfo info;
  const Scope* scope = nullptr;
  Vector<Data> children;

  // What the node is given, once it has been made.
  Vector<Owned<Binding>> bindings;
  Vector<const Slot*> reads;
  Vector<Variable> vars;
};

}  // namespace espalier::detail
