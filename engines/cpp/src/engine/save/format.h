// What the writer and the reader of saves share. docs/saves.md is the specification.
#pragma once

#include "engine/world.h"

namespace espalier::detail {

/// The nodes of templates as a save names them.
class Addresses {
public:
  Text of(const Node& node);

private:
  Map<const Template*, Vector<String>> known_;
};

/// Adds a node's state to a map. A member whose bytes are zero is left out.
void write_fields(const Run& run, const Node& node, Value& saved);
/// The counterpart of that, into bytes that are zero.
void read_fields(const Run& run, const Node& node, const Data& saved);

/// The length of a timer that tuning would move, if the node has one.
inline const Number* length_of(const Node& node) {
  return node.is_service() ? &node.interval : node.duration;
}

}  // namespace espalier::detail
