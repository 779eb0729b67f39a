#include "engine/world.h"
#include "linker/link.h"
#include "nodes/operations.h"

namespace espalier::detail {
namespace {

constexpr std::size_t max_levels = 256, max_nodes = 100000;

/// Marks keys while their template is still being linked.
void mark_observed(const Slot& key) { const_cast<Slot&>(key).observed = true; }

class Builder {
public:
  Builder(Template& tree, LinkedKeys& keys) : tree_(tree), keys_(keys), depth_above_(tree.depth) {}

  void add_call(const Data& call) {
    const std::size_t outer = scope_number(call);
    levels_.push_back(levels_[outer] + 1);
    call.must(levels_.back() <= max_levels + 1, "within the limit of 256 levels");
    Owned<Scope> scope = make_owned<Scope>();
    scope->tree = call["tree"].text();
    scope->via =
        tree_.calls.emplace_back(make_owned<NodeInfo>(info_of(call, NodeKind::Task))).get();
    scope->outer = tree_.scopes[outer].get();
    for (const Data& alias : call["keys"].list())
      scope->aliases[alias["name"].text()] = &keys_.at(alias["key"]);
    tree_.scopes.push_back(std::move(scope));
  }

  /// Gives the top of the branch's stack.
  Node& add_branch(const Data& branch, std::size_t level, std::size_t depth, const Node* composite,
                   std::uint32_t number) {
    branch.must(level <= max_levels, "within the limit of 256 levels");
    const Vector<Data> children = branch["children"].list_or_none();
    Vector<Node*> chain;
    for (const Data& decorator : branch["decorators"].list_or_none())
      chain.push_back(&add_node(decorator, Standing::Stack));
    Node& base = add_node(branch, Standing::Base, children);
    base.composite = composite && composite->remembers_last ? composite : nullptr;
    base.number = number;
    chain.push_back(&base);
    depth += chain.size();
    tree_.depth = std::max(tree_.depth, depth_above_ + depth);

    for (const Data& service : branch["services"].list_or_none()) {
      base.services.emplace_back(&add_node(service, Standing::Service))->parent = &base;
      base.contains |= Services;
    }
    for (std::uint32_t i = 0; i < children.size(); i++) {
      base.children.push_back(&add_branch(children[i], level + 1, depth, &base, i));
      if (base.children.back()->observers.empty()) continue;
      base.observed_children.push_back(i);
      base.contains |= Observers;
    }
    join_chain(chain);
    return *chain[0];
  }

  Map<Text, NodeKind> lacking;

private:
  enum class Standing : std::uint8_t { Stack, Base, Service };

  static void join_chain(const Vector<Node*>& chain) {
    Node& top = *chain[0];
    std::size_t conditions_end = 0;
    for (std::size_t i = 0; i + 1 < chain.size(); i++) {
      Node* node = chain[i];
      node->children = {chain[i + 1]};
      if (node->timer) chain.back()->timers.push_back(node->timer);
      if (node->is_condition()) conditions_end = i + 1;
      if (node->is_observer()) top.observers.push_back(node);
    }
    top.stack.assign(chain.data(), chain.data() + conditions_end);
    for (std::size_t i = chain.size(); i-- > 0;) {
      for (Node* child : chain[i]->children) {
        child->parent = chain[i];
        chain[i]->contains |= child->contains;
      }
    }
  }

  std::size_t scope_number(const Data& origin) const {
    const std::size_t number =
        origin["call"].exists() ? origin["call"].index(tree_.scopes.size() - 1) + 1 : 0;
    return origin.is_sound() ? number : 0;
  }

  NodeInfo info_of(const Data& origin, NodeKind kind) const {
    const Scope& scope = *tree_.scopes[scope_number(origin)];
    return {
        scope.tree, origin["id"].text(), origin["type"].text(), origin["name"].text_or(""), kind,
        scope.via};
  }

