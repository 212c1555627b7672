#pragma once

#include <cstddef>
#include <type_traits>
#include <vector>

namespace choque::detail {

/// Memory that is aligned to a cache line. Allocating throws `std::bad_alloc` if there is none.
void* allocate_in_huge_pages(std::size_t bytes);
void free_huge_pages(void* start, std::size_t bytes) noexcept;

/// In a large tree every step is on another page, and finding the page takes as long as reading it.
/// So Linux is asked for huge pages. That advice stays with the addresses, so a large array gets a
/// mapping of its own, and the program's heap is left as it was.
template <class E>
  requires std::is_trivially_copyable_v<E>
struct HugePageAllocator {
  using value_type = E;

  HugePageAllocator() = default;
  template <class Other>
  HugePageAllocator(const HugePageAllocator<Other>& /*other*/) {}

  E* allocate(std::size_t count) {
    return static_cast<E*>(allocate_in_huge_pages(count * sizeof(E)));
  }
  void deallocate(E* start, std::size_t count) { free_huge_pages(start, count * sizeof(E)); }

  bool operator==(const HugePageAllocator&) const = default;
};

template <class E>
using HugeVector = std::vector<E, HugePageAllocator<E>>;

}  // namespace choque::detail
