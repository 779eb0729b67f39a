#include "engine/key-table.h"

#include <algorithm>

namespace espalier::detail {

std::uint32_t Slot::bytes() const {
  switch (type) {
    case KeyType::Bool: return 1;
    case KeyType::Double: return 8;
    case KeyType::Vec2: return 16;
    case KeyType::String:
    case KeyType::Tree:
    case KeyType::List: return sizeof(Span);
    case KeyType::Vec3:
    case KeyType::None: return 24;
    default: return 4;
  }
}

std::uint8_t Slot::tag_for(const Typed& typed, bool for_squad) const {
  std::size_t tag = 0;
  for (const Owned<Slot>& form : *forms) {
    tag++;
    if (form->is_squad == for_squad && form->type == typed.type && form->item == typed.item &&
        same_type(*form, typed)) {
      form->is_private |= is_private;
      if (form->own_name.empty()) form->own_name = own_name;
      return static_cast<std::uint8_t>(tag);
    }
  }
  if (tag == max_forms) return 0;
  Slot& form = *forms->emplace_back(make_owned<Slot>(*this));
  static_cast<Typed&>(form) = typed;
  form.is_squad = for_squad;
  return static_cast<std::uint8_t>(tag + 1);
}

Slot* KeyTable::find(const Key& key, KeyRole role) const {
  for (std::size_t at = key.hash;; at++) {
    Slot* slot = buckets_[at & (buckets_.size() - 1)];
    if (!slot || (slot->hash == key.hash && slot->role == role && slot->name == key.name))
      return slot;
  }
}

void KeyTable::fix(const Vector<Owned<Slot>>& keys) {
  for (const Owned<Slot>& key : keys) enrol(*key);
  // Widest first, so that none needs padding.
  for (const std::uint32_t width : {8U, 4U, 1U}) {
    for (const Owned<Slot>& key : keys) {
      if (std::min(key->bytes(), 8U) == width) place(*key);
    }
  }
  fixed_bytes = bytes_;
}

Slot* KeyTable::open(Text name, KeyRole role) {
  Slot* slot = find(name, role);
  if (slot || slots.size() >= max_keys) return slot;
  slot = opened_.emplace_back(make_owned<Slot>(name, role)).get();
  enrol(*slot);
  place(*slot);
  return slot;
}

bool KeyTable::adopt(Slot& slot) {
  Slot* held = open(slot.name, slot.role);
  if (!held) return false;
  static_cast<Place&>(slot) = *held;
  if (!held->is_open()) return !is_typed(slot.type) || same_type(slot, *held);
  held->is_private |= slot.is_private;
  if (held->own_name.empty()) held->own_name = slot.own_name;
  return !is_typed(slot.type) ||
         (held->tag_for(slot, false) != 0 && held->tag_for(slot, slot.is_squad) != 0);
}

void KeyTable::enrol(Slot& slot) {
  const auto number = static_cast<std::uint32_t>(slots.size());
  if (number % 32 == 0) pairs_at.push_back(reserve(8, 4));
  slot.pair = number / 32;
  slot.bits_at = pairs_at.back();
  slot.bit = 1U << (number % 32);
  slot.observed |= observes_all;
  if (2 * slots.size() >= buckets_.size()) {
    buckets_.assign(2 * buckets_.size(), nullptr);
    for (Slot* earlier : slots) index(*earlier);
  }
  slots.push_back(&slot);
  index(slot);
}

void KeyTable::index(Slot& slot) {
  std::size_t at = slot.hash;
  while (buckets_[at & (buckets_.size() - 1)]) at++;
  buckets_[at & (buckets_.size() - 1)] = &slot;
}

void KeyTable::place(Slot& slot) {
  slot.value_at = reserve(slot.bytes(), std::min(slot.bytes(), 8U));
  if (is_typed(slot.type)) return;
  slot.tag_at = reserve(1, 1);
  slot.forms = forms_.emplace_back(make_owned<Vector<Owned<Slot>>>()).get();
}

std::uint32_t KeyTable::reserve(std::uint32_t bytes, std::uint32_t alignment) {
  const auto at = static_cast<std::uint32_t>(align_up(bytes_, alignment));
  bytes_ = at + bytes;
  return at;
}

String clash_words(Text name, const Typed& ours, Text path, const Typed* theirs, Text where) {
  const String own = ours.label();
  const String other = theirs ? theirs->label() : "missing";
  return join({"Key \"", name, "\" is ", own, " in ", path, ", but ", other,
               own == other ? " with other options " : " ", where,
               ". Give it one type, or another name."});
}

}  // namespace espalier::detail
