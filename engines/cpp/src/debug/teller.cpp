#include "debug/feed.h"

#if ESPALIER_LINK

namespace espalier::detail {

void Teller::tell(const Value& told) {
  const std::size_t head = frames.size();
  frames.resize(head + 4);
  encode(told, frames);
  const std::size_t size = frames.size() - head - 4;
  for (std::size_t i = 0; i < 4; i++)
    frames[head + i] = static_cast<std::uint8_t>(size >> (24 - 8 * i));
  if (size > max_message_bytes)
    fault = join({"A \"", told["type"].text(), "\" message is past the limit of 32 MB."});
  if (size > max_message_bytes) frames.resize(head);
}

void Teller::start() {
  is_started_ = true;
  for (const Template* tree : in_order_) tell_tree(*tree);
  for (const auto& [entity, name] : names) tell_name(entity, name);
}

Value Teller::number_of(const NodeInfo* node) {
  if (!node) return nullptr;
  // Only a Subtree call is no node, and no event names one.
  const auto& linked = static_cast<const Node&>(*node);
  return numbered(*linked.owner).first_node + linked.index;
}

const Teller::Numbered& Teller::numbered(const Template& tree) {
  const auto found = trees_.find(&tree);
  if (found != trees_.end()) return found->second;
  if (tree.caller) numbered(*tree.caller->owner);
  if (is_started_) tell_tree(tree);
  in_order_.push_back(&tree);

  const Shared<Edition> edition = tree.edition->shared_from_this();
  if (!includes(editions_, edition)) editions_.push_back(edition);
  const Numbered numbers{trees_.size(), nodes_.size()};
  for (const Owned<Node>& node : tree.nodes) nodes_.push_back(node.get());
  return trees_[&tree] = numbers;
}

void Teller::tell_tree(const Template& tree) {
  if (!includes(known, tree.hash)) tell_pack(tree);
  const Value caller = tree.caller ? number_of(tree.caller) : Value();
  tell(message("tree").put("hash", tree.hash).put("caller", caller));
}

void Teller::tell_pack(const Template& tree) {
  if (!tree.hash.empty()) {
    if (std::exchange(last_pack_, tree.edition) != tree.edition)
      tell(message("pack").put("bytes", Value::bytes(tree.edition->bytes)));
    return;
  }
  // What stands for a tree that is gone is in no pack.
  const Value none = Value::list();
  Value empty =
      Value::map().put("path", tree.path).put("hash", "").put("shape", "").put("restarts", false);
  empty.put("keys", none).put("events", none).put("calls", none);
  Value pack = Value::map().put("format", "espalier-pack").put("version", 1).put("types", none);
  pack.put("trees", Value::list().add(empty)).put("calledOnly", none).put("scripts", none);
  tell(message("pack").put("bytes", Value::bytes(seal(pack))));
  last_pack_ = nullptr;
}

void Teller::mention(const Typed& key, const Value& value) {
  if (key.item == KeyType::Entity) {
    for (const Value& item : value) mention(key.item_type(), item);
  }
  if (key.type != KeyType::Entity || !value.is(Value::Kind::Number)) return;
  const std::int32_t entity = clamp_to_int(value.number());
  const String name = info.name_of(Entity{entity}, -1);
  if (name.empty()) return;
  // Past this many, names are forgotten, and so told again when they are next wanted.
  if (names.size() == 10000) names.clear();
  if (std::exchange(names[entity], name) != name && is_started_) tell_name(entity, name);
}

void Teller::tell_name(std::int32_t entity, Text name) {
  tell(message("name").put("entity", entity).put("name", name));
}

String Teller::agent_name(int agent, std::int32_t entity, Text tree) const {
  String name = info.name_of(Entity{entity}, agent);
  if (!name.empty()) return name;
  const Text file = tree.substr(tree.rfind('/') + 1);
  return join(
      {file.substr(0, file.rfind(".bt.json")), " ", digits(static_cast<std::uint64_t>(agent))});
}

}  // namespace espalier::detail

#endif
