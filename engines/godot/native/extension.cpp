// The library's entry, which registers the class `EspalierCore`.
#include "core.h"

namespace espalier::godot {
namespace {

const char* const class_name = "EspalierCore";
void* library = nullptr;

/// A call keeps its core alive, since a script may free the world in the middle of a step.
using Instance = Shared<Core>;

void* create_instance(void* /*user*/, std::uint8_t /*notifies*/) {
  void* object = api.classdb_construct_object2(name_for("RefCounted"));
  api.object_set_instance(object, name_for(class_name), new Instance(share<Core>()));
  return object;
}

void destroy_instance(void* /*user*/, void* instance) { delete static_cast<Instance*>(instance); }

void call_method(void* user, void* instance, const void* const* args, std::int64_t count,
                 void* result, CallError* error) {
  const Method& method = *static_cast<const Method*>(user);
  if (count != method.argument_count) {
    const bool is_short = count < method.argument_count;
    *error = {is_short ? CallError::too_few_arguments : CallError::too_many_arguments, 0,
              method.argument_count};
    return;
  }
  *error = {};
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the instance may be destroyed.
  const Instance core = *static_cast<Instance*>(instance);
  const Variant given = core->call(method, {args});
  api.variant_new_copy(result, &given);
}

void register_class(void* /*user*/, std::int32_t level) {
  if (level != Initialization::scene_level) return;
  ClassInfo about{};
  about.is_exposed = 1;
  about.create = create_instance;
  about.destroy = destroy_instance;
  api.classdb_register_extension_class5(library, name_for(class_name), name_for("RefCounted"),
                                        &about);

  // Zeros are an empty `String` or `StringName`.
  const std::uint64_t empty = 0;
  constexpr std::uint32_t nil_is_any = 1 << 17;
  constexpr std::uint32_t normal_with_any_arguments = 1 | 16;
  PropertyInfo any{Type::Nil, &empty, &empty, 0, &empty, nil_is_any};
  for (const Method& method : methods()) {
    MethodInfo info{};
    info.name = name_for(method.name);
    info.user = const_cast<Method*>(&method);
    info.call = call_method;
    info.flags = normal_with_any_arguments;
    info.has_result = 1;
    info.result = &any;
    api.classdb_register_extension_class_method(library, name_for(class_name), &info);
  }
}

void unregister_class(void* /*user*/, std::int32_t level) {
  if (level == Initialization::scene_level)
    api.classdb_unregister_extension_class(library, name_for(class_name));
}

}  // namespace

#ifdef _WIN32
#define ESPALIER_EXPORT __declspec(dllexport)
#else
#define ESPALIER_EXPORT __attribute__((visibility("default")))
#endif

extern "C" ESPALIER_EXPORT std::uint8_t espalier_init(FindFunction find, void* own_library,
                                                      Initialization* plan) {
  library = own_library;
  *plan = {Initialization::scene_level, nullptr, register_class, unregister_class};
  return api.find_all(find) ? 1 : 0;
}

}  // namespace espalier::godot
