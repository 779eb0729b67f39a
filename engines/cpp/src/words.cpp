#include "words.h"

#include "espalier/trace.h"

namespace espalier {

String detail::join(std::initializer_list<Text> parts) {
  String whole;
  for (const Text part : parts) whole += part;
  return whole;
}

String detail::digits(std::uint64_t number) {
  return (number < 10 ? String() : digits(number / 10)) + static_cast<char>('0' + number % 10);
}

String NodeInfo::address() const {
  return via ? detail::join({via->address(), "/", id}) : String(id);
}

Text name_of(KeyType type) {
  return type == KeyType::None ? "none" : detail::key_type_names[static_cast<int>(type)];
}
Text name_of(KeyRole role) { return detail::key_role_names[static_cast<int>(role)]; }
Text name_of(NodeKind kind) { return detail::node_kind_names[static_cast<int>(kind)]; }

Text name_of(Ending ending) {
  static constexpr Text names[] = {"aborted", "success", "failure"};
  return names[static_cast<int>(ending)];
}

Text name_of(LogLevel level) {
  static constexpr Text names[] = {"trace", "debug", "info", "warn", "error", "critical"};
  return names[static_cast<int>(level)];
}

Text name_of(AbortReason reason) {
  static constexpr Text names[] = {"self", "lowerPriority", "continuous", "rule", "host"};
  return names[static_cast<int>(reason)];
}

Text name_of(TraceEvent::Kind kind) {
  static constexpr Text names[] = {"enter",  "exit", "service", "refuse", "abort", "transition",
                                   "scores", "hold", "wait",    "token",  "write", "event",
                                   "signal", "log",  "error",   "draw"};
  return names[static_cast<int>(kind)];
}

}  // namespace espalier
