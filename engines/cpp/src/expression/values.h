// The types of keys, and values as the engine passes them about.
#pragma once

#include <cmath>
#include <limits>

#include "espalier/typed.h"
#include "pack/verify-data.h"

// Every runtime must round alike, so a multiply and an add are never fused. GCC has no such
// pragma, and takes -ffp-contract=off.
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif
#if defined(__FAST_MATH__) || defined(_M_FP_FAST)
#error "Espalier needs NaN and the infinities. Compile it without fast math."
#endif

namespace espalier::detail {

inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
inline constexpr double forever = std::numeric_limits<double>::infinity();
inline constexpr std::size_t max_items = 256;

constexpr bool holds_text(KeyType type) { return type == KeyType::String || type == KeyType::Tree; }
constexpr bool is_number(KeyType type) {
  return type == KeyType::Int || type == KeyType::Float || type == KeyType::Double;
}
constexpr bool is_vector(KeyType type) { return type == KeyType::Vec2 || type == KeyType::Vec3; }
constexpr bool is_place(KeyType type) { return is_vector(type) || type == KeyType::Entity; }
constexpr bool is_list(KeyType type) { return type == KeyType::List; }
constexpr bool is_typed(KeyType type) { return type != KeyType::None; }
constexpr std::size_t axes_of(KeyType type) {
  return type == KeyType::Vec3 ? 3 : type == KeyType::Vec2 ? 2 : 1;
}
/// A tree's path is held as a string is.
constexpr KeyType held_as(KeyType type) { return type == KeyType::Tree ? KeyType::String : type; }

/// A type in full.
struct Typed {
  KeyType type = KeyType::None;
  /// For a list: the type of its items.
  KeyType item = KeyType::None;
  /// For an enum, or a list of its options: a map of `name` and `options`.
  Shared<const Value> enumeration;

  static Typed plain(KeyType type) { return {type, KeyType::None, nullptr}; }
  /// Reads a map's `type`, `item` and `enum`, and holds them to each other.
  static Typed read(const Data& key);
  /// Adds those members to a map.
  void write(Value& key) const;

  Typed item_type() const { return {item, KeyType::None, enumeration}; }
  const Value& options() const { return (*enumeration)["options"]; }
  /// An option's place, or -1.
  int find_option(Text name) const;
  bool fits(const Value& value) const;
  /// As messages name it: `float`, `Alert`, `list of vec2`.
  String label() const;
};

/// Whether one key can stand for the other, byte for byte.
bool same_type(const Typed& a, const Typed& b);
/// As `same_type`, but any two numbers are alike.
bool are_alike(const Typed& a, const Typed& b);
/// Whether the game's code may take a key as this type. Text also stands for an enum's option.
bool suits(const Typed& key, Holding wanted);
/// As messages name it: `number`, `list of vec2`.
String label_of(Holding wanted);
/// The sentence for a key that does not suit.
String misuse_of(Text name, const Typed& key, Text wanted);
/// The type of a missing key that is first given this value, if any.
KeyType type_of(const Value& value);

/// Text, or the items of a list.
struct Span {
  const void* data;
  std::size_t size;
  Text text() const { return {static_cast<const char*>(data), size}; }
};

/// A value of any type, which owns nothing. Bools are 0 and 1, no entity is -1, and an option is
/// its place.
struct Operand {
  double axis[3];
  Span span;

  static Operand of(double x, double y = 0, double z = 0) { return {{x, y, z}, {nullptr, 0}}; }
  static Operand of(Text text) { return {{0, 0, 0}, {text.data(), text.size()}}; }
  static Operand zero(KeyType type) { return of(type == KeyType::Entity ? -1 : 0); }
  /// For a value that fits `type`, which is no list. `key` has the options.
  static Operand of(const Value& value, KeyType type, const Typed& key);
  /// The counterpart of that.
  Value to_value(KeyType type, const Typed& key) const;
  bool is_true() const { return axis[0] != 0; }
};

// Arithmetic as JavaScript has it.
inline double round_to_float(double number) { return static_cast<float>(number); }
inline double lesser(double a, double b) {
  return a < b || std::isnan(a) || (a == b && std::signbit(a)) ? a : b;
}
inline double greater(double a, double b) {
  return a > b || std::isnan(a) || (a == b && std::signbit(b)) ? a : b;
}
/// Drops the fraction and holds it to the range. NaN is 0.
inline std::int32_t clamp_to_int(double number) {
  if (std::isnan(number)) return 0;
  return static_cast<std::int32_t>(number < INT32_MIN   ? INT32_MIN
                                   : number > INT32_MAX ? INT32_MAX
                                                        : number);
}
/// What a key of this type reads as, once it has been given a number.
inline double converted(KeyType type, double number) {
  return type == KeyType::Float ? round_to_float(number)
         : type == KeyType::Int ? clamp_to_int(number)
                                : number;
}

}  // namespace espalier::detail
