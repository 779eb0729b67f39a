// The names of the enums' members, and the making of messages.
#pragma once

#include "espalier/value.h"

namespace espalier::detail {

inline constexpr Text key_type_names[] = {"bool", "int",    "float", "double", "string", "vec2",
                                          "vec3", "entity", "enum",  "list",   "tree"};
inline constexpr Text key_role_names[] = {"key", "timestamp", "cooldown", "token"};
inline constexpr Text node_kind_names[] = {"composite", "task", "decorator", "condition",
                                           "service"};

String join(std::initializer_list<Text> parts);
String digits(std::uint64_t number);

}  // namespace espalier::detail
