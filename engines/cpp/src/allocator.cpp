#include "espalier/allocator.h"

#include <cstdlib>

namespace espalier {
namespace {

void* allocate_with_malloc(std::size_t bytes, void* /*user*/) { return std::malloc(bytes); }
void release_with_free(void* memory, void* /*user*/) { std::free(memory); }

Allocator current_allocator{allocate_with_malloc, release_with_free, nullptr};

}  // namespace

void set_allocator(const Allocator& allocator) { current_allocator = allocator; }

void* detail::allocate(std::size_t bytes) {
  void* memory = current_allocator.allocate(bytes, current_allocator.user);
  if (!memory) std::abort();
  return memory;
}

void detail::release(void* memory) { current_allocator.release(memory, current_allocator.user); }

}  // namespace espalier
