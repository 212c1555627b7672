#include "broad/huge_pages.hpp"

#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace choque::detail {
namespace {

constexpr std::align_val_t cache_line{64};
[[maybe_unused]] constexpr std::size_t huge_page = std::size_t{1} << 21U;

}  // namespace

void* allocate_in_huge_pages(std::size_t bytes) {
#ifdef __linux__
  if (bytes >= huge_page) {
    void* start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) throw std::bad_alloc();
    madvise(start, bytes, MADV_HUGEPAGE);  // A refusal costs only speed.
    return start;
  }
#endif
  return ::operator new(bytes, cache_line);
}

void free_huge_pages(void* start, [[maybe_unused]] std::size_t bytes) noexcept {
#ifdef __linux__
  if (bytes >= huge_page) {
    munmap(start, bytes);
    return;
  }
#endif
  ::operator delete(start, cache_line);
}

}  // namespace choque::detail
