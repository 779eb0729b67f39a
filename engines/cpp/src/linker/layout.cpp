// A block is a word for the node to resume at, the top node's flag, all lasting bytes, and then the
// nodes' spans. A node's span follows its parent's, and children that run in turn lie over each
// other.
#include <algorithm>

#include "linker/link.h"

namespace espalier::detail {
namespace {

constexpr std::uint32_t top_flag_at = 4;

/// Requests for bytes, each with the offset to fill in.
class Claims {
public:
  void add(std::size_t bytes, std::uint32_t& offset) {
    all_.push_back({static_cast<std::uint32_t>(bytes), &offset});
  }

  void add_waits(const Node& top) {
    for (Node* observer : top.observers) add(1, observer->wait_at);
  }

  /// Places them from `end` on, widest first so that little is padding, and gives their end.
  std::uint32_t place(std::uint32_t end) const {
    for (const std::uint32_t alignment : {8U, 4U, 1U}) {
      for (const auto& [bytes, offset] : all_) {
        if ((bytes >= 8 ? 8U : bytes >= 4 ? 4U : 1U) != alignment) continue;
        *offset = static_cast<std::uint32_t>(align_up(end, alignment));
        end = *offset + bytes;
      }
    }
    return end;
  }

private:
  struct Claim {
    std::uint32_t bytes;
    std::uint32_t* offset;
  };
  Vector<Claim> all_;
};

bool can_be_held(const Node& node) { return (node.contains & Holders) != 0; }

void claim_own(Node& node, Claims& claims) {
  claims.add(node.bytes, node.state_at);
  if (can_be_held(node)) claims.add(1, node.held_at);
  for (const Owned<Binding>& binding : node.bindings) claims.add(8, binding->at);
}

void claim_for_children(Node& node, Claims& claims) {
  for (Node* child : node.children) {
    if (node.runs != Runs::InTurn || child == node.children[0]) claims.add(1, child->flag_at);
  }
  if (node.kind != NodeKind::Composite || node.children.empty()) return;
  if (node.runs != Runs::Together) claims.add(4, node.current_at);
  for (const Node* child : node.children) {
    for (Node* observer : child->observers) {
      if (observer->aborts_lower) claims.add(1, observer->answer_at);
    }
    if (can_be_held(node)) claims.add_waits(*child);
  }
}

std::uint32_t place_node(Node& node, std::uint32_t start) {
  if (node.is_condition()) {
    node.children[0]->flag_at = node.flag_at;
    const std::uint32_t end = place_node(*node.children[0], start);
    node.held_at = node.child().held_at;
    return end;
  }
  Claims claims;
  claim_own(node, claims);
  for (Node* service : node.services) {
    claims.add(8, service->next_run_at);
    claim_own(*service, claims);
  }
  claim_for_children(node, claims);
  node.span_at = start;
  std::uint32_t end = node.span_end = claims.place(start);
  for (Node* child : node.children) {
    if (node.runs == Runs::InTurn) child->flag_at = node.child().flag_at;
    end = std::max(end, place_node(*child, node.runs == Runs::InTurn ? node.span_end : end));
  }
  return end;
}

}  // namespace

void lay_out(Template& tree) {
  if (tree.is_empty()) return;
  Node& top = *tree.nodes[0];
  Claims lasting;
  for (const Owned<Node>& node : tree.nodes) {
    if (node->is_condition()) lasting.add(node->bytes, node->state_at);
    if (node->remembers_last) lasting.add(4, node->last_at);
  }
  if (can_be_held(top)) lasting.add_waits(top);
  top.flag_at = top_flag_at;
  tree.block_bytes = place_node(top, lasting.place(top_flag_at + 1));
}

}  // namespace espalier::detail
