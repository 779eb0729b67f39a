#include <algorithm>

#include "linker/args.h"

namespace espalier::detail {
namespace {

/// In the order of `Op`.
constexpr Text instruction_names[] = {
    "number",    "text",        "load", "loadText",    "isSet",    "since",
    "self",      "item",        "dt",   "random",      "not",      "member",
    "locate",    "length",      "abs",  "roundBoth",   "floor",    "count",
    "keyOf",     "if",          "mod",  "contains",    "visible",  "and",
    "or",        "equal",       "less", "lessOrEqual", "greater",  "greaterOrEqual",
    "equalText", "equalVector", "add",  "subtract",    "multiply", "divide",
    "scale",     "min",         "max",  "join"};

/// Fills in an instruction's operand. False if it takes none.
bool link_operand(Instruction& it, const Data& operand, KeySource& keys) {
  switch (it.op) {
    case Op::Number: it.constant = Operand::of(operand.any_number()); break;
    case Op::Text: it.constant = Operand::of(operand.text()); break;
    case Op::IsSet:
    case Op::Since: it.key = &keys.key_at(operand, it.op); break;
    case Op::Load:
    case Op::LoadText:
    case Op::KeyOf:
      it.key = &keys.key_at(operand, Op::Load);
      operand.must(it.op == Op::KeyOf || holds_text(it.key->type) == (it.op == Op::LoadText),
                   "a string key for loadText, and any other for load");
      it.item = held_as(it.key->item);
      break;
    case Op::Contains:
      it.item = held_as(static_cast<KeyType>(operand.known(key_type_names, "key type")));
      break;
    case Op::Member:
    case Op::Join: it.axis = static_cast<std::uint8_t>(operand.index(3)); break;
    case Op::Length:
    case Op::EqualVector:
    case Op::Visible:
      it.axis = static_cast<std::uint8_t>(operand.index(4));
      operand.must(it.axis >= 2, "2 or 3");
      break;
    default: return false;
  }
  return true;
}

/// Follows the stack through one instruction. Each value on it is known by what it holds if it is
/// a list, and is otherwise `None`. No other value may pass for a list, whose items are behind a
/// pointer. Any other mix of types only gives a wrong answer.
void follow_stack(const Instruction& it, const Data& instruction, Vector<KeyType>& stack) {
  const std::size_t takes = it.op <= Op::Random                        ? 0
                            : it.op == Op::If                          ? 3
                            : it.op > Op::If || it.op == Op::RoundBoth ? 2
                                                                       : 1;
  if (!instruction.must(stack.size() >= takes, "preceded by its operands")) return;
  const KeyType* taken = stack.data() + (stack.size() - takes);
  KeyType wanted[] = {KeyType::None, KeyType::None, KeyType::None};
  KeyType given = it.op == Op::Contains ? KeyType::None : it.item;
  if (it.op == Op::If) given = wanted[1] = wanted[2] = taken[1];
  else if (it.op == Op::Count) wanted[0] = is_typed(taken[0]) ? taken[0] : KeyType::Bool;
  else if (it.op == Op::Contains) wanted[0] = it.item;
  instruction.must(std::equal(taken, taken + takes, wanted),
                   "given a list where it takes one, and nowhere else");
  stack.resize(stack.size() - takes);
  stack.insert(stack.end(), it.op == Op::RoundBoth ? 2 : 1, given);
  instruction.must(stack.size() <= max_stack, "within the limit of 1024 values");
}

}  // namespace

Program link_code(const Data& expression, KeySource& keys, const Allowances& allowed) {
  Program program;
  program.source = expression["source"].text();
  Vector<KeyType> stack;
  for (const Data& instruction : expression["code"].list()) {
    const Vector<Data> parts = instruction.list(2);
    if (!instruction.must(!parts.empty(), "an instruction")) break;
    Instruction& it = program.code.emplace_back();
    it.op = static_cast<Op>(parts[0].known(instruction_names, "instruction"));
    const bool takes_operand = link_operand(it, parts.size() == 2 ? parts[1] : instruction, keys);
    instruction.must(takes_operand == (parts.size() == 2),
                     takes_operand ? "followed by its operand" : "alone");
    instruction.must(it.op != Op::Item || allowed.has_item, "where there is an item");
    instruction.must(it.op != Op::Random || allowed.draws, "where its value is written");
    follow_stack(it, instruction, stack);
    program.depth = std::max(program.depth, stack.size());
  }
  const KeyType wanted = allowed.target ? held_as(allowed.target->item) : KeyType::None;
  if (expression["code"].must(stack.size() == 1, "code that leaves one value")) {
    expression["code"].must(stack[0] == wanted, "code that leaves the type that is wanted");
  }
  return program;
}

}  // namespace espalier::detail
