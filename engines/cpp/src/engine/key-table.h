// Keys, and their places on a blackboard.
#pragma once

#include "engine/pools.h"
#include "expression/values.h"

namespace espalier::detail {

inline constexpr std::size_t max_keys = 1 << 18;
/// How many types one open key can have among all agents, since a byte says which.
inline constexpr std::size_t max_forms = 254;
/// An offset that a node or a key does not have.
inline constexpr std::uint32_t nowhere = UINT32_MAX;

struct Slot;

/// Where a key lies. The keys of the top tree are fixed: every agent has them. One that a dynamic
/// subtree brings, or that has no type, is open: its place fits any type, and a tag on each
/// blackboard says which it has, if any. One that no tree names is made, and has a block of its
/// own.
struct Place {
  /// The word whose `bit` says that it is set. The same bit of the next word says that it changed.
  std::uint32_t bits_at = 0, bit = 0;
  /// Which such pair of words that is.
  std::uint32_t pair = 0;
  std::uint32_t value_at = 0, tag_at = nowhere;
  /// Whether a change must wake the observers, and whether it must end the skipping of pollers.
  bool observed = false, polled = false;
  /// For an open key: the place seen as each type that agents have it as. A tag is an index, plus
  /// one.
  Vector<Owned<Slot>>* forms = nullptr;
  /// For a made key: what its offsets count from.
  std::uint8_t* own_block = nullptr;

  bool is_open() const { return tag_at != nowhere; }
};

/// A key as a tree names it. The bytes of an unset key are zero.
struct Slot : Typed, Place {
  Slot(Text key_name, KeyRole key_role, const Typed& typed = {})
      : Typed(typed), name(key_name), hash(hash_of(key_name)), role(key_role) {}

  Key key() const {
    Key named;
    named.name = name;
    named.hash = hash;
    return named;
  }
  std::uint32_t bytes() const;
  /// The tag that says that an agent has this open key as this type. 0 if there is no room for
  /// another.
  std::uint8_t tag_for(const Typed& typed, bool for_squad) const;

  String name;
  std::uint32_t hash;
  KeyRole role;
  /// A write to it is a write for the agent's whole squad.
  bool is_squad = false;
  /// It belongs to one call of a subtree or to one node, and is called `own_name` in its own tree.
  bool is_private = false;
  String own_name;
  const Value* start = nullptr;
};

/// The layout of the blackboards of one template's agents. It only ever grows, and a blackboard
/// grows only when its agent takes up a later key, so no agent is affected by another's keys.
class KeyTable {
public:
  Slot* find(const Key& key, KeyRole role = KeyRole::Key) const;
  /// Places the top tree's keys, once.
  void fix(const Vector<Owned<Slot>>& keys);
  /// The key of this name, added as an open one if there is none. Null past the limit.
  Slot* open(Text name, KeyRole role);
  /// Gives a dynamic subtree's key the place of the key of that name. False past a limit.
  bool adopt(Slot& slot);

  Vector<Slot*> slots;
  /// Where each pair of set and changed words is.
  Vector<std::uint32_t> pairs_at;
  /// The size of a blackboard with the top tree's keys.
  std::uint32_t fixed_bytes = 0;
  /// A dynamic subtree may observe any key, and is not known until it runs.
  bool observes_all = false;

private:
  void enrol(Slot& slot);
  void index(Slot& slot);
  void place(Slot& slot);
  std::uint32_t reserve(std::uint32_t bytes, std::uint32_t alignment);

  std::uint32_t bytes_ = 0;
  /// By hash, with linear probing. Its size is a power of two, and it is at most half full.
  Vector<Slot*> buckets_ = Vector<Slot*>(8);
  Vector<Owned<Slot>> opened_;
  Vector<Owned<Vector<Owned<Slot>>>> forms_;
};

/// Says that a tree has a key with one type, and something else with another or not at all.
String clash_words(Text name, const Typed& ours, Text path, const Typed* theirs, Text where);

}  // namespace espalier::detail
