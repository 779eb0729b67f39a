// An expression as it runs: instructions for a stack machine. docs/pack.md says what each does.
#pragma once

#include "expression/values.h"

namespace espalier::detail {

class Run;
struct Slot;

enum class Op : std::uint8_t {
  // These take nothing off the stack,
  Number,
  Text,
  Load,
  LoadText,
  IsSet,
  Since,
  Self,
  Item,
  Dt,
  Random,
  // these one value, but for `RoundBoth` and `If`,
  Not,
  Member,
  Locate,
  Length,
  Abs,
  RoundBoth,
  Floor,
  Count,
  KeyOf,
  If,
  // and these two.
  Mod,
  Contains,
  Visible,
  And,
  Or,
  Equal,
  Less,
  LessOrEqual,
  Greater,
  GreaterOrEqual,
  EqualText,
  EqualVector,
  Add,
  Subtract,
  Multiply,
  Divide,
  Scale,
  Min,
  Max,
  Join,
};

inline constexpr std::size_t max_stack = 1024;

struct Instruction {
  Op op = Op::Number;
  /// Which axis, or how many.
  std::uint8_t axis = 0;
  /// For `Contains`.
  KeyType item = KeyType::None;
  const Slot* key = nullptr;
  Operand constant = Operand::of(0);
};

/// An optional expression that was not given has no code.
struct Program {
  Vector<Instruction> code;
  /// The most values that it has on the stack.
  std::size_t depth = 0;
  Text source;

  bool exists() const { return !code.empty(); }
};

/// Text and lists in the answer last until a key is next written.
Operand evaluate(const Program& program, Run& run);
inline bool holds(const Program& program, Run& run) { return evaluate(program, run).is_true(); }

}  // namespace espalier::detail
