// What the inspector offers, and what scripts are checked against.
#include "core.h"
#include "pack/cbor.h"

namespace espalier::godot {
namespace {

/// Stands for any code in a pack that is only looked at.
template <class Kind> struct Inert;
template <> struct Inert<Task> final : Task {
  explicit Inert(Params& /*params*/) {}
  Status tick(Call& /*call*/) override { return Status::Failure; }
};
template <> struct Inert<Condition> final : Condition {
  explicit Inert(Params& /*params*/) {}
  bool test(Call& /*call*/) override { return false; }
};
template <> struct Inert<Service> final : Service {
  explicit Inert(Params& /*params*/) {}
  void run(Call& /*call*/, double /*elapsed*/) override {}
};

Code inert_code(const Value& types) {
  Code code;
  for (const Value& type : types) {
    const Text name = type["name"].text();
    const Text kind = type["kind"].text();
    if (kind == name_of(NodeKind::Task)) code.add<Inert<Task>>(name);
    else if (kind == name_of(NodeKind::Service)) code.add<Inert<Service>>(name);
    else code.add<Inert<Condition>>(name);
  }
  return code;
}

void note_game_types(const Value& node, Variant& found) {
  if (!node.exists()) return;
  if (!node["op"].exists()) found.put(node["type"].text(), true);
  for (const Text list : {"decorators", "services", "children"}) {
    for (const Value& inner : node[list]) note_game_types(inner, found);
  }
}

/// Those that nodes send or wait for, and that transitions follow.
void note_events(const Value& inside, Variant& found) {
  for (const Text member : {"event", "on"}) {
    if (inside[member].is(Value::Kind::Text)) found.put(inside[member].text(), true);
  }
  for (const Value& inner : inside) note_events(inner, found);
}

Variant names_in(const Value& trees) {
  Variant keys = Variant::dictionary();
  Variant events = Variant::dictionary();
  for (const Value& tree : trees) {
    for (const Value& key : tree["keys"]) {
      const Text name = key[key["ownName"].exists() ? "ownName" : "name"].text();
      if (!key["role"].exists()) keys.put(name, true);
    }
    for (const Value& call : tree["calls"]) {
      for (const Value& key : call["keys"]) keys.put(key["name"].text(), true);
    }
    for (const Value& event : tree["events"]) events.put(event["name"].text(), true);
    note_events(tree["root"], events);
  }
  return Variant::dictionary().put("keys", keys.call("keys")).put("events", events.call("keys"));
}

}  // namespace

Variant describe_pack(Bytes bytes) {
  Value data;
  // Opening says what is wrong, in more words.
  static_cast<void>(detail::unseal(bytes, "pack", data));
  Result<Pack> pack = Pack::open(bytes, inert_code(data["types"]));
  if (!pack) return pack.problem.message;
  Map<Text, const Value*> roots;
  for (const Value& tree : data["trees"]) roots.emplace(tree["path"].text(), &tree["root"]);
  Variant trees = Variant::dictionary();
  for (const Text path : pack->trees()) {
    Variant types = Variant::dictionary();
    note_game_types(*roots[path], types);
    Variant tree = Variant::dictionary();
    tree.put("presets", array_of(pack->presets(path))).put("types", types.call("keys"));
    trees.put(path, tree);
  }
  return names_in(data["trees"]).put("trees", trees).put("types", plain_variant(data["types"]));
}

}  // namespace espalier::godot
