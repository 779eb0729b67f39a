#include "expression/values.h"

#include <algorithm>

namespace espalier::detail {
namespace {

bool is_numbers(const Value& value, std::size_t count) {
  return value.is(Value::Kind::List) && value.size() == count &&
         std::all_of(value.begin(), value.end(),
                     [](const Value& it) { return it.is(Value::Kind::Number); });
}

bool fits_as(KeyType type, const Typed& key, const Value& value) {
  using Kind = Value::Kind;
  switch (type) {
    case KeyType::Bool: return value.is(Kind::Bool);
    case KeyType::Int:
    case KeyType::Float:
    case KeyType::Double: return value.is(Kind::Number);
    case KeyType::String:
    case KeyType::Tree: return value.is(Kind::Text);
    case KeyType::Vec2:
    case KeyType::Vec3: return is_numbers(value, axes_of(type));
    case KeyType::Entity:
      return value.is(Kind::Null) || (value.is(Kind::Number) && value.number() >= 0 &&
                                      clamp_to_int(value.number()) == value.number());
    case KeyType::Enum: return value.is(Kind::Text) && key.find_option(value.text()) >= 0;
    case KeyType::List:
      return value.is(Kind::List) && value.size() <= max_items &&
             std::all_of(value.begin(), value.end(),
                         [&](const Value& it) { return fits_as(key.item, key, it); });
    case KeyType::None: break;
  }
  return false;
}

}  // namespace

Typed Typed::read(const Data& key) {
  const auto type_in = [](const Data& name) {
    return static_cast<KeyType>(name.known(key_type_names, "key type"));
  };
  Typed typed = plain(type_in(key["type"]));
  if (key["item"].exists()) typed.item = type_in(key["item"]);
  key.must(is_list(typed.type) == is_typed(typed.item) && !is_list(typed.item),
           "with an item just if it is a list");
  const Data given = key["enum"];
  const bool has_options = typed.type == KeyType::Enum || typed.item == KeyType::Enum;
  key.must(has_options == given.exists(), "with an enum just if it holds options");
  if (given.exists()) {
    Value options = Value::list();
    for (const Data& option : given["options"].list()) options.add(option.text());
    given["options"].must(options.size() > 0, "at least one option");
    typed.enumeration =
        share<Value>(Value::map().put("name", given["name"].text()).put("options", options));
  }
  return key.is_sound() ? typed : plain(KeyType::Double);
}

void Typed::write(Value& key) const {
  if (is_typed(type)) key.put("type", name_of(type));
  if (is_typed(item)) key.put("item", name_of(item));
  if (enumeration) key.put("enum", *enumeration);
}

int Typed::find_option(Text name) const {
  const Value& all = options();
  for (std::size_t i = 0; i < all.size(); i++) {
    if (all.at(i).text() == name) return static_cast<int>(i);
  }
  return -1;
}

bool Typed::fits(const Value& value) const { return fits_as(type, *this, value); }

String Typed::label() const {
  if (is_list(type)) return "list of " + item_type().label();
  return String(enumeration ? (*enumeration)["name"].text() : name_of(type));
}

bool same_type(const Typed& a, const Typed& b) {
  if (held_as(a.type) != held_as(b.type) || held_as(a.item) != held_as(b.item)) return false;
  return a.enumeration == b.enumeration || *a.enumeration == *b.enumeration;
}

bool are_alike(const Typed& a, const Typed& b) {
  return same_type(a, b) || (is_number(a.type) && is_number(b.type));
}

bool suits(const Typed& key, Holding wanted) {
  const auto is_met = [](KeyType held, KeyType asked) {
    return held_as(held) == asked || (is_number(held) && is_number(asked)) ||
           (held == KeyType::Enum && asked == KeyType::String);
  };
  return is_met(key.type, wanted.type) && is_met(key.item, wanted.item);
}

String label_of(Holding wanted) {
  const KeyType type = is_list(wanted.type) ? wanted.item : wanted.type;
  return join({is_list(wanted.type) ? "list of " : "", is_number(type) ? "number" : name_of(type)});
}

String misuse_of(Text name, const Typed& key, Text wanted) {
  return join(
      {"Key \"", name, "\" is ", key.label(), ", but the game's code uses it as ", wanted, "."});
}

KeyType type_of(const Value& value) {
  for (const KeyType type :
       {KeyType::Bool, KeyType::Double, KeyType::String, KeyType::Vec2, KeyType::Vec3}) {
    if (Typed::plain(type).fits(value)) return type;
  }
  return KeyType::None;
}

Operand Operand::of(const Value& value, KeyType type, const Typed& key) {
  if (holds_text(type)) return of(value.text());
  if (type == KeyType::Enum) return of(key.find_option(value.text()));
  if (is_vector(type)) return of(value.at(0).number(), value.at(1).number(), value.at(2).number());
  return of(value.is(Value::Kind::Null) ? -1 : value.number());
}

Value Operand::to_value(KeyType type, const Typed& key) const {
  if (holds_text(type)) return span.text();
  if (type == KeyType::Enum) return key.options().at(static_cast<std::size_t>(axis[0]));
  if (type == KeyType::Bool) return is_true();
  if (type == KeyType::Vec2) return Value::list({axis[0], axis[1]});
  if (type == KeyType::Vec3) return Value::list({axis[0], axis[1], axis[2]});
  if (type == KeyType::Entity && axis[0] < 0) return nullptr;
  return axis[0];
}

}  // namespace espalier::detail
