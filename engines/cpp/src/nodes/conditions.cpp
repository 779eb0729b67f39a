#include "nodes/operations.h"

namespace espalier::detail {
namespace {

/// Blackboard and Compare Keys: a key against a literal of its type, or against another key.
class Comparison final : public Node {
public:
  Comparison(Site& site, bool has_two_keys)
      : test_(static_cast<Test>(
            site.choice("test", {"==", "!=", "<", "<=", ">", ">=", "isSet", "isUnset"}))) {
    const Text left_name = has_two_keys ? "left" : "key";
    tests_keys_alone = true;
    left_ = test_ >= Test::IsSet ? &site.keys.at(site[left_name]["key"]) : &site.key(left_name);
    tested_keys = {left_};
    if (test_ >= Test::IsSet) return;

    const KeyValue right =
        has_two_keys ? KeyValue{nullptr, &site.key("right")} : site.value_for(*left_);
    right_ = right.key;
    const bool has_order = is_number(left_->type) || left_->type == KeyType::Enum;
    site["test"].must(!is_list(left_->type) && (has_order || test_ <= Test::Unequal) &&
                          (!right_ || are_alike(*left_, *right_)),
                      "one that suits the types of its sides");
    if (right_) tested_keys.push_back(right_);
    if (right.literal) constant_ = Operand::of(*right.literal, left_->type, *left_);
    rounds_ = left_->type == KeyType::Float || (right_ && right_->type == KeyType::Float);
  }

  bool test(Run& run) const override {
    if (test_ >= Test::IsSet) return run.is_set(*left_) == (test_ == Test::IsSet);
    const Operand left = run.fetch(*left_);
    const Operand right = right_ ? run.fetch(*right_) : constant_;
    const double a = rounds_ ? round_to_float(left.axis[0]) : left.axis[0];
    const double b = rounds_ ? round_to_float(right.axis[0]) : right.axis[0];
    switch (test_) {
      case Test::Less: return a < b;
      case Test::AtMost: return a <= b;
      case Test::Greater: return a > b;
      case Test::AtLeast: return a >= b;
      default: break;
    }
    // What a type does not use is zero on both sides.
    const bool is_equal = a == b && left.axis[1] == right.axis[1] &&
                          left.axis[2] == right.axis[2] && left.span.text() == right.span.text();
    return is_equal == (test_ == Test::Equal);
  }

private:
  enum class Test : std::uint8_t { Equal, Unequal, Less, AtMost, Greater, AtLeast, IsSet, IsUnset };

  Test test_;
  bool rounds_ = false;
  const Slot* left_ = nullptr;
  const Slot* right_ = nullptr;
  Operand constant_ = Operand::of(0);
};

class ExpressionHolds final : public Node {
public:
  explicit ExpressionHolds(Site& site) : expression_(site.code(site["expression"])) {
    tests_keys_alone = true;
    for (const Instruction& it : expression_.code) {
      if (it.key) tested_keys.push_back(it.key);
      for (const Op sees_more : {Op::Since, Op::Dt, Op::Locate, Op::KeyOf, Op::Visible})
        tests_keys_alone &= it.op != sees_more;
    }
  }

  bool test(Run& run) const override { return holds(expression_, run); }

private:
  Program expression_;
};

class Cooldown final : public Node {
public:
  explicit Cooldown(Site& site) : seconds_(site.number("seconds")) {
    timer = &site.keys.at(site.packed["timer"], KeyRole::Cooldown);
  }

  bool test(Run& run) const override { return run.clock() >= due_at(run); }

  double due_at(Run& run) const override {
    return run.is_set(*timer) ? run.number(*timer) + (run.amount(seconds_) - timer_slack)
                              : -forever;
  }

private:
  Number seconds_;
};

class RandomChance final : public Node {
public:
  explicit RandomChance(Site& site) : probability_(site.number("probability", {0, 1, false})) {
    is_entry_only = true;
  }

