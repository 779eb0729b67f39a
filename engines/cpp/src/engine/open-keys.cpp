// The keys that only some agents have: open ones, and those that the game made. See `Place`.
#include <algorithm>
#include <cstring>

#include "engine/world.h"

namespace espalier::detail {
namespace {

/// The tag of an open key that a dynamic subtree names without a type, until it is first written.
constexpr std::uint8_t untyped_tag = 0xff;
/// A made key's block holds its set word, its changed word, and then its value.
constexpr std::uint32_t made_value_at = 8;
constexpr std::size_t most_cleared_keys = 64;

const Slot* find_made(const Record& record, Text name) {
  const auto& made = record.seen_extras().made;
  const auto found = made.find(name);
  return found == made.end() ? nullptr : found->second.get();
}

void forget_cleared(Record& record, const Slot& key) {
  auto& cleared = record.extras->cleared;
  cleared.erase(std::remove(cleared.begin(), cleared.end(), &key), cleared.end());
}

}  // namespace

const Slot* Scope::alias(Text name) const {
  for (const Scope* scope = this; scope; scope = scope->outer) {
    const auto found = scope->aliases.find(name);
    if (found != scope->aliases.end()) return found->second;
  }
  return nullptr;
}

const Slot* Run::typed(const Slot& key) const {
  if (!key.is_open()) return &key;
  const std::uint8_t tag = tag_of(key);
  return tag == 0 || tag == untyped_tag ? nullptr : (*key.forms)[tag - 1U].get();
}

const Slot* Run::take_up(const Slot& key, const Typed& type) {
  if (const Slot* held = typed(key)) return held;
  const std::uint8_t tag = key.tag_for(type, false);
  if (tag == 0) return nullptr;
  reach(key);
  record->board[key.tag_at] = tag;
  note_altered(key);
  return typed(key);
}

void Run::take_up_for_squad(const Slot& key) const {
  const std::uint8_t tag = key.tag_for(*typed(key), true);
  if (tag != 0) record->board[key.tag_at] = tag;
}

void Run::drop(const Slot& key) {
  reset(key, {});
  if (tag_of(key) != 0) record->board[key.tag_at] = 0;
}

void Run::reach(const Slot& key) const {
  if (!key.is_open()) return;
  if (key.tag_at >= record->board_bytes) resize_board(key.tag_at + std::size_t{1});
  if (record->board[key.tag_at] == 0) record->board[key.tag_at] = untyped_tag;
}

void Run::resize_board(std::size_t bytes) const {
  std::uint8_t* moved = engine.pools.take(bytes);
  if (record->board) {
    std::memcpy(moved, record->board, record->board_bytes);
    engine.pools.give(record->board, record->board_bytes);
  }
  record->board = moved;
  // The most keys take under 9 MB. A size is held just below 16 MB, which is of the same class.
  record->board_bytes = std::min<std::size_t>(Pools::size_class(bytes), 0xfffff8) & 0xffffff;
}

/// A key of the agent's own tree, or of a dynamic subtree that this very agent has entered.
const Slot* Run::place_for(const Key& key) const {
  const KeyTable& table = tree->table();
  const Slot* slot = node ? node->scope->alias(key.name) : nullptr;
  if (!slot) slot = table.find(key);
  return slot && (!slot->is_open() || slot->tag_at < table.fixed_bytes || tag_of(*slot) != 0)
             ? slot
             : nullptr;
}

const Slot* Run::find(const Key& key) const {
  const Slot* slot = place_for(key);
  return slot ? typed(*slot) : find_made(*record, key.name);
}

const Slot* Run::declare(const Key& key, const Typed& type) {
  if (const Slot* slot = place_for(key)) return take_up(*slot, type);
  if (const Slot* slot = find_made(*record, key.name)) return slot;
  auto& made = record->own_extras().made;
  if (made.size() == max_keys) return nullptr;
  Owned<Slot> owned = make_owned<Slot>(key.name, KeyRole::Key, type);
  Slot& slot = *owned;
  slot.own_block = engine.pools.take(made_value_at + slot.bytes());
  slot.value_at = made_value_at;
  slot.bit = 1;
  slot.observed = tree->table().observes_all;
  made.emplace(slot.name, std::move(owned));
  note_altered(slot);
  return &slot;
}

void Run::clear(const Key& key) {
  const Slot* slot = find(key);
  if (!slot) return;
  unset(*slot);
  if (!slot->own_block) return;
  auto& cleared = record->extras->cleared;
  forget_cleared(*record, *slot);
  cleared.push_back(slot);
  if (cleared.size() <= most_cleared_keys) return;
  if (is_set(*cleared[0])) cleared.erase(cleared.begin());
  else remove_made(*cleared[0]);
}

void Run::hand_over(const Slot& place) {
  const Slot* made = find_made(*record, place.name);
  if (!made || typed(place)) return;
  const Slot* key = take_up(place, *made);
  if (!key) return;
  copy_key(made->own_block, *made, *key);
  remove_made(*made);
}

void Run::remove_made(const Slot& key) {
  forget_cleared(*record, key);
  note_altered(key);
  engine.pools.give(key.own_block, made_value_at + key.bytes());
  auto& made = record->extras->made;
  made.erase(made.find(Text(key.name)));
}

void Run::copy_key(const std::uint8_t* base, const Slot& old, const Slot& key) const {
  std::memcpy(value_of(key), base + old.value_at, old.bytes());
  std::uint32_t words[2];
  std::memcpy(words, base + old.bits_at, sizeof words);
  for (const int word : {0, 1}) {
    if ((words[word] & old.bit) != 0) bits(key)[word] |= key.bit;
  }
}

}  // namespace espalier::detail
