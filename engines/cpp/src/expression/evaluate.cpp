#include "engine/world.h"

namespace espalier::detail {
namespace {

Operand truth(bool is_so) { return Operand::of(is_so ? 1 : 0); }

Operand pushed(const Instruction& it, Run& run) {
  switch (it.op) {
    case Op::Load:
    case Op::LoadText: return run.fetch(*it.key);
    case Op::IsSet: return truth(run.is_set(*it.key));
    case Op::Since:
      return Operand::of(run.is_set(*it.key) ? run.clock() - run.number(*it.key) : not_a_number);
    case Op::Self: return Operand::of(run.record->entity);
    case Op::Item: return *run.item;
    case Op::Dt: return Operand::of(run.elapsed());
    case Op::Random: return Operand::of(run.random());
    default: return it.constant;
  }
}

Operand changed_by(const Instruction& it, const Operand& b, Run& run) {
  const double x = b.axis[0];
  switch (it.op) {
    case Op::Not: return truth(x == 0);
    case Op::Member: return Operand::of(b.axis[it.axis]);
    case Op::Locate: return run.locate(clamp_to_int(x));
    case Op::Abs: return Operand::of(std::fabs(x));
    case Op::Floor: return Operand::of(std::floor(x));
    case Op::Count: return Operand::of(static_cast<double>(b.span.size));
    case Op::KeyOf: return fetch_key_of(run.engine, clamp_to_int(x), *it.key);
    default: break;
  }
  const double z = it.axis == 3 ? b.axis[2] : 0;
  return Operand::of(std::sqrt(x * x + b.axis[1] * b.axis[1] + z * z));
}

bool sees(Run& run, const Operand& a, const Operand& b, bool has_height) {
  // An entity that is gone has no position.
  if (std::isnan(a.axis[0] + b.axis[0])) return false;
  const Vec3 from{a.axis[0], a.axis[1], has_height ? a.axis[2] : 0};
  const Vec3 to{b.axis[0], b.axis[1], has_height ? b.axis[2] : 0};
  bool is_clear = false;
  run.guard([&] { is_clear = run.engine.game.visible(from, to); }, "Game::visible");
  return is_clear;
}

Operand combined(const Instruction& it, const Operand& left, const Operand& right, Run& run) {
  const double* a = left.axis;
  const double* b = right.axis;
  switch (it.op) {
    case Op::Mod: return Operand::of(a[0] - b[0] * std::floor(a[0] / b[0]));
    case Op::Contains: return truth(find_item(it.item, left.span, right) >= 0);
    case Op::Visible: return truth(sees(run, left, right, it.axis == 3));
    case Op::And: return truth(a[0] != 0 && b[0] != 0);
    case Op::Or: return truth(a[0] != 0 || b[0] != 0);
    case Op::Equal: return truth(a[0] == b[0]);
    case Op::Less: return truth(a[0] < b[0]);
    case Op::LessOrEqual: return truth(a[0] <= b[0]);
    case Op::Greater: return truth(a[0] > b[0]);
    case Op::GreaterOrEqual: return truth(a[0] >= b[0]);
    case Op::EqualText: return truth(left.span.text() == right.span.text());
    case Op::EqualVector:
      return truth(a[0] == b[0] && a[1] == b[1] && (it.axis == 2 || a[2] == b[2]));
    case Op::Add: return Operand::of(a[0] + b[0], a[1] + b[1], a[2] + b[2]);
    case Op::Subtract: return Operand::of(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
    case Op::Multiply: return Operand::of(a[0] * b[0], a[1] * b[0], a[2] * b[0]);
    case Op::Divide: return Operand::of(a[0] / b[0], a[1] / b[0], a[2] / b[0]);
    case Op::Scale: return Operand::of(a[0] * b[0], a[0] * b[1], a[0] * b[2]);
    case Op::Min: return Operand::of(lesser(a[0], b[0]));
    case Op::Max: return Operand::of(greater(a[0], b[0]));
    default: break;
  }
  Operand joined = left;
  joined.axis[it.axis] = b[0];
  return joined;
}

/// The linker has followed the stack through this code, so nothing here needs a check.
// NOLINTBEGIN(clang-analyzer-core.*)
Operand evaluate_on(Operand* stack, const Program& program, Run& run) {
  Operand* end = stack;
  for (const Instruction& it : program.code) {
    if (it.op <= Op::Random) {
      *end++ = pushed(it, run);
    } else if (it.op > Op::If) {
      end--;
      end[-1] = combined(it, end[-1], *end, run);
    } else if (it.op == Op::If) {
      end -= 2;
      end[-1] = end[-1].is_true() ? end[0] : end[1];
    } else if (it.op == Op::RoundBoth) {
      for (Operand* each : {end - 2, end - 1}) each->axis[0] = round_to_float(each->axis[0]);
    } else {
      end[-1] = changed_by(it, end[-1], run);
    }
  }
  return end[-1];
}
// NOLINTEND(clang-analyzer-core.*)

}  // namespace

Operand evaluate(const Program& program, Run& run) {
  constexpr std::size_t usual_depth = 16;
  if (program.depth <= usual_depth) {
    Operand stack[usual_depth];
    return evaluate_on(stack, program, run);
  }
  const std::size_t bytes = program.depth * sizeof(Operand);
  std::uint8_t* stack = run.engine.pools.take(bytes);
  const Operand answer = evaluate_on(&view<Operand>(stack), program, run);
  run.engine.pools.give(stack, bytes);
  return answer;
}

}  // namespace espalier::detail
