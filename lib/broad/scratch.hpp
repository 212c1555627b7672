#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>

namespace choque::detail {

/// Working memory that only ever grows. It is not cleared, so what is never used costs nothing.
template <class E>
  requires std::is_trivially_copyable_v<E>
class Scratch {
 public:
  /// Room for `count` elements. What it held before may be lost.
  std::span<E> take(std::size_t count) {
    if (capacity_ < count) {
      // Headroom, so that a scene that changes a little does not allocate again.
      const std::size_t capacity = count + count / 4 + 64;
      bytes_ = std::make_unique_for_overwrite<std::byte[]>(capacity * sizeof(E));
      capacity_ = capacity;
    }
    return {reinterpret_cast<E*>(bytes_.get()), count};
  }

 private:
  std::unique_ptr<std::byte[]> bytes_;
  std::size_t capacity_ = 0;
};

}  // namespace choque::detail
