// Text and the items of lists. A key holds a span, whose data is a block from the pools. An empty
// one has no block, so memory follows the contents.
#pragma once

#include "engine/pools.h"
#include "expression/values.h"

namespace espalier::detail {

// Those that store say whether that changed anything. NaN over NaN, and -0 over 0, are no change.
bool store_text(Pools& pools, Span& held, Text text);
bool store_numbers(double* held, const double* numbers, std::size_t count);
bool store_item(Pools& pools, const Typed& list, const Span& items, std::size_t index,
                Operand item);

/// New items are zero.
void resize_list(Pools& pools, KeyType item, Span& items, std::size_t count);
Operand item_at(KeyType item, const Span& items, std::size_t index);
/// The place of the first item that equals a value, once that is converted to its type, or -1.
int find_item(KeyType item, const Span& items, Operand wanted);
/// A number, held to the options of a key's enum.
std::int32_t option_at(const Typed& key, double number);

}  // namespace espalier::detail
