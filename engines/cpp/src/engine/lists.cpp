#include "engine/lists.h"

#include <algorithm>
#include <cstring>

namespace espalier::detail {
namespace {

std::size_t item_bytes(KeyType item) {
  return holds_text(item) ? sizeof(Span) : sizeof(double) * axes_of(item);
}

/// None, or room for a power of two from 4 up.
std::size_t list_bytes(KeyType item, std::size_t count) {
  std::size_t room = 4;
  while (room < count) room *= 2;
  return count == 0 ? 0 : room * item_bytes(item);
}

std::uint8_t* item_address(KeyType item, const Span& items, std::size_t index) {
  return const_cast<std::uint8_t*>(static_cast<const std::uint8_t*>(items.data)) +
         index * item_bytes(item);
}

}  // namespace

bool store_text(Pools& pools, Span& held, Text text) {
  if (held.text() == text) return false;
  // The new text may be a part of the old.
  const Span old = held;
  held = {text.empty() ? nullptr : std::memcpy(pools.take(text.size()), text.data(), text.size()),
          text.size()};
  if (old.size > 0) pools.give(old.data, old.size);
  return true;
}

bool store_numbers(double* held, const double* numbers, std::size_t count) {
  bool differs = false;
  for (std::size_t i = 0; i < count; i++) {
    if (held[i] == numbers[i] || (std::isnan(held[i]) && std::isnan(numbers[i]))) continue;
    held[i] = numbers[i];
    differs = true;
  }
  return differs;
}

bool store_item(Pools& pools, const Typed& list, const Span& items, std::size_t index,
                Operand item) {
  std::uint8_t* at = item_address(list.item, items, index);
  if (holds_text(list.item)) return store_text(pools, view<Span>(at), item.span.text());
  item.axis[0] =
      list.enumeration ? option_at(list, item.axis[0]) : converted(list.item, item.axis[0]);
  return store_numbers(&view<double>(at), item.axis, axes_of(list.item));
}

void resize_list(Pools& pools, KeyType item, Span& items, std::size_t count) {
  for (std::size_t i = count; i < items.size; i++) {
    std::uint8_t* at = item_address(item, items, i);
    if (holds_text(item)) store_text(pools, view<Span>(at), {});
    std::memset(at, 0, item_bytes(item));
  }
  const Span old = items;
  items.size = count;
  if (list_bytes(item, count) == list_bytes(item, old.size)) return;
  std::uint8_t* block = count == 0 ? nullptr : pools.take(list_bytes(item, count));
  items.data = block;
  if (old.size == 0) return;
  if (block) std::memcpy(block, old.data, std::min(count, old.size) * item_bytes(item));
  pools.give(old.data, list_bytes(item, old.size));
}

Operand item_at(KeyType item, const Span& items, std::size_t index) {
  std::uint8_t* at = item_address(item, items, index);
  if (holds_text(item)) return Operand::of(view<Span>(at).text());
  Operand found = Operand::of(0);
  std::copy_n(&view<double>(at), axes_of(item), found.axis);
  return found;
}

int find_item(KeyType item, const Span& items, Operand wanted) {
  wanted.axis[0] = converted(item, wanted.axis[0]);
  for (std::size_t i = 0; i < items.size; i++) {
    const Operand each = item_at(item, items, i);
    const bool is_equal = holds_text(item)
                              ? each.span.text() == wanted.span.text()
                              : std::equal(each.axis, each.axis + axes_of(item), wanted.axis);
    if (is_equal) return static_cast<int>(i);
  }
  return -1;
}

std::int32_t option_at(const Typed& key, double number) {
  return std::clamp(clamp_to_int(number), 0, static_cast<std::int32_t>(key.options().size()) - 1);
}

}  // namespace espalier::detail
