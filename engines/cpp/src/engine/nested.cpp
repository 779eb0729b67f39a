#include "engine/world.h"

namespace espalier::detail {

void open_nested(Run& run, const Node& caller, Text path) {
  const Result<const Template*> linked = nest(caller, path);
  if (!linked) {
    run.fault(linked.problem.message);
    return;
  }
  const Template& inner = *linked.value;
  for (const Owned<Slot>& key : inner.keys) {
    if (key->role == KeyRole::Key) run.hand_over(*key);
    const Slot* held = run.typed(*key);
    if (!held || !is_typed(key->type) || same_type(*held, *key)) continue;
    run.fault(clash_words(key->name, *key, inner.path, held, "on the blackboard"));
    return;
  }
  for (const Owned<Slot>& key : inner.keys) {
    if (!is_typed(key->type)) {
      run.reach(*key);
      continue;
    }
    if (!run.typed(*key)) {
      // Linking has made room for this type.
      run.take_up(*key, *key);
      if (key->is_private) run.reset(*key, key->start ? *key->start : missing_value());
      else if (key->start) run.write(*key, *key->start);
    }
    if (key->is_squad && key->is_open() && !run.typed(*key)->is_squad) {
      run.take_up_for_squad(*key);
      adopt_key(run, *key);
    }
  }
  auto& entered = run.record->own_extras().entered;
  if (!includes(entered, &inner)) entered.push_back(&inner);
  run.state<Nested>(caller) = {&inner, run.engine.pools.take(inner.block_bytes)};
}

void close_nested(Run& run, const Node& caller) {
  within_nested(run, caller, [&](const Node& top) {
    interrupt(run, top, &caller);
    run.engine.pools.give(run.block, run.tree->block_bytes);
    for (const Owned<Slot>& key : run.tree->keys) {
      if (key->is_private) run.drop(*key);
    }
  });
  run.state<Nested>(caller) = {};
  run.node = &caller;
}

bool normalise_path(Text path, String& out) {
  out.clear();
  if (path.find_first_of("/\\") == 0 || path.find('\0') != Text::npos) return false;
  while (!path.empty()) {
    const Text part = path.substr(0, path.find_first_of("/\\"));
    path.remove_prefix(part.size() < path.size() ? part.size() + 1 : part.size());
    if (part == "..") {
      if (out.empty()) return false;
      const std::size_t slash = out.rfind('/');
      out.resize(slash == String::npos ? 0 : slash);
    } else if (!part.empty() && part != ".") {
      if (!out.empty()) out += '/';
      out += part;
    }
  }
  return true;
}

}  // namespace espalier::detail
