// What the game's code asks of its node. An answer that the node cannot give refuses the pack.
#include "nodes/operations.h"

namespace espalier {
namespace detail {
namespace {

void refuse_code(Site& site, Text why) {
  Verdict& verdict = site.packed.verdict();
  if (!verdict.is_sound()) return;
  const NodeInfo& node = site.info;
  verdict.refuse(join({"The game's code does not fit ", node.type, " \"",
                       node.name.empty() ? node.id : node.name, "\" in ", node.tree, ". ", why}));
  verdict.blames_code = true;
}

/// The parameter's value, if the node has it and `is_fit` takes it. `wanted` names its type.
template <class Fits> const Value& asked(Site& site, Text name, Text wanted, const Fits& is_fit) {
  const Value& value = site[name].value();
  if (value.exists() && is_fit(value)) return value;
  refuse_code(site, join({"It asks for the parameter \"", name, "\"",
                          value.exists() ? join({" as ", wanted, ", which it is not."})
                                         : String(", which the node lacks.")}));
  return missing_value();
}

bool is_key_arg(const Value& arg) { return arg["key"].exists(); }

/// The name by which the game's code knows a key that a parameter names.
Key key_in(Site& site, const Data& arg) {
  return arg["name"].text_or(site.keys.at(arg["key"]).name);
}

}  // namespace
}  // namespace detail

const NodeInfo& Params::node() const { return site_.info; }
bool Params::has(Text name) const { return site_.has(name); }

Number Params::number(Text name) {
  detail::asked(site_, name, "number", [this, name](const Value& arg) {
    return arg.is(Value::Kind::Number) ||
           (detail::is_key_arg(arg) && detail::is_number(site_.keys.at(site_[name]["key"]).type));
  });
  return site_.number(name, {-detail::forever, detail::forever, false});
}

bool Params::flag(Text name) { return get<bool>(name); }
Text Params::text(Text name) { return get<Text>(name); }

Vec3 Params::vector(Text name) {
  const KeyType type = site_[name].value().size() == 2 ? KeyType::Vec2 : KeyType::Vec3;
  return detail::from_value<Vec3>(typed_value(name, {type}));
}

Key Params::key(Text name) {
  detail::asked(site_, name, "key", detail::is_key_arg);
  return detail::key_in(site_, site_[name]);
}

Vector<Key> Params::keys(Text name) {
  detail::asked(site_, name, "list of keys", [](const Value& arg) {
    return arg.is(Value::Kind::List) && std::all_of(arg.begin(), arg.end(), detail::is_key_arg);
  });
  Vector<Key> all;
  for (const detail::Data& arg : site_[name].list()) all.push_back(detail::key_in(site_, arg));
  return all;
}

const Value& Params::value(Text name) {
  return detail::asked(site_, name, {}, [](const Value& /*arg*/) { return true; });
}

Key Params::typed_key(Text name, detail::Holding wanted) {
  const Key named = key(name);
  const detail::Slot& slot = site_.keys.at(site_[name]["key"]);
  if (detail::is_typed(slot.type) && !suits(slot, wanted))
    detail::refuse_code(site_, misuse_of(named.name, slot, label_of(wanted)));
  return named;
}

const Value& Params::typed_value(Text name, detail::Holding wanted) {
  const detail::Typed type{wanted.type, wanted.item, nullptr};
  return detail::asked(site_, name, label_of(wanted),
                       [&type](const Value& arg) { return type.fits(arg); });
}

void Params::refuse_stray(Text name, Text option) {
  detail::refuse_code(site_, detail::join({"The parameter \"", name, "\" is \"", option,
                                           "\", which the game's enum lacks."}));
}

Var Params::var(Text name, double start) {
  for (const auto& known : site_.vars) {
    if (known.name == name)
      detail::refuse_code(site_, detail::join({"It declares the variable \"", name, "\" twice."}));
  }
  Var var;
  var.index_ = site_.vars.size();
  site_.vars.push_back({String(name), start});
  return var;
}

void Params::observe(Text key) {
  const detail::Slot* alias = site_.scope->alias(key);
  site_.observe(alias ? *alias : site_.keys.named(key));
}

}  // namespace espalier
