// A step may skip continuous conditions and Priorities whose tests read keys alone. A change to one
// of those keys then has the next step start at the top.
#include "linker/link.h"

namespace espalier::detail {
namespace {

void mark_polled(const Node& condition) {
  for (const Slot* key : condition.tested_keys) const_cast<Slot*>(key)->polled = true;
}

}  // namespace

bool let_settle(Node& node) {
  std::size_t count = node.children.size();
  if (node.continuous && node.tests_keys_alone) {
    node.may_settle = true;
    mark_polled(node);
  } else if (node.polls_children) {
    node.may_settle = true;
    // A child that cannot refuse steadily is tried on every step in which a later one runs.
    std::size_t last = 0;
    for (; last + 1 < count && node.child(last).tests_keys_alone; last++) {
      for (Node* it = node.children[last]; it->tests_keys_alone; it = it->children[0]) {
        it->refuses_steadily = true;
        mark_polled(*it);
      }
    }
    count = last + 1;
  } else if (!node.is_passive) {
    return false;
  }
  bool any = node.may_settle;
  for (std::size_t i = 0; i < count; i++) any |= let_settle(*node.children[i]);
  return any;
}

}  // namespace espalier::detail
