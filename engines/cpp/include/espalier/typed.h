// Keys and parameters as C++ types. `espalier types --lang cpp` declares a project's with these.
#pragma once

#include <optional>

#include "espalier/value.h"

namespace espalier {

/// A key that holds a `T`: a bool, a number, `Text`, a vector, an `Entity`, a generated enum, or a
/// `Vector` of one of those. `Agent::get` gives that type, and `Agent::set` takes no other.
template <class T> struct TypedKey : Key {
  constexpr TypedKey() = default;
  constexpr explicit TypedKey(Key key) : Key(key) {}
};

namespace detail {

template <class T, template <class...> class Of> inline constexpr bool is_a = false;
template <template <class...> class Of, class... Ts>
inline constexpr bool is_a<Of<Ts...>, Of> = true;

/// A generated enum has a function `options_of`. Options go by name, since a patch may reorder
/// them.
template <class T>
inline constexpr bool has_options = std::is_enum_v<T> && !std::is_same_v<T, Entity>;

/// The type of a key that holds a `T`, and of its items. An enum's options pass as text.
struct Holding {
  KeyType type, item = KeyType::None;
};

template <class T> constexpr Holding holding() {
  if constexpr (std::is_same_v<T, bool>) return {KeyType::Bool};
  else if constexpr (std::is_arithmetic_v<T>) return {KeyType::Double};
  else if constexpr (std::is_same_v<T, Entity>) return {KeyType::Entity};
  else if constexpr (std::is_same_v<T, Vec2>) return {KeyType::Vec2};
  else if constexpr (std::is_same_v<T, Vec3>) return {KeyType::Vec3};
  else if constexpr (is_a<T, std::vector>)
    return {KeyType::List, holding<typename T::value_type>().type};
  else return {KeyType::String};
}

template <class T> constexpr Holding held_by(const TypedKey<T>* /*key*/) { return holding<T>(); }

/// One that the enum lacks reads as its first.
template <class T> T option_named(Text name) {
  constexpr auto options = options_of(T{});
  for (std::size_t i = 0; i < options.size(); i++) {
    if (options[i] == name) return static_cast<T>(i);
  }
  return T{};
}

/// Empty for a number that is no option.
template <class T> Text name_of_option(T option) {
  constexpr auto options = options_of(T{});
  const auto place = static_cast<std::size_t>(option);
  return place < options.size() ? options[place] : Text();
}

/// Whether this is the name of an option that the game's enum lacks.
template <class T> bool is_stray(Text name) {
  return !name.empty() && name_of_option(option_named<T>(name)) != name;
}

/// The first such name in a value, if any.
template <class T> Text stray_in([[maybe_unused]] const Value& value) {
  if constexpr (has_options<T>) {
    if (is_stray<T>(value.text())) return value.text();
  } else if constexpr (is_a<T, std::vector>) {
    for (const Value& item : value) {
      if (!stray_in<typename T::value_type>(item).empty()) return item.text();
    }
  }
  return {};
}

/// Holds a number to the range of a `T`, since the pack may be newer than the header.
template <class T> T number_as(double number) {
  if constexpr (std::is_same_v<T, int>) {
    if (!(number > INT32_MIN)) return number < 0 ? INT32_MIN : 0;
    return number < INT32_MAX ? static_cast<int>(number) : INT32_MAX;
  } else {
    return static_cast<T>(number);
  }
}

template <class T> T from_value(const Value& value) {
  if constexpr (std::is_arithmetic_v<T>) {
    return number_as<T>(value.number());
  } else if constexpr (std::is_same_v<T, Entity>) {
    return value.is(Value::Kind::Number) ? Entity{number_as<int>(value.number())} : Entity::None;
  } else if constexpr (has_options<T>) {
    return option_named<T>(value.text());
  } else if constexpr (std::is_same_v<T, Vec2>) {
    return {value.at(0).number(), value.at(1).number()};
  } else if constexpr (std::is_same_v<T, Vec3>) {
    return {value.at(0).number(), value.at(1).number(), value.at(2).number()};
  } else if constexpr (is_a<T, std::vector>) {
    T items;
    for (const Value& item : value) items.push_back(from_value<typename T::value_type>(item));
    return items;
  } else {
    return T(value.text());
  }
}

template <class T> Value to_value(const T& held) {
  if constexpr (std::is_same_v<T, Entity>) {
    return held == Entity::None ? Value(nullptr) : Value(static_cast<std::int32_t>(held));
  } else if constexpr (has_options<T>) {
    return name_of_option(held);
  } else if constexpr (std::is_same_v<T, Vec2>) {
    return Value::list({held.x, held.y});
  } else if constexpr (std::is_same_v<T, Vec3>) {
    return Value::list({held.x, held.y, held.z});
  } else if constexpr (is_a<T, std::vector>) {
    Value list = Value::list();
    for (const auto& item : held) list.add(to_value<typename T::value_type>(item));
    return list;
  } else {
    return held;
  }
}

}  // namespace detail
}  // namespace espalier
