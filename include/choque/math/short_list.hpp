#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>

namespace choque {

/// Up to `N` elements, held without allocating.
template <std::semiregular E, std::size_t N>
class ShortList {
 public:
  /// The most elements that it can hold.
  static constexpr std::size_t capacity = N;

  /// How many elements it holds.
  [[nodiscard]] std::size_t size() const { return size_; }

  /// Whether it holds none.
  [[nodiscard]] bool empty() const { return size_ == 0; }

  /// An element; `index` is below `size()`.
  [[nodiscard]] const E& operator[](std::size_t index) const { return elements_[index]; }

  /// The same, to change.
  [[nodiscard]] E& operator[](std::size_t index) { return elements_[index]; }

  /// The first element.
  [[nodiscard]] const E* begin() const { return elements_.data(); }

  /// Past the last element.
  [[nodiscard]] const E* end() const { return elements_.data() + size_; }

  /// Adds an element, unless it is full.
  void push_back(const E& element) {
    if (size_ < capacity) elements_[size_++] = element;
  }

  /// Whether both hold equal elements, in the same order.
  [[nodiscard]] bool operator==(const ShortList& other) const {
    bool same = size_ == other.size_;
    for (std::size_t i = 0; same && i < size_; ++i) same = elements_[i] == other.elements_[i];
    return same;
  }

 private:
  std::array<E, capacity> elements_{};
  std::uint32_t size_ = 0;
};

}  // namespace choque
