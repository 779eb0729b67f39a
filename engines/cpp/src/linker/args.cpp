#include "linker/args.h"

#include "engine/world.h"

namespace espalier::detail {

Number Site::number(Text name, const Range& range) {
  const Data arg = (*this)[name];
  if (!arg.value().is(Value::Kind::Map)) {
    const double constant = arg.number();
    arg.must(constant >= range.min && constant <= range.max, "within its parameter's range");
    arg.must(!range.is_whole || constant == std::trunc(constant), "a whole number");
    return {constant, nullptr};
  }
  for (const Owned<Binding>& known : bindings) {
    if (known->name == name) return {0, known.get()};
  }
  Binding& binding = *bindings.emplace_back(make_owned<Binding>());
  binding.name = name;
  binding.key = &keys.typed(arg["key"], is_number);
  binding.min = arg["min"].number_or(-forever);
  binding.max = arg["max"].number_or(forever);
  binding.is_whole = arg["integer"].flag();
  return {0, &binding};
}

const Slot& Site::into(const Slot& list) {
  const Slot& slot = key("into");
  (*this)["into"].must(are_alike(slot, list.item_type()), "a key for its list's items");
  return slot;
}

KeyValue Site::value_for(const Slot& target) {
  const Data arg = (*this)["value"];
  if (target.fits(arg.value())) return {&arg.value(), nullptr};
  arg.must(is_number(target.type), "a value of its key's type");
  return {nullptr, &keys.typed(arg["key"], is_number)};
}

Vector<Factor> Site::factors(const Data& scores, const Allowances& allowed) {
  Vector<Factor> all;
  for (const Data& score : scores.list_or_none()) {
    Factor& factor = all.emplace_back();
    factor.expression = code(score["expression"], allowed);
    for (const Data& point : score["curve"].list_or_none()) {
      const Vector<Data> pair = point.list(2);
      if (!point.must(pair.size() == 2, "an x and a y")) break;
      point.must(factor.curve.empty() || pair[0].number() > factor.curve.back().x, "at a rising x");
      factor.curve.push_back({pair[0].number(), pair[1].number()});
    }
  }
  return all;
}

Weight Site::weight_of(const Data& child) {
  const Data weight = child["weight"];
  if (weight.value().is(Value::Kind::Map)) return {0, &keys.typed(weight["key"], is_number)};
  weight.must(weight.number_or(1) >= 0, "0 or more");
  return {weight.number_or(1), nullptr};
}

void Site::observe(const Slot& key) {
  if (!includes(reads, &key)) reads.push_back(&key);
}

const Slot& Site::key_at(const Data& number, Op use) {
  if (use == Op::IsSet) return keys.any(number);
  return use == Op::Since ? keys.at(number, KeyRole::Timestamp) : keys.typed(number);
}

}  // namespace espalier::detail
