#include "debug/feed.h"

#if ESPALIER_LINK

namespace espalier::detail {
namespace {

constexpr Text triggers[] = {"enter", "success", "failure", "abort", "change"};

/// A condition's code will run on agents' memory, so it is held to its keys as a pack's code is.
class FormKeys final : public KeySource {
public:
  explicit FormKeys(const Vector<Owned<Slot>>& keys) : keys_(keys) {}

  const Slot& key_at(const Data& number, Op use) override {
    const std::size_t index = number.index(keys_.size());
    if (!number.is_sound()) return unusable_;
    const Slot& key = *keys_[index];
    number.must(is_typed(key.type) && (use != Op::Since || key.role == KeyRole::Timestamp),
                "the number of a key that suits it");
    return key;
  }

private:
  const Vector<Owned<Slot>>& keys_;
  Slot unusable_{"", KeyRole::Key};
};

/// As a condition's `types` give it.
Value brief_type(const Slot* key) {
  if (!key || !is_typed(key->type)) return nullptr;
  Value whole = Value::map();
  key->write(whole);
  return whole.size() == 1 ? whole.at(0) : whole;
}

Text trigger_of(const TraceEvent& event) {
  switch (event.kind) {
    case TraceEvent::Kind::Enter:
    case TraceEvent::Kind::Service: return "enter";
    case TraceEvent::Kind::Refuse: return "failure";
    case TraceEvent::Kind::Exit:
      return event.ending == Ending::Aborted ? "abort" : name_of(event.ending);
    case TraceEvent::Kind::Write: return event.role == KeyRole::Key ? "change" : "";
    default: return {};
  }
}

/// Whether a breakpoint names this node, or a Subtree call of which it is the outermost node.
bool names_node(const Value& breakpoint, const Node& node) {
  const NodeInfo* outside = node.parent ? node.parent->via : node.owner->caller;
  for (const NodeInfo* it = &node; it != node.owner->caller; it = it->via) {
    for (const NodeInfo* call = outside; call; call = call->via) {
      if (call == it) return false;
    }
    if (it->id == breakpoint["node"].text() && it->tree == breakpoint["tree"].text()) return true;
  }
  return false;
}

bool names_key(const Value& breakpoint, Text name) {
  const Text key = breakpoint["key"].text();
  return name == key || (name.size() > key.size() &&
                         name.substr(name.size() - key.size() - 1) == join({"/", key}));
}

}  // namespace

Breakpoints::Form Breakpoints::read_form(const Data& condition, const Data& form) {
  Form linked;
  const Vector<Data> keys = condition["keys"].list();
  const Vector<Data> types = form["types"].list();
  if (!form["types"].must(types.size() == keys.size(), "as long as the keys")) return linked;
  for (std::size_t i = 0; i < keys.size(); i++) {
    Typed type;
    if (types[i].value().is(Value::Kind::Text)) {
      type.type = static_cast<KeyType>(types[i].known(key_type_names, "key type"));
      types[i].must(type.type != KeyType::Enum && !is_list(type.type),
                    "a map, for an enum or a list");
    } else if (!types[i].value().is(Value::Kind::Null)) {
      type = Typed::read(types[i]);
    }
    linked.keys.push_back(make_owned<Slot>(
        keys[i]["name"].text(),
        static_cast<KeyRole>(keys[i]["role"].known(key_role_names, "role of key")), type));
  }
  FormKeys source(linked.keys);
  if (form["expression"].exists()) linked.expression = link_code(form["expression"], source, {});
  return linked;
}

void Breakpoints::set(const Data& command) {
  // Code points into its command, so that is kept.
  Owned<Value> kept = make_owned<Value>(command.value());
  Verdict verdict(*kept);
  Vector<Breakpoint> all;
  for (const Data& given : Data(verdict)["breakpoints"].list(1000)) {
    Breakpoint& it = all.emplace_back();
    it.data = &given.value();
    given["id"].text();
    given["agent"].text_or("");
    const bool is_on_key = triggers[given["on"].known(triggers, "kind of breakpoint")] == "change";
    given[is_on_key ? "key" : "node"].text();
    if (!is_on_key) given["tree"].text();
    if (!given["condition"].exists()) continue;
    for (const Data& key : given["condition"]["keys"].list())
      key["role"].known(key_role_names, "role of key");
    for (const Data& form : given["condition"]["forms"].list())
      it.forms.push_back(read_form(given["condition"], form));
  }
  if (!verdict.is_sound()) return command.verdict().refuse(verdict.fault);
  all_.swap(all);
  command_.swap(kept);
}

bool Breakpoints::is_for(const Breakpoint& it, const Record& record) const {
  return !it["agent"].exists() ||
         it["agent"].text() == teller_.agent_name(record.id, record.entity, record.tree->path);
}

bool Breakpoints::concern(const Record& record) const {
  const auto& nodes = record.tree->nodes;
  return std::any_of(all_.begin(), all_.end(), [&](const Breakpoint& it) {
    // The game may make any key, and a dynamic subtree may bring any node.
    const auto could_hit = [&](const Owned<Node>& node) {
      return node->nests || names_node(*it.data, *node);
    };
    return is_for(it, record) &&
           (it["on"].text() == "change" || std::any_of(nodes.begin(), nodes.end(), could_hit));
  });
}

Value Breakpoints::test(Run& run, const TraceEvent& event) {
  const Text trigger = trigger_of(event);
  const bool is_write = event.kind == TraceEvent::Kind::Write;
  const auto* node = static_cast<const Node*>(!is_write                       ? event.node
                                              : event.by_agent == event.agent ? event.by
                                                                              : nullptr);
  for (Breakpoint& it : all_) {
    if (it["on"].text() != trigger ||
        !(is_write ? names_key(*it.data, event.name) : names_node(*it.data, *node)))
      continue;
    if (is_for(it, *run.record) && applies(it, run, node)) return it["id"];
  }
  return {};
}

bool Breakpoints::applies(Breakpoint& it, Run& run, const Node* node) {
  if (!it["condition"].exists()) return true;
  Vector<const Slot*> held;
  Value types = Value::list();
  for (const Value& key : it["condition"]["keys"]) {
    const auto role = static_cast<KeyRole>(
        std::find(std::begin(key_role_names), std::end(key_role_names), key["role"].text()) -
        key_role_names);
    const Slot* alias =
        node && role == KeyRole::Key ? node->scope->alias(key["name"].text()) : nullptr;
    types.add(brief_type(
        held.emplace_back(held_key(run, alias ? Text(alias->name) : key["name"].text(), role))));
  }
  for (Form& form : it.forms) {
    const auto is_typed_so = [](const Owned<Slot>& key, const Value& type) {
      return brief_type(key.get()) == type;
    };
    if (!std::equal(form.keys.begin(), form.keys.end(), types.begin(), is_typed_so)) continue;
    for (std::size_t i = 0; i < held.size(); i++) {
      if (held[i]) *form.keys[i] = *held[i];
    }
    return form.expression.exists() && holds(form.expression, run);
  }
  if (!includes(it.asked_for, types))
    teller_.tell(message("untested")
                     .put("breakpoint", it["id"])
                     .put("types", it.asked_for.emplace_back(types)));
  return false;
}

}  // namespace espalier::detail

#endif
