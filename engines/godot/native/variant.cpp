#include "variant.h"

#include <algorithm>
#include <climits>
#include <cstring>
#include <unordered_map>

namespace espalier::godot {
namespace {

/// A `String` or a `PackedByteArray` outside a variant.
class Unwrapped {
public:
  explicit Unwrapped(Type type) : type_(type) {}
  Unwrapped(Type type, const Variant& from) : type_(type) {
    api.get_variant_to_type_constructor(type)(get(), &from);
  }
  Unwrapped(const Unwrapped&) = delete;
  Unwrapped& operator=(const Unwrapped&) = delete;
  ~Unwrapped() { api.variant_get_ptr_destructor(type_)(get()); }

  void* get() { return memory_.data(); }

private:
  Type type_;
  std::array<std::uint64_t, 2> memory_{};
};

/// `into` must be null.
void wrap(Variant& into, Type type, const void* value) {
  api.get_variant_from_type_constructor(type)(&into, value);
}

template <class T> T unwrap(const Variant& from, Type type) {
  T value{};
  if (from.is(Type::Int) || from.is(Type::Float))
    api.get_variant_to_type_constructor(type)(&value, &from);
  return value;
}

}  // namespace

const void* name_for(const char* literal) {
  static std::unordered_map<const char*, std::uint64_t> names;
  const auto [place, is_new] = names.try_emplace(literal, 0);
  if (is_new) api.string_name_new_with_latin1_chars(&place->second, literal, 1);
  return &place->second;
}

Variant::Variant(bool flag) { wrap(*this, Type::Bool, &flag); }
Variant::Variant(double number) { wrap(*this, Type::Float, &number); }

Variant::Variant(int whole) {
  const std::int64_t wide = whole;
  wrap(*this, Type::Int, &wide);
}

Variant::Variant(Text text) {
  Unwrapped made(Type::String);
  if (!text.empty()) {
    api.string_new_with_utf8_chars_and_len2(made.get(), text.data(),
                                            static_cast<std::int64_t>(text.size()));
  }
  wrap(*this, Type::String, made.get());
}

Variant Variant::of_bytes(Bytes bytes) {
  Variant sized = make(Type::Bytes);
  if (bytes.size == 0) return sized;
  sized.call("resize", static_cast<int>(bytes.size));
  Unwrapped array(Type::Bytes, sized);
  std::memcpy(api.packed_byte_array_operator_index(array.get(), 0), bytes.data, bytes.size);
  Variant filled;
  wrap(filled, Type::Bytes, array.get());
  return filled;
}

Variant Variant::of_object(std::uint64_t id) {
  Variant found;
  if (void* object = api.object_get_instance_from_id(id))
    wrap(found, Type::Object, static_cast<const void*>(&object));
  return found;
}

int Variant::whole() const {
  const auto wide = unwrap<std::int64_t>(*this, Type::Int);
  return static_cast<int>(std::clamp<std::int64_t>(wide, INT_MIN, INT_MAX));
}

double Variant::number() const { return unwrap<double>(*this, Type::Float); }

String Variant::text() const {
  Unwrapped words(Type::String);
  api.variant_stringify(this, words.get());
  const std::int64_t size = api.string_to_utf8_chars(words.get(), nullptr, 0);
  String text(static_cast<std::size_t>(size), '\0');
  api.string_to_utf8_chars(words.get(), text.data(), size);
  return text;
}

Vector<std::uint8_t> Variant::bytes() const {
  const int count = is(Type::Bytes) ? size() : 0;
  if (count <= 0) return {};
  Unwrapped array(Type::Bytes, *this);
  const std::uint8_t* first = api.packed_byte_array_operator_index_const(array.get(), 0);
  return {first, first + count};
}

Variant Variant::at(int index) const {
  Variant item;
  std::uint8_t is_valid = 0;
  std::uint8_t is_outside = 0;
  api.variant_get_indexed(this, index, &item, &is_valid, &is_outside);
  return item;
}

Variant& Variant::add(const Variant& item) {
  call("append", item);
  return *this;
}

Variant& Variant::put(const Variant& key, const Variant& value) {
  std::uint8_t is_valid = 0;
  api.variant_set_keyed(this, &key, &value, &is_valid);
  return *this;
}

}  // namespace espalier::godot
