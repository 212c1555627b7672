#include "allocation/allocator.hpp"

#include <cstdlib>
#include <memory>
#include <new>

#include "support/testing.hpp"

/// A program of its own, since it replaces the global allocator to count calls.
namespace {

void* counted(std::size_t size) {
  void* const memory =
      choque::test::allocations++ == choque::test::failing ? nullptr : std::malloc(size + 1);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

}  // namespace

// Inlined into callers, these would look to GCC like `free` on memory from `new`.
[[gnu::noinline]] void* operator new(std::size_t size) { return counted(size); }
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }

// Windows has no std::aligned_alloc. So take more, and keep its address before the aligned part.
[[gnu::noinline]] void* operator new(std::size_t size, std::align_val_t alignment) {
  std::size_t room = size + static_cast<std::size_t>(alignment);
  void* const whole = operator new(room + sizeof(void*));
  void* aligned = static_cast<char*>(whole) + sizeof(void*);
  std::align(static_cast<std::size_t>(alignment), size, aligned, room);
  static_cast<void**>(aligned)[-1] = whole;
  return aligned;
}
[[gnu::noinline]] void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
  if (memory != nullptr) operator delete(static_cast<void**>(memory)[-1]);
}
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t alignment) noexcept {
  operator delete(memory, alignment);
}

namespace choque::test {

TEST(Allocation, IsCounted) {
  EXPECT_GT(allocations_in([] { EXPECT_EQ(face_normals(Box<2>{}).size(), 4U); }), 0U);
}

}  // namespace choque::test
