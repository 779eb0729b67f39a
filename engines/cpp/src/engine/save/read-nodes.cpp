#include "engine/save/read.h"

namespace espalier::detail {
namespace {

/// Reads one instance, which is in hand, and those under it.
class InstanceReader {
public:
  struct Reading {
    const Data& agent;
    const Vector<SavedInstance>& instances;
    Addresses& addresses;
    std::size_t read = 0;
  };

  InstanceReader(Run& run, Reading& reading, const SavedInstance& saved)
      : run_(run), reading_(reading), saved_(saved) {}

  void read() {
    reading_.read++;
    if (!run_.tree->is_empty()) read_running(run_.tree->top());
    if (reached_ > 0) read_observers(run_.tree->top());
    saved_.data["running"].must(reached_ == saved_.data["running"].value().size(),
                                "nodes that can run together");
    for (const Owned<Node>& node : run_.tree->nodes) {
      if (!node->remembers_last && !(node->is_condition() && node->bytes > 0)) continue;
      const Data kept = find("lasting", *node);
      if (!kept.exists()) continue;
      if (node->is_condition()) read_fields(run_, *node, kept);
      else if (kept["last"].exists())
        run_.at<std::uint32_t>(node->last_at) = child_in(kept["last"], *node) + 1;
    }
  }

private:
  static std::uint32_t child_in(const Data& number, const Node& node) {
    return static_cast<std::uint32_t>(number.index(node.children.size()));
  }

  Data find(Text list, const Node& node) const {
    return saved_.data[list].maybe(reading_.addresses.of(node));
  }

  void read_observers(const Node& top) const {
    for (const Node* node : top.observers) {
      const Data state = find("observers", *node);
      if (node->answer_at != nowhere && state.maybe("passed").flag()) run_.at(node->answer_at) = 1;
      if (node->wait_at != nowhere && state.maybe("waits").flag()) run_.at(node->wait_at) = 1;
      if (state.maybe("retest").flag() || includes(saved_.found->retests, node))
        run_.record->own_extras().retests.push_back(node);
    }
  }

  void read_running(const Node& node) {
    if (node.is_condition()) return read_running(node.child());
    const Data state = find("running", node);
    if (!state.exists()) return;
    const bool enters_again = node.is_latent || (node.operation.empty() && !state["vars"].exists());
    run_.at(node.flag_at) = enters_again ? IsRunning | EntersAgain : IsRunning;
    read_state(node, state);
    for (const Node* service : node.services) read_state(*service, find("running", *service));
    for (const Node* child : node.children) read_observers(*child);
    if (node.current_at == nowhere) {
      for (const Node* child : node.children) read_running(*child);
    } else {
      run_.current(node) = state["child"].exists() ? child_in(state["child"], node) : 0;
      read_running(node.child(run_.current(node)));
    }
    if (node.nests) read_nested(node);
  }

  void read_state(const Node& node, const Data& state) {
    reached_++;
    read_fields(run_, node, state);
    for (const Owned<Binding>& binding : node.bindings)
      run_.at<double>(binding->at) = state["bound"][binding->name].any_number();
    const Number* length = length_of(node);
    if (!length) return;
    auto& due = run_.at<double>(node.is_service() ? node.next_run_at : node.state_at);
    if (node.is_service()) due = state["next"].any_number();
    if (!length->binding && state["seconds"].exists())
      due += length->constant - state["seconds"].number();
  }

  void read_nested(const Node& caller) const {
    for (const SavedInstance& inner : reading_.instances) {
      const Template& tree = *inner.found->tree;
      if (tree.caller != &caller) continue;
      for (const Owned<Slot>& key : tree.keys) {
        const Slot* held = run_.typed(*key);
        run_.reach(*key);
        if (is_typed(key->type) && !(held && same_type(*held, *key)))
          reading_.agent.must(false, join({"with the key \"", key->name, "\""}));
      }
      run_.state<Nested>(caller) = {&tree, run_.engine.pools.take(tree.block_bytes)};
      within_nested(run_, caller,
                    [&](const Node& /*top*/) { InstanceReader(run_, reading_, inner).read(); });
      return;
    }
  }

  Run& run_;
  Reading& reading_;
  const SavedInstance& saved_;
  std::size_t reached_ = 0;
};

}  // namespace

void read_instances(Run& run, const Data& agent, const Vector<SavedInstance>& instances,
                    Addresses& addresses) {
  InstanceReader::Reading reading{agent, instances, addresses};
  InstanceReader(run, reading, instances[0]).read();
  agent["instances"].must(reading.read == instances.size(),
                          "each run by a task of the one above it");
}

}  // namespace espalier::detail
