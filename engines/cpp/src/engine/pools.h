// The memory of agents: their instances, blackboards, text and lists.
#pragma once

#include "espalier/value.h"

namespace espalier::detail {

/// Bytes of a block as the type that its layout gives them.
template <class T> T& view(std::uint8_t* bytes) { return *reinterpret_cast<T*>(bytes); }

constexpr std::size_t align_up(std::size_t offset, std::size_t alignment) {
  return (offset + alignment - 1) & ~(alignment - 1);
}

/// Hands out zeroed blocks, with a free list for each size. A block never moves, and the allocator
/// gets its memory back only when the pools are destroyed.
class Pools {
public:
  struct Pool {
    std::size_t block_bytes = 0, used = 0, free = 0;
    /// The first free block, which begins with the address of the next.
    std::uint8_t* next = nullptr;
  };

  /// Steps of 8 bytes up to 128, and then powers of two.
  static std::size_t size_class(std::size_t bytes);
  std::uint8_t* take(std::size_t bytes);
  void give(const void* block, std::size_t bytes);
  const auto& all() const { return pools_; }

private:
  Pool& pool_for(std::size_t bytes);

  Pool pools_[16 + 56];
  Vector<Owned<std::uint8_t>> pages_;
  /// What is left of the latest page.
  std::uint8_t* fresh_ = nullptr;
  std::size_t fresh_bytes_ = 0;
};

}  // namespace espalier::detail
