// Where all of the library's memory comes from, and the containers that take it from there.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <new>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// With 0, the link and recordings are left out. Give the library and the game the same value.
#ifndef ESPALIER_LINK
#ifdef NDEBUG
#define ESPALIER_LINK 0
#else
#define ESPALIER_LINK 1
#endif
#endif

namespace espalier {

struct Allocator {
  /// Gives memory that is aligned as malloc's is. With null the process is aborted.
  void* (*allocate)(std::size_t bytes, void* user);
  void (*release)(void* memory, void* user);
  void* user;
};

/// Replaces malloc and free. Call it while no object of this library exists.
void set_allocator(const Allocator& allocator);

namespace detail {

void* allocate(std::size_t bytes);
void release(void* memory);

template <class T> struct StdAllocator {
  using value_type = T;
  StdAllocator() = default;
  template <class Other> StdAllocator(const StdAllocator<Other>& /*other*/) {}
  // NOLINTNEXTLINE(bugprone-sizeof-expression): a container may hold pointers.
  T* allocate(std::size_t count) { return static_cast<T*>(detail::allocate(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t /*count*/) { release(static_cast<void*>(memory)); }
  template <class Other> bool operator==(const StdAllocator<Other>& /*other*/) const {
    return true;
  }
  template <class Other> bool operator!=(const StdAllocator<Other>& /*other*/) const {
    return false;
  }
};

/// An object that is owned through a base class must have that base first.
struct Destroy {
  template <class T> void operator()(T* object) const {
    object->~T();
    release(object);
  }
};

}  // namespace detail

using Text = std::string_view;
using String = std::basic_string<char, std::char_traits<char>, detail::StdAllocator<char>>;
template <class T> using Vector = std::vector<T, detail::StdAllocator<T>>;
template <class K, class V>
using Map = std::map<K, V, std::less<>, detail::StdAllocator<std::pair<const K, V>>>;
template <class T> using Owned = std::unique_ptr<T, detail::Destroy>;
template <class T> using Shared = std::shared_ptr<T>;

template <class T, class... Args> Owned<T> make_owned(Args&&... args) {
  static_assert(alignof(T) <= alignof(std::max_align_t),
                "The allocator aligns only as malloc does.");
  return Owned<T>(new (detail::allocate(sizeof(T))) T(std::forward<Args>(args)...));
}

template <class T, class... Args> Shared<T> share(Args&&... args) {
  return std::allocate_shared<T>(detail::StdAllocator<T>(), std::forward<Args>(args)...);
}

}  // namespace espalier