  Node& add_node(const Data& packed, Standing standing, const Vector<Data>& children = {}) {
    packed.must(tree_.nodes.size() < max_nodes, "within the limit of 100000 nodes");
    const auto kind = static_cast<NodeKind>(packed["kind"].known(node_kind_names, "kind of node"));
    Site site(packed, keys_);
    site.info = info_of(packed, kind);
    site.scope = tree_.scopes[scope_number(packed)].get();
    site.children = children;
    for (const Data& key : packed["reads"].list_or_none()) site.observe(keys_.at(key));

    Owned<Node> made = make_node(site, standing);
    Node& node = *made;
    static_cast<NodeInfo&>(node) = site.info;
    node.owner = &tree_;
    node.scope = site.scope;
    node.operation = packed["op"].text_or("");
    node.index = static_cast<std::uint32_t>(tree_.nodes.size());
    if (node.is_condition()) set_up_condition(node, site);
    if (node.is_service()) {
      node.interval = site.number("interval");
      node.deviation = site.number("deviation");
    }
    node.bindings = std::move(site.bindings);
    node.vars = std::move(site.vars);
    tree_.nodes.push_back(std::move(made));
    return node;
  }

  /// A plain `Node` fails. It also stands in for one that cannot be made, in a tree that will be
  /// refused.
  Owned<Node> make_node(Site& site, Standing standing) {
    const Data& packed = site.packed;
    const NodeKind kind = site.info.kind;
    const bool is_fail = packed["op"].text_or("") == "Fail" && standing == Standing::Base;
    const Standing fitting =
        kind == NodeKind::Service ? Standing::Service
        : kind == NodeKind::Condition || (kind == NodeKind::Decorator && !is_fail) ? Standing::Stack
                                                                                   : Standing::Base;
    packed["kind"].must(standing == fitting, "a kind that can stand there");
    packed.must(site.children.empty() || (kind == NodeKind::Composite && !is_fail),
                "a composite, since it has children");
    if (is_fail || !packed.is_sound()) return make_owned<Node>();
    if (!packed["op"].exists()) return make_supplied(site);

    const Operation* operation = find_operation(packed["op"].text());
    if (!operation) packed["op"].lack("operation");
    else packed["kind"].must(kind == operation->kind, name_of(operation->kind));
    if (!operation || !packed.is_sound() || (kind == NodeKind::Composite && site.children.empty()))
      return make_owned<Node>();
    return operation->make(site);
  }

  Owned<Node> make_supplied(Site& site) {
    const Edition& edition = *tree_.edition;
    const auto found = edition.types.find(site.info.type);
    if (!site.packed["type"].must(found != edition.types.end(), "among the pack's types"))
      return make_owned<Node>();
    const Data type(site.packed.verdict(), *found->second);
    site.packed["kind"].must(type["kind"].text() == name_of(site.info.kind), type["kind"].text());
    // A save holds every bound number, whether or not the game's code asks for it.
    for (const Data& param : type["params"].list()) {
      const Text name = param["name"].text();
      if (param["type"].text() == "number" && site.has(name))
        site.number(name, {-forever, forever, false});
    }
    const Code::Maker* maker = edition.maker_of(site.info.type, site.info.kind);
    if (!maker) lacking.emplace(site.info.type, site.info.kind);
    return maker && type.is_sound() ? make_game_node(site, *maker) : make_owned<Node>();
  }

  static void set_up_condition(Node& node, Site& site) {
    const std::size_t aborts =
        site.has("aborts") ? site.choice("aborts", {"none", "self", "lowerPriority", "both"}) : 0;
    node.aborts_self = (aborts & 1) != 0;
    node.aborts_lower = (aborts & 2) != 0;
    node.invert = site["invert"].flag();
    node.continuous = site["continuous"].flag();
    node.retrigger = site["retrigger"].flag();
    node.is_passive = !node.continuous;
    node.test_hash = site.packed["test"].text_or("");
    node.reads = site.reads;
    if (!node.is_observer()) return;
    for (const Slot* key : node.reads) mark_observed(*key);
    if (node.timer) mark_observed(*node.timer);
  }

  Template& tree_;
  LinkedKeys& keys_;
  std::size_t depth_above_;
  /// By scope: how many calls deep it is.
  Vector<std::size_t> levels_{0};
};

}  // namespace

Map<Text, NodeKind> build_nodes(const Data& packed, Template& tree, LinkedKeys& keys) {
  Builder builder(tree, keys);
  for (const Data& call : packed["calls"].list()) builder.add_call(call);
  if (packed["root"].exists()) builder.add_branch(packed["root"], 1, 0, nullptr, 0);
  return std::move(builder.lacking);
}

}  // namespace espalier::detail
