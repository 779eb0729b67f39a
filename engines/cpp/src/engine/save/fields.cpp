#include "engine/save/format.h"

namespace espalier::detail {
namespace {

using Form = Field::Form;

std::size_t size_of(Form form) {
  return form == Form::Number ? 8 : form == Form::Count || form == Form::Child ? 4 : 1;
}

Value field_value(Form form, std::uint8_t* at) {
  switch (form) {
    case Form::Number: return view<double>(at);
    case Form::Count: return view<std::uint32_t>(at);
    case Form::Child: return view<std::uint32_t>(at) - 1.0;
    case Form::Flag: return *at != 0;
    case Form::Result: break;
  }
  return *at == 0 ? Value(nullptr) : Value(name_of(static_cast<Ending>(*at)));
}

void read_field(Form form, std::uint8_t* at, const Node& node, const Data& saved) {
  switch (form) {
    case Form::Number: view<double>(at) = saved.any_number(); return;
    case Form::Count:
      view<std::uint32_t>(at) = static_cast<std::uint32_t>(saved.whole(std::uint64_t{1} << 31));
      return;
    case Form::Child:
      view<std::uint32_t>(at) = static_cast<std::uint32_t>(saved.index(node.children.size()) + 1);
      return;
    case Form::Flag: *at = saved.boolean() ? 1 : 0; return;
    case Form::Result: break;
  }
  if (saved.value().is(Value::Kind::Null)) return;
  saved.must(saved.text() == "success" || saved.text() == "failure", "success, failure or null");
  view<Status>(at) = saved.text() == "success" ? Status::Success : Status::Failure;
}

}  // namespace

Text Addresses::of(const Node& node) {
  Vector<String>& all = known_[node.owner];
  if (all.empty()) {
    Map<String, bool> taken;
    for (const Owned<Node>& each : node.owner->nodes) {
      String& address = all.emplace_back(each->address());
      // An id may have a slash in it, and so spell the address of a node in a subtree.
      while (!taken.emplace(address, true).second) address += '\'';
    }
  }
  return all[node.index];
}

void write_fields(const Run& run, const Node& node, Value& saved) {
  std::uint8_t* at = run.block + node.state_at;
  Value vars = Value::map();
  for (const Variable& var : node.vars) {
    vars.put(var.name, view<double>(at));
    at += 8;
  }
  // A condition's numbers are followed by a byte that says that they have had their starting
  // values.
  if (node.operation.empty() && (!node.is_condition() || (vars.size() > 0 && *at != 0)))
    saved.put("vars", std::move(vars));
  for (const Field& field : node.fields) {
    std::uint8_t* start = at;
    Value items = Value::list();
    for (std::size_t i = 0; i < (field.is_per_child ? node.children.size() : 1);
         i++, at += size_of(field.form))
      items.add(field_value(field.form, at));
    if (std::any_of(start, at, [](std::uint8_t byte) { return byte != 0; }))
      saved.put(field.name, field.is_per_child ? items : items.at(0));
  }
}

void read_fields(const Run& run, const Node& node, const Data& saved) {
  std::uint8_t* at = run.block + node.state_at;
  for (const Variable& var : node.vars) {
    // The game's code may have gained a number since.
    const Data value = saved["vars"].maybe(var.name);
    view<double>(at) = value.exists() ? value.any_number() : var.start;
    at += 8;
  }
  if (node.is_condition() && !node.vars.empty()) *at = 1;
  for (const Field& field : node.fields) {
    const std::size_t count = field.is_per_child ? node.children.size() : 1;
    const Data value = saved[field.name];
    if (value.exists()) {
      const Vector<Data> items = field.is_per_child ? value.list(count) : Vector<Data>{value};
      for (std::size_t i = 0; i < items.size(); i++)
        read_field(field.form, at + i * size_of(field.form), node, items[i]);
    }
    at += count * size_of(field.form);
  }
}

}  // namespace espalier::detail