  bool test(Run& run) const override { return run.random() < run.amount(probability_); }

private:
  Number probability_;
};

/// Its byte says that it is running, and so holds its tag.
class Token final : public Node {
public:
  explicit Token(Site& site)
      : tag_(site.keys.at(site.packed["token"], KeyRole::Token)),
        tag_name_(site["tag"].text()),
        count_(site.number("count", {0, forever, true})) {
    site.observe(tag_);
    bytes = 1;
    fields = {{"holds", Field::Form::Flag}};
  }

  bool test(Run& run) const override {
    if (run.state(*this) != 0 || other_holders(run, tag_) < run.amount(count_)) return true;
    if (!run.is_traced) return false;
    TraceEvent happening(TraceEvent::Kind::Token, this);
    happening.name = tag_name_;
    happening.value = holders_of(run, tag_);
    run.trace(happening);
    return false;
  }

  void enter(Run& run) const override {
    run.state(*this) = 1;
    change_hold(run, tag_, 1);
  }

  void exit(Run& run, Ending /*ending*/) const override {
    run.state(*this) = 0;
    change_hold(run, tag_, -1);
  }

private:
  const Slot& tag_;
  Text tag_name_;
  Number count_;
};

double dot(const Operand& a, const Operand& b) {
  return a.axis[0] * b.axis[0] + a.axis[1] * b.axis[1] + a.axis[2] * b.axis[2];
}

/// The way between two places. With no `from` it starts at the agent. Beside a vec2 there is no
/// height.
Operand offset_between(Run& run, const Slot* from, const Slot& to) {
  const Operand end = run.place(to);
  const Operand start = from ? run.place(*from) : run.locate(run.record->entity);
  const bool is_flat = to.type == KeyType::Vec2 || (from && from->type == KeyType::Vec2);
  return Operand::of(end.axis[0] - start.axis[0], end.axis[1] - start.axis[1],
                     is_flat ? 0 : end.axis[2] - start.axis[2]);
}

class IsAtLocation final : public Node {
public:
  explicit IsAtLocation(Site& site)
      : here_(site.optional_key("here", is_place)),
        there_(site.key("there", is_place)),
        radius_(site.number("radius")) {}

  bool test(Run& run) const override {
    const Operand offset = offset_between(run, here_, there_);
    return std::sqrt(dot(offset, offset)) <= run.amount(radius_);
  }

private:
  const Slot* here_;
  const Slot& there_;
  Number radius_;
};

class InCone final : public Node {
public:
  explicit InCone(Site& site)
      : origin_(site.optional_key("origin", is_place)),
        direction_(site.key("direction", is_vector)),
        target_(site.key("target", is_place)),
        half_angle_(site.number("halfAngle", {0, 180, false})) {}

  bool test(Run& run) const override {
    // The margin keeps a target on the cone's edge inside it, whichever way the cosine rounds.
    constexpr double edge = 1e-9;
    constexpr double pi = 3.141592653589793;
    const Operand offset = offset_between(run, origin_, target_);
    const Operand direction = run.fetch(direction_);
    const double cosine = std::cos(run.amount(half_angle_) * pi / 180) - edge;
    const double reach = dot(direction, direction);
    return reach > 0 && dot(offset, direction) >= cosine * std::sqrt(dot(offset, offset) * reach);
  }

private:
  const Slot* origin_;
  const Slot& direction_;
  const Slot& target_;
  Number half_angle_;
};

}  // namespace

const Operation* find_condition(Text name) {
  constexpr NodeKind kind = NodeKind::Condition;
  static constexpr Operation all[] = {
      {"Blackboard", kind, make_operation<Comparison, false>},
      {"CompareKeys", kind, make_operation<Comparison, true>},
      {"Condition", kind, make_operation<ExpressionHolds>},
      {"Cooldown", kind, make_operation<Cooldown>},
      {"RandomChance", kind, make_operation<RandomChance>},
      {"Token", kind, make_operation<Token>},
      {"IsAtLocation", kind, make_operation<IsAtLocation>},
      {"InCone", kind, make_operation<InCone>},
  };
  return find_among(all, name);
}

}  // namespace espalier::detail
