// The plain data that passes between a game and the library.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <type_traits>

#include "espalier/allocator.h"

// GCC takes an option such as `KeyType::String` to hide the type of that name.
#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"
#endif

namespace espalier {

struct Vec2 {
  double x = 0, y = 0;
};
struct Vec3 {
  double x = 0, y = 0, z = 0;
};

/// The game's own number for a thing in its world: 0 or more.
enum class Entity : std::int32_t { None = -1 };

enum class Status : std::uint8_t { Running, Success, Failure };
enum class Ending : std::uint8_t { Aborted, Success, Failure };
enum class KeyType : std::uint8_t {
  Bool,
  Int,
  Float,
  Double,
  String,
  Vec2,
  Vec3,
  Entity,
  Enum,
  List,
  Tree,
  None
};
enum class KeyRole : std::uint8_t { Key, Timestamp, Cooldown, Token };
enum class NodeKind : std::uint8_t { Composite, Task, Decorator, Condition, Service };
enum class LogLevel : std::uint8_t { Trace, Debug, Info, Warn, Error, Critical };

/// Bytes that belong to the caller.
struct Bytes {
  Bytes(const void* start, std::size_t count)
      : data(static_cast<const std::uint8_t*>(start)), size(count) {}
  template <class Container, class = std::enable_if_t<sizeof(typename Container::value_type) == 1>>
  Bytes(const Container& bytes) : Bytes(bytes.data(), bytes.size()) {}
  const std::uint8_t* data;
  std::size_t size;
};

namespace detail {

/// 32-bit FNV-1a.
constexpr std::uint32_t hash_of(Text text) {
  std::uint32_t sum = 0x811c9dc5U;
  for (const char letter : text) sum = (sum ^ static_cast<std::uint8_t>(letter)) * 0x01000193U;
  return sum;
}

}  // namespace detail

/// A key's name, whose text it does not own. A `constexpr` one is hashed by the compiler.
struct Key {
  constexpr Key(Text text = {}) : name(text), hash(detail::hash_of(text)) {}
  constexpr Key(const char* text) : Key(Text(text)) {}
  template <class A>
  Key(const std::basic_string<char, std::char_traits<char>, A>& text) : Key(Text(text)) {}
  Text name;
  std::uint32_t hash;
};

/// Any value of a key or a parameter, as a pack gives it: a vector is a list, an option is its
/// name, an entity is its number and no entity is null. Asked for what it is not, it gives zero.
class Value {
public:
  enum class Kind : std::uint8_t { Missing, Null, Bool, Number, Text, Bytes, List, Map };

  Value() = default;
  Value(std::nullptr_t) : kind_(Kind::Null) {}
  template <class T, class = std::enable_if_t<std::is_arithmetic_v<T>>>
  Value(T number)
      : kind_(std::is_same_v<T, bool> ? Kind::Bool : Kind::Number),
        number_(static_cast<double>(number)) {}
  Value(Text text) : kind_(Kind::Text), text_(text) {}
  Value(const char* text) : Value(Text(text)) {}
  Value(const String& text) : Value(Text(text)) {}
  static Value bytes(Bytes bytes);
  static Value list(std::initializer_list<Value> items = {});
  static Value map();

  Kind kind() const { return kind_; }
  bool is(Kind kind) const { return kind_ == kind; }
  bool exists() const { return kind_ != Kind::Missing; }
  bool is_true() const { return kind_ == Kind::Bool && number_ != 0; }
  double number() const { return number_; }
  /// Also gives bytes.
  Text text() const { return text_; }

  /// The items of a list, or the members of a map.
  std::size_t size() const { return items_.size(); }
  const Value* begin() const { return items_.data(); }
  const Value* end() const { return items_.data() + items_.size(); }
  const Value& at(std::size_t index) const;
  const Value& operator[](Text name) const;
  /// The name of a map's member.
  Text name_at(std::size_t index) const;

  Value& add(Value item);
  /// Adds a member that a map does not have yet, unless it is missing.
  Value& put(Text name, Value member);

  bool operator==(const Value& other) const;
  bool operator!=(const Value& other) const { return !(*this == other); }

private:
  Kind kind_ = Kind::Missing;
  double number_ = 0;
  String text_;
  Vector<Value> items_;
  Vector<String> names_;
};

/// Why something was refused. It is true if there is a problem.
struct [[nodiscard]] Problem {
  /// Such as `damaged-pack`, `newer-pack`, `no-code` or `missing-tree`.
  Text code;
  String message;
  explicit operator bool() const { return !code.empty(); }
};

/// A value, or the problem that there is in its place. It is true if there is a value.
template <class T> struct [[nodiscard]] Result {
  Result(T made) : value(std::move(made)) {}
  Result(Problem refusal) : problem(std::move(refusal)) {}
  explicit operator bool() const { return !problem; }
  T& operator*() { return value; }
  const T& operator*() const { return value; }
  T* operator->() { return &value; }
  const T* operator->() const { return &value; }
  T value{};
  Problem problem;
};

/// Where a node came from. It lasts for as long as its pack is in use.
struct NodeInfo {
  /// The path of its own file, and its id there.
  Text tree, id;
  Text type;
  /// For people. It may be empty.
  Text name;
  NodeKind kind = NodeKind::Task;
  /// The Subtree or Dynamic Subtree that called its tree.
  const NodeInfo* via = nullptr;

  /// The ids of the calls that lead to it, and then its own, joined by slashes.
  String address() const;
};

/// The names that packs, saves and traces use.
Text name_of(Ending ending);
Text name_of(KeyType type);
Text name_of(KeyRole role);
Text name_of(NodeKind kind);
Text name_of(LogLevel level);

}  // namespace espalier

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif
