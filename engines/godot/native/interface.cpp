#include "interface.h"

#include <type_traits>

namespace espalier::godot {

bool Interface::find_all(FindFunction find) {
  bool has_all = true;
  const auto take = [&](auto& function, const char* name) {
    function = reinterpret_cast<std::remove_reference_t<decltype(function)>>(find(name));
    has_all = has_all && function;
  };
#define TAKE(name) take(name, #name)
  TAKE(variant_new_copy);
  TAKE(variant_destroy);
  TAKE(variant_construct);
  TAKE(variant_call);
  TAKE(variant_get_type);
  TAKE(variant_booleanize);
  TAKE(variant_stringify);
  TAKE(variant_get_indexed);
  TAKE(variant_set_keyed);
  TAKE(variant_get_object_instance_id);
  TAKE(get_variant_from_type_constructor);
  TAKE(get_variant_to_type_constructor);
  TAKE(variant_get_ptr_destructor);
  TAKE(string_new_with_utf8_chars_and_len2);
  TAKE(string_to_utf8_chars);
  TAKE(string_name_new_with_latin1_chars);
  TAKE(packed_byte_array_operator_index);
  TAKE(packed_byte_array_operator_index_const);
  TAKE(object_get_instance_from_id);
  TAKE(object_set_instance);
  TAKE(classdb_construct_object2);
  TAKE(classdb_register_extension_class5);
  TAKE(classdb_register_extension_class_method);
  TAKE(classdb_unregister_extension_class);
#undef TAKE
  return has_all;
}

}  // namespace espalier::godot
