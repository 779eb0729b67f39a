// Godot's `Variant`, as a C++ value.
#pragma once

#include <array>

#include "espalier/value.h"
#include "interface.h"

namespace espalier::godot {

/// The `StringName` of a literal, made once. Like all here, it is for Godot's main thread.
const void* name_for(const char* literal);

/// Asked for what it is not, it gives zero.
class Variant {
public:
  Variant() = default;
  Variant(const Variant& other) { api.variant_new_copy(this, &other); }
  Variant(Variant&& other) noexcept : memory_(std::exchange(other.memory_, {})) {}
  Variant& operator=(Variant other) noexcept {
    memory_.swap(other.memory_);
    return *this;
  }
  ~Variant() { api.variant_destroy(this); }

  Variant(bool flag);
  Variant(int whole);
  Variant(double number);
  Variant(Text text);
  Variant(const char* text) : Variant(Text(text)) {}
  Variant(const String& text) : Variant(Text(text)) {}
  /// As that type's constructor in GDScript.
  template <class... Args> static Variant make(Type type, const Args&... args) {
    const std::array<Variant, sizeof...(Args)> given{Variant(args)...};
    Variant made;
    CallError error;
    api.variant_construct(type, &made, addresses(given).data(), sizeof...(Args), &error);
    return made;
  }
  static Variant array() { return make(Type::Array); }
  static Variant dictionary() { return make(Type::Dictionary); }
  static Variant of_bytes(Bytes bytes);
  /// Null for an object that has been freed.
  static Variant of_object(std::uint64_t id);

  Type type() const { return api.variant_get_type(this); }
  bool is(Type wanted) const { return type() == wanted; }
  bool is_true() const { return api.variant_booleanize(this) != 0; }
  int whole() const;
  double number() const;
  /// Any value, as `str` words it.
  String text() const;
  Vector<std::uint8_t> bytes() const;
  std::uint64_t object_id() const { return api.variant_get_object_instance_id(this); }

  int size() const { return call("size").whole(); }
  /// An item of an array, or an axis of a vector.
  Variant at(int index) const;
  Variant& add(const Variant& item);
  Variant& put(const Variant& key, const Variant& value);

  /// Null if it has no such method.
  template <class... Args> Variant call(const char* method, const Args&... args) const {
    const std::array<Variant, sizeof...(Args)> given{Variant(args)...};
    Variant result;
    CallError error;
    api.variant_call(this, name_for(method), addresses(given).data(), sizeof...(Args), &result,
                     &error);
    return result;
  }

private:
  template <std::size_t Count>
  static std::array<const void*, Count> addresses(const std::array<Variant, Count>& all) {
    std::array<const void*, Count> each{};
    for (std::size_t i = 0; i != Count; i++) each[i] = &all[i];
    return each;
  }

  /// Zeros are null. A Godot that is built for doubles uses all 40 bytes, and the usual one 24.
  std::array<std::uint64_t, 5> memory_{};
};

}  // namespace espalier::godot
