// From a pack's data to templates.
#pragma once

#include "linker/args.h"
#include "pack/cbor.h"

namespace espalier::detail {

/// A pack's trees with the game's code. It changes only as dynamic subtrees are linked.
struct Edition : std::enable_shared_from_this<Edition> {
  Problem open(Bytes given, const Code& given_code);
  /// Whether the project had this tree, even if it cannot run alone.
  bool has(Text path) const { return forms.count(path) > 0 || called_only.count(path) > 0; }
  /// As an agent's own tree.
  Result<const Template*> tree(Text path) const;
  /// The first form of a tree that fits under a caller, or with none as an agent's own.
  Result<const Value*> find_form(Text path, const Node* caller) const;
  /// Stands for a tree that is gone, so that its agents keep their keys until the game gives them
  /// another.
  const Template& empty_tree(Text path);
  /// Null if the game has no code for this type, as this kind of node.
  const Code::Maker* maker_of(Text type, NodeKind kind) const;
  Text advice() const { return code.advice_; }

  Buffer bytes;
  Value data;
  Code code;
  Map<Text, const Value*> types;
  Map<Text, Vector<const Value*>> forms;
  Map<Text, Text> called_only;
  Map<Text, NodeKind> lacking;
  Map<String, Result<Owned<Template>>> own_trees;
  Map<String, Owned<Template>> empty_trees;
};

/// Makes a tree's nodes, in pre-order, with everything but their places in the block. It gives the
/// types that have no code.
Map<Text, NodeKind> build_nodes(const Data& packed, Template& tree, LinkedKeys& keys);
/// Gives every node its offsets, and the template the size of an instance.
void lay_out(Template& tree);
/// Finds the polling nodes, from this one down, that a step may skip. It gives whether there is
/// any.
bool let_settle(Node& node);

}  // namespace espalier::detail
