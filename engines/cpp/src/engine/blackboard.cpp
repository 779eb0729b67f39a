#include <cstring>

#include "engine/world.h"

namespace espalier::detail {
namespace {

template <class T> bool exchange_differs(std::uint8_t* at, T value) {
  return std::exchange(view<T>(at), value) != value;
}

/// Gives a list so many items, and says whether that changed it.
template <class ItemAt>
bool store_items(Pools& pools, const Slot& list, Span& items, std::size_t count,
                 const ItemAt& item) {
  bool differs = items.size != count;
  resize_list(pools, list.item, items, count);
  for (std::size_t i = 0; i < count; i++) differs |= store_item(pools, list, items, i, item(i));
  return differs;
}

}  // namespace

/// The linker and `open_nested` see to it that this holds for a sound pack. It is tested even so,
/// because text and lists are pointers.
bool Run::agrees(const Slot& key) const {
  if (!key.is_open()) return true;
  const Slot* held = typed(key);
  return held && same_type(*held, key);
}

Operand Run::fetch(const Slot& key) const {
  if (!agrees(key)) return Operand::zero(key.type);
  std::uint8_t* bytes = value_of(key);
  const auto axis = [bytes](std::size_t i) { return view<double>(bytes + 8 * i); };
  switch (key.type) {
    case KeyType::Bool: return Operand::of(*bytes);
    case KeyType::Int:
    case KeyType::Enum: return Operand::of(view<std::int32_t>(bytes));
    // It is stored plus one, so that zeroed bytes read as none.
    case KeyType::Entity: return Operand::of(view<std::uint32_t>(bytes) - 1.0);
    case KeyType::Float: return Operand::of(view<float>(bytes));
    case KeyType::Double: return Operand::of(axis(0));
    case KeyType::Vec2: return Operand::of(axis(0), axis(1));
    case KeyType::Vec3: return Operand::of(axis(0), axis(1), axis(2));
    default: return {{0, 0, 0}, view<Span>(bytes)};
  }
}

Value Run::read(const Slot& slot) const {
  const Slot* key = typed(slot);
  if (!key || !is_set(*key)) return {};
  const Operand held = fetch(*key);
  if (!is_list(key->type)) return held.to_value(key->type, *key);
  Value items = Value::list();
  for (std::size_t i = 0; i < held.span.size; i++)
    items.add(item_at(key->item, held.span, i).to_value(key->item, *key));
  return items;
}

bool Run::store(const Slot& key, const Operand& value) const {
  std::uint8_t* bytes = value_of(key);
  const double x = value.axis[0];
  switch (key.type) {
    case KeyType::Bool: return exchange_differs<std::uint8_t>(bytes, x != 0 ? 1 : 0);
    case KeyType::Int: return exchange_differs(bytes, clamp_to_int(x));
    case KeyType::Enum: return exchange_differs(bytes, option_at(key, x));
    case KeyType::Entity:
      return exchange_differs(bytes, x >= 0 ? static_cast<std::uint32_t>(clamp_to_int(x)) + 1 : 0);
    case KeyType::Float: {
      double held = view<float>(bytes);
      const double rounded = round_to_float(x);
      const bool differs = store_numbers(&held, &rounded, 1);
      view<float>(bytes) = static_cast<float>(held);
      return differs;
    }
    case KeyType::String:
    case KeyType::Tree: return store_text(engine.pools, view<Span>(bytes), value.span.text());
    case KeyType::List:
      return store_items(engine.pools, key, view<Span>(bytes), value.span.size,
                         [&](std::size_t i) { return item_at(key.item, value.span, i); });
    default: return store_numbers(&view<double>(bytes), value.axis, axes_of(key.type));
  }
}

/// Makes a write, with all that follows from it. `differs` stores, and says whether that changed
/// the value.
template <class Change> void Run::change(const Slot& key, const Change& differs) {
  if (!agrees(key)) return;
  const auto apply = [&] {
    if (!differs() && is_set(key)) return false;
    bits(key)[0] |= key.bit;
    return true;
  };
  if (is_traced) {
    Value previous = read(key);
    if (!apply()) return;
    trace_write(key, std::move(previous));
  } else if (!apply()) {
    return;
  }
  changed(key);
}

void Run::changed(const Slot& key) {
  touch(key);
  // Whether an open key is the squad's differs from agent to agent.
  const Slot* own = typed(key);
  if (own && own->is_squad && is_sharing) share_key(*this, *own);
}

void Run::put(const Slot& key, const Operand& value) {
  change(key, [&] { return store(key, value); });
}

void Run::write(const Slot& key, const Value& value) {
  if (!is_list(key.type)) return put(key, Operand::of(value, key.type, key));
  change(key, [&] {
    return store_items(engine.pools, key, view<Span>(value_of(key)), value.size(),
                       [&](std::size_t i) { return Operand::of(value.at(i), key.item, key); });
  });
}

bool Run::add_item(const Slot& list, const Operand& value) {
  const std::size_t count = fetch(list).span.size;
  if (count == max_items) return false;
  change(list, [&] {
    Span& items = view<Span>(value_of(list));
    resize_list(engine.pools, list.item, items, count + 1);
    store_item(engine.pools, list, items, count, value);
    return true;
  });
  return true;
}

bool Run::remove_item(const Slot& list, const Operand& value) {
  const int found = find_item(list.item, fetch(list).span, value);
  if (found < 0) return false;
  change(list, [&] {
    Span& items = view<Span>(value_of(list));
    for (auto i = static_cast<std::size_t>(found); i + 1 < items.size; i++) {
      store_item(engine.pools, list, items, i, item_at(list.item, items, i + 1));
    }
    resize_list(engine.pools, list.item, items, items.size - 1);
    return true;
  });
  return true;
}

void Run::unset(const Slot& slot) {
  const Slot* key = typed(slot);
  if (!key || !is_set(*key)) return;
  Value previous = is_traced ? read(*key) : Value();
  release(*key);
  std::memset(value_of(*key), 0, key->bytes());
  bits(*key)[0] &= ~key->bit;
  if (is_traced) trace_write(*key, std::move(previous));
  changed(*key);
}

void Run::reset(const Slot& key, const Value& value) {
  const bool was_traced = std::exchange(is_traced, false);
  is_sharing = false;
  if (value.exists()) write(key, value);
  else unset(key);
  if (is_within(key)) bits(key)[1] &= ~key.bit;
  is_traced = was_traced;
  is_sharing = true;
  note_altered(key);
}

void Run::release(const Slot& key) const {
  if (is_list(key.type)) resize_list(engine.pools, key.item, view<Span>(value_of(key)), 0);
  else if (holds_text(key.type)) store_text(engine.pools, view<Span>(value_of(key)), {});
}

void Run::stir() const { view<std::int32_t>(record->block) = stirred; }

void Run::touch(const Slot& key) const {
  if (key.polled) stir();
  if (!key.observed || !is_within(key)) return;
  bits(key)[1] |= key.bit;
  wake();
}

}  // namespace espalier::detail
