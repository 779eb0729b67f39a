#include "engine/pools.h"

#include <algorithm>
#include <cstring>

// With 0 each block is an allocation of its own, so that the address sanitizer sees where it ends.
#ifndef ESPALIER_PAGE_BYTES
#define ESPALIER_PAGE_BYTES 16384
#endif

namespace espalier::detail {

std::size_t Pools::size_class(std::size_t bytes) {
  if (bytes <= 128) return align_up(std::max<std::size_t>(bytes, 1), 8);
  std::size_t size = 256;
  while (size < bytes) size *= 2;
  return size;
}

Pools::Pool& Pools::pool_for(std::size_t bytes) {
  const std::size_t size = size_class(bytes);
  std::size_t index = std::min<std::size_t>(size, 128) / 8 - 1;
  for (std::size_t rest = size; rest > 128; rest /= 2) index++;
  pools_[index].block_bytes = size;
  return pools_[index];
}

std::uint8_t* Pools::take(std::size_t bytes) {
  constexpr std::size_t page_bytes = ESPALIER_PAGE_BYTES;
  Pool& pool = pool_for(bytes);
  std::uint8_t* block = pool.next;
  if (block) {
    pool.next = view<std::uint8_t*>(block);
    pool.free--;
  } else {
    if (fresh_bytes_ < pool.block_bytes) {
      fresh_bytes_ = std::max(page_bytes, pool.block_bytes);
      fresh_ = pages_.emplace_back(static_cast<std::uint8_t*>(allocate(fresh_bytes_))).get();
    }
    block = fresh_;
    fresh_ += pool.block_bytes;
    fresh_bytes_ -= pool.block_bytes;
  }
  pool.used++;
  std::memset(block, 0, pool.block_bytes);
  return block;
}

void Pools::give(const void* block, std::size_t bytes) {
  Pool& pool = pool_for(bytes);
  auto* freed = const_cast<std::uint8_t*>(static_cast<const std::uint8_t*>(block));
  std::memcpy(freed, static_cast<const void*>(&pool.next), sizeof pool.next);
  pool.next = freed;
  pool.used--;
  pool.free++;
}

}  // namespace espalier::detail
