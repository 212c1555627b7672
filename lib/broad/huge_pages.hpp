#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>
#include <vector>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace choque::detail {

/// An empty vector with room for `count`. In a large tree every step is on another page, and
/// finding the page takes as long as reading it. So Linux is asked for huge pages; a refusal
/// changes nothing.
template <class E>
  requires std::is_trivially_copyable_v<E>
std::vector<E> with_huge_pages(std::size_t count) {
  std::vector<E> list;
  list.reserve(count);
#ifdef MADV_HUGEPAGE
  constexpr std::size_t page = std::size_t{1} << 21U;
  void* start = list.data();
  if (std::size_t room = count * sizeof(E); std::align(page, page, start, room) != nullptr)
    madvise(start, room / page * page, MADV_HUGEPAGE);
#endif
  return list;
}

}  // namespace choque::detail
