#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <type_traits>

namespace choque::detail {

/// Up to `N` elements, without allocating. Unused elements are left uninitialised.
template <class E, std::size_t N>
  requires std::is_trivially_copyable_v<E>
class Few {
 public:
  Few() {}

  /// False if it is full.
  bool add(const E& element) {
    if (size_ == N) return false;
    std::construct_at(items_ + size_++, element);
    return true;
  }

  void erase_if(const std::predicate<E> auto& is_unwanted) {
    size_ = static_cast<std::size_t>(std::remove_if(begin(), end(), is_unwanted) - begin());
  }

  void clear() { size_ = 0; }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] const E& operator[](std::size_t i) const { return items_[i]; }
  [[nodiscard]] E* begin() { return items_; }
  [[nodiscard]] E* end() { return items_ + size_; }
  [[nodiscard]] const E* begin() const { return items_; }
  [[nodiscard]] const E* end() const { return items_ + size_; }

 private:
  union {
    E items_[N];
  };
  std::size_t size_ = 0;
};

}  // namespace choque::detail
