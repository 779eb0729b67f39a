// The part of Godot's C interface for extensions that this one uses, as of Godot 4.5. The names are
// ours, and the layouts are those of `godot --dump-gdextension-interface`.
#pragma once

#include <cstdint>

namespace espalier::godot {

/// The types of `Variant` that are told apart here.
enum class Type : std::int32_t {
  Nil = 0,
  Bool = 1,
  Int = 2,
  Float = 3,
  String = 4,
  Vector2 = 5,
  Vector2i = 6,
  Vector3 = 9,
  Vector3i = 10,
  StringName = 21,
  Object = 24,
  Dictionary = 27,
  /// The packed arrays follow it.
  Array = 28,
  Bytes = 29,
};

struct CallError {
  static constexpr std::int32_t too_many_arguments = 3, too_few_arguments = 4;
  std::int32_t error = 0, argument = 0, expected = 0;
};

struct PropertyInfo {
  Type type;
  const void* name;
  const void* class_name;
  std::uint32_t hint;
  const void* hint_text;
  std::uint32_t usage;
};

struct MethodInfo {
  const void* name;
  void* user;
  void (*call)(void* user, void* instance, const void* const* args, std::int64_t count,
               void* result, CallError* error);
  void* typed_call;
  std::uint32_t flags;
  std::uint8_t has_result;
  PropertyInfo* result;
  std::int32_t result_metadata;
  std::uint32_t argument_count;
  void* arguments;
  void* argument_metadata;
  std::uint32_t default_count;
  void* defaults;
};

struct ClassInfo {
  std::uint8_t is_virtual, is_abstract, is_exposed, is_runtime;
  /// An icon, and the hooks for properties, notifications, text and references.
  void* unused_before[12];
  void* (*create)(void* user, std::uint8_t notifies);
  void (*destroy)(void* user, void* instance);
  /// The hooks for reloading and for virtual methods, and the class's user data.
  void* unused_after[5];
};

struct Initialization {
  static constexpr std::int32_t scene_level = 2;
  std::int32_t first_level;
  void* user;
  void (*begin)(void* user, std::int32_t level);
  void (*end)(void* user, std::int32_t level);
};

using AnyFunction = void (*)();
using FindFunction = AnyFunction (*)(const char* name);

/// Each member has the name under which Godot hands it out.
struct Interface {
  using Convert = void (*)(void* to, const void* from);
  using Destroy = void (*)(void* value);

  /// False if this Godot lacks one.
  bool find_all(FindFunction find);

  void (*variant_new_copy)(void* to, const void* from);
  void (*variant_destroy)(void* self);
  void (*variant_construct)(Type type, void* to, const void* const* args, std::int32_t count,
                            CallError* error);
  void (*variant_call)(const void* self, const void* method, const void* const* args,
                       std::int64_t count, void* result, CallError* error);
  Type (*variant_get_type)(const void* self);
  std::uint8_t (*variant_booleanize)(const void* self);
  void (*variant_stringify)(const void* self, void* text);
  void (*variant_get_indexed)(const void* self, std::int64_t index, void* result,
                              std::uint8_t* is_valid, std::uint8_t* is_outside);
  void (*variant_set_keyed)(void* self, const void* key, const void* value, std::uint8_t* is_valid);
  std::uint64_t (*variant_get_object_instance_id)(const void* self);
  Convert (*get_variant_from_type_constructor)(Type type);
  Convert (*get_variant_to_type_constructor)(Type type);
  Destroy (*variant_get_ptr_destructor)(Type type);
  std::int64_t (*string_new_with_utf8_chars_and_len2)(void* to, const char* text,
                                                      std::int64_t size);
  std::int64_t (*string_to_utf8_chars)(const void* self, char* to, std::int64_t room);
  void (*string_name_new_with_latin1_chars)(void* to, const char* text, std::uint8_t is_static);
  std::uint8_t* (*packed_byte_array_operator_index)(void* self, std::int64_t index);
  const std::uint8_t* (*packed_byte_array_operator_index_const)(const void* self,
                                                                std::int64_t index);
  void* (*object_get_instance_from_id)(std::uint64_t id);
  void (*object_set_instance)(void* object, const void* class_name, void* instance);
  void* (*classdb_construct_object2)(const void* class_name);
  void (*classdb_register_extension_class5)(void* library, const void* name, const void* parent,
                                            const ClassInfo* info);
  void (*classdb_register_extension_class_method)(void* library, const void* class_name,
                                                  const MethodInfo* info);
  void (*classdb_unregister_extension_class)(void* library, const void* name);
};

inline Interface api;

}  // namespace espalier::godot
