#include "linker/link.h"

#include "engine/world.h"

namespace espalier {
namespace detail {
namespace {

/// Bounds the engine's recursion over a tree and the dynamic subtrees under it together.
constexpr std::size_t max_total_depth = 2048;
constexpr std::size_t max_dynamic_depth = 16;

Problem no_code(const Map<Text, NodeKind>& lacking, Text advice) {
  String names;
  for (const auto& [type, kind] : lacking)
    names += join({names.empty() ? "" : ", ", "the ", name_of(kind), " \"", type, "\""});
  return {"no-code", join({"The game has no code for ", names, ". ", advice})};
}

Problem pack_problem(const Verdict& verdict) {
  if (verdict.blames_code) return {"node-code", verdict.fault};
  if (verdict.is_newer)
    return {"newer-pack", join({"The pack is too new. ", verdict.fault,
                                " Update the runtime to the Espalier that baked it."})};
  return {"damaged-pack", join({"The pack is damaged. ", verdict.fault,
                                " Bake it again, and treat it as binary."})};
}

Problem cannot_run_here(Text path, Text why) {
  return {"cannot-run", join({path, " cannot run here. ", why})};
}

void link_presets(const Data& packed, Template& tree, LinkedKeys& keys) {
  for (const Data& preset : packed["presets"].list_or_none()) {
    auto& writes = tree.presets[preset["name"].text()];
    for (const Data& write : preset["writes"].list()) {
      const bool multiplies = write["times"].exists();
      const Slot& key = keys.typed(write["key"], multiplies ? is_number : is_typed);
      const Data value = write["value"];
      value.must(multiplies || key.fits(value.value()), "a value of its key's type");
      writes.push_back({&key, multiplies ? nullptr : &value.value(), write["times"].number_or(1)});
    }
  }
}

void link_events(const Data& packed, Template& tree, LinkedKeys& keys) {
  for (const Data& event : packed["events"].list()) {
    EventRule& rule = tree.events[event["name"].text()];
    for (const Data& write : event["writes"].list()) {
      keys.is_unmapped = write["set"].exists();
      const Slot& key = keys.typed(write["key"]);
      rule.writes.push_back({&key, Site(write, keys).code(write["expression"], {&key, false, true}),
                             write["set"].text_or("")});
      keys.is_unmapped = false;
    }
    for (const Data& stamp : event["stamps"].list()) {
      const Slot* clears =
          stamp["clears"].exists() ? &keys.at(stamp["clears"], KeyRole::Timestamp) : nullptr;
      rule.stamps.push_back({&keys.at(stamp["timestamp"], KeyRole::Timestamp), clears});
    }
  }
}

Owned<Template> new_template(Edition& edition, Text path, const Node* caller) {
  Owned<Template> tree = make_owned<Template>();
  tree->edition = &edition;
  tree->path = path;
  tree->caller = caller;
  if (caller) {
    tree->family = caller->owner->family;
    tree->depth = caller->owner->depth;
    tree->nesting = caller->owner->nesting + 1;
  } else {
    tree->own_family = make_owned<Family>();
    tree->family = tree->own_family.get();
  }
  return tree;
}

/// False past a limit.
bool place_keys(Template& tree) {
  KeyTable& table = tree.table();
  if (tree.caller)
    return std::all_of(tree.keys.begin(), tree.keys.end(),
                       [&](const Owned<Slot>& key) { return table.adopt(*key); });
  if (tree.keys.size() > max_keys) return false;
  table.observes_all = !tree.is_empty() && (tree.top().contains & Nesting) != 0;
  table.fix(tree.keys);
  return true;
}

Result<Owned<Template>> link_tree(Edition& edition, const Data& packed, const Node* caller) {
  Owned<Template> tree = new_template(edition, packed["path"].text(), caller);
  tree->hash = packed["hash"].text();
  tree->shape = packed["shape"].text();
  tree->restarts = packed["restarts"].boolean();
  Scope& scope = *tree->scopes.emplace_back(make_owned<Scope>());
  scope.tree = packed["path"].text();
  scope.via = caller;
  scope.outer = caller ? caller->scope : nullptr;

  LinkedKeys keys(packed["keys"], *tree, scope);
  const Map<Text, NodeKind> lacking = build_nodes(packed, *tree, keys);
  link_presets(packed, *tree, keys);
  link_events(packed, *tree, keys);
  if (!keys.clash.empty()) return Problem{"key-type", keys.clash};
  if (!packed.is_sound()) return pack_problem(packed.verdict());
  edition.lacking.insert(lacking.begin(), lacking.end());
  if (!lacking.empty()) return no_code(lacking, edition.advice());
  if (tree->depth > max_total_depth)
    return Problem{"too-large", join({tree->path, " passes the limit of 2048 nodes on one path."})};
  if (!place_keys(*tree))
    return Problem{
        "too-large",
        join({tree->path, " passes the limit of 262144 keys, or of 254 types for one key."})};

  lay_out(*tree);
  for (const Owned<Node>& node : tree->nodes) tree->family->has_holders |= node->can_hold;
  // A dynamic subtree may be ticked after a write in the same step, which no alarm would tell it
  // of.
  tree->polls = !caller && !tree->is_empty() && let_settle(*tree->nodes[0]);
  return tree;
}

Result<const Template*> link_nested(const Node& caller, Text path) {
  for (const NodeInfo* above = &caller; above; above = above->via) {
    if (above->tree == path)
      return Problem{"subtree-cycle",
                     join({path, " is already running above this node. Name another tree."})};
  }
  if (caller.owner->nesting == max_dynamic_depth)
    return Problem{"too-deep",
                   join({path, " would pass the limit of 16 nested dynamic subtrees."})};
  Edition& edition = *caller.owner->edition;
  const Result<const Value*> form = edition.find_form(path, &caller);
  if (!form) return form.problem;
  if (!(*form.value)["root"].exists())
    return Problem{"no-children", join({path, " has nothing under its Root."})};
  Verdict verdict(edition.data);
  Result<Owned<Template>> linked = link_tree(edition, Data(verdict, *form.value), &caller);
  if (!linked) return cannot_run_here(path, linked.problem.message);
  return caller.owner->family->nested.emplace_back(std::move(*linked)).get();
}

}  // namespace

Result<const Template*> nest(const Node& caller, Text path) {
  auto& known = caller.owner->family->calls[&caller];
  const auto found = known.find(path);
  if (found != known.end()) return found->second;
  Result<const Template*> linked = link_nested(caller, path);
  // A key may hold any text, so to remember the names that are no tree's could grow without end.
  if (caller.owner->edition->has(path)) known.emplace(path, linked);
  return linked;
}

/// Linking is what checks a tree, so every form is linked once, even one that only a caller can
/// run.
Problem Edition::open(Bytes given, const Code& given_code) {
  code = given_code;
  Verdict verdict(data);
  verdict.fault = unseal(given, "pack", data);
  verdict.require_version(1);
  const Data pack(verdict);
  for (const Data& type : pack["types"].list()) {
    type.must(types.emplace(type["name"].text(), &type.value()).second,
              "the only type of its name");
  }
  for (const Data& entry : pack["calledOnly"].list())
    called_only.emplace(entry["path"].text(), entry["reason"].text());
  for (const Data& packed : pack["trees"].list()) {
    const Text path = packed["path"].text();
    Result<Owned<Template>> linked = link_tree(*this, packed, nullptr);
    if (!verdict.is_sound()) break;
    forms[path].push_back(&packed.value());
    if (clash_of(packed.value(), nullptr).empty()) own_trees.emplace(path, std::move(linked));
  }
  if (!verdict.is_sound()) return pack_problem(verdict);
  if (!lacking.empty() && !code.allows_missing_) return no_code(lacking, advice());
  bytes.assign(given.data, given.data + given.size);
  return {};
}

Result<const Template*> Edition::tree(Text path) const {
  const auto found = own_trees.find(path);
  if (found == own_trees.end()) return find_form(path, nullptr).problem;
  if (!found->second) return found->second.problem;
  return found->second.value.get();
}

Result<const Value*> Edition::find_form(Text path, const Node* caller) const {
  const auto found = forms.find(path);
  if (found != forms.end()) {
    for (const Value* form : found->second) {
      if (clash_of(*form, caller).empty()) return form;
    }
  }
  const auto reason = called_only.find(path);
  if (reason != called_only.end())
    return cannot_run_here(path, join({reason->second, " Run the tree that calls it."}));
  if (found != forms.end()) return cannot_run_here(path, clash_of(*found->second[0], caller));
  return Problem{"missing-tree", join({"The pack has no tree \"", path,
                                       "\". Check its path, which starts at the project folder."})};
}

const Template& Edition::empty_tree(Text path) {
  Owned<Template>& tree = empty_trees[String(path)];
  if (!tree) tree = new_template(*this, path, nullptr);
  return *tree;
}

const Code::Maker* Edition::maker_of(Text type, NodeKind kind) const {
  const auto found = code.makers_.find(type);
  if (found == code.makers_.end() || !found->second) return nullptr;
  const Code::Plays plays = found->second->plays;
  const NodeKind played = plays == Code::Plays::Condition ? NodeKind::Condition
                          : plays == Code::Plays::Service ? NodeKind::Service
                                                          : NodeKind::Task;
  return played == kind ? found->second.get() : nullptr;
}

}  // namespace detail

Result<Pack> Pack::open(Bytes bytes, const Code& code) {
  Pack pack;
  pack.edition_ = share<detail::Edition>();
  if (Problem problem = pack.edition_->open(bytes, code)) return problem;
  return pack;
}

Result<Pack> Pack::reopen(Bytes bytes) const {
  return open(bytes, edition_ ? edition_->code : Code());
}

Vector<Text> Pack::trees() const {
  Vector<Text> paths;
  if (!edition_) return paths;
  for (const auto& [path, tree] : edition_->own_trees) {
    if (tree) paths.emplace_back(path);
  }
  return paths;
}

Vector<Text> Pack::presets(Text tree) const {
  Vector<Text> names;
  const detail::Template* linked = edition_ ? edition_->tree(tree).value : nullptr;
  if (!linked) return names;
  for (const auto& preset : linked->presets) names.push_back(preset.first);
  return names;
}

Vector<MissingCode> Pack::missing_code() const {
  Vector<MissingCode> all;
  if (!edition_) return all;
  for (const auto& [type, kind] : edition_->lacking) all.push_back({type, kind});
  return all;
}

}  // namespace espalier
