// A whole world goes over to another pack. All that can be refused is found out first.
#include "engine/tune.h"
#include "linker/link.h"

namespace espalier::detail {
namespace {

/// The new version of a template under the new top one, whatever its shape. Null if the node that
/// ran it has gone.
Result<const Template*> new_version(const Template& old, const Template& top) {
  if (!old.caller) return &top;
  Result<const Template*> above = new_version(*old.caller->owner, top);
  if (!above || !above.value) return above;
  const String address = old.caller->address();
  for (const Owned<Node>& node : above.value->nodes) {
    if (node->nests && node->address() == address) return nest(*node, old.path);
  }
  return static_cast<const Template*>(nullptr);
}

/// Links a tree that is in use, and the dynamic subtrees met so far. It notes which of them differ.
Problem prepare(const Template& old, const Edition& edition, Map<const Template*, bool>& differs) {
  if (!edition.has(old.path) || differs.count(&old) > 0) return {};
  const Result<const Template*> top = edition.tree(old.path);
  if (!top) return top.problem;
  differs[&old] = top.value->hash != old.hash;
  if (top.value == &old) return {};
  for (const Owned<Template>& inner : old.family->nested) {
    const Result<const Template*> next = new_version(*inner, *top.value);
    if (!next && next.problem.code != "missing-tree") return next.problem;
    differs[inner.get()] = !next.value || next.value->hash != inner->hash;
  }
  return {};
}

bool runs_lost_tree(Run& run, const Edition& edition) {
  bool is_lost = !edition.has(run.tree->path);
  visit_running(run, [&](const Node& node) {
    is_lost = is_lost || (node.index == 0 && !edition.has(node.owner->path));
  });
  return is_lost;
}

void release_unused_packs(Engine& engine) {
  Vector<const Edition*> used;
  for (const int id : engine.roster.ids()) {
    const Edition* edition = engine.roster.find(id)->tree->edition;
    if (edition != engine.edition().get() && !includes(used, edition)) used.push_back(edition);
  }
  auto& all = engine.retired;
  all.erase(std::remove_if(all.begin(), all.end(),
                           [&](const Shared<Edition>& it) { return !includes(used, it.get()); }),
            all.end());
}

}  // namespace

Result<Changes> reload_world(Engine& engine, const Pack& pack, const Shared<Edition>& edition) {
  const Vector<int> agents = engine.roster.ids();
  Map<const Template*, bool> differs;
  for (const int id : agents) {
    if (Problem problem = prepare(*engine.roster.find(id)->tree, *edition, differs)) return problem;
  }
  if (!includes(engine.retired, engine.edition())) engine.retired.push_back(engine.edition());
  engine.pack = pack;

  Changes changes;
  Tuner tuner;
  for (const int id : agents) {
    // An earlier agent's exit may have despawned it, or swapped it.
    Run run(engine, engine.roster.find(id));
    if (!run.record || (run.tree->edition == engine.edition().get() && !run.tree->hash.empty()))
      continue;
    if (runs_lost_tree(run, *engine.edition())) {
      changes.missing.push_back(id);
      continue;
    }
    const Template& top = *engine.edition()->tree(run.tree->path).value;
    bool is_concerned = differs[run.tree];
    for (const Template* inner : run.record->seen_extras().entered) is_concerned |= differs[inner];
    if (!tuner.tune(run, top)) {
      swap_tree(run, top);
      changes.swapped.push_back(id);
    } else if (is_concerned) {
      changes.tuned.push_back(id);
    }
  }
  release_unused_packs(engine);
  return changes;
}

}  // namespace espalier::detail
