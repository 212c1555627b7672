#pragma once

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstdint>
#include <vector>

namespace choque::detail {

/// A set of small numbers, as bits.
class IndexSet {
 public:
  void make_room(std::uint32_t index) {
    if (index / 64 >= words_.size()) words_.resize(index / 64 + 1);
  }

  void insert(std::uint32_t index) {
    size_ += contains(index) ? 0 : 1;
    words_[index / 64] |= std::uint64_t{1} << (index % 64);
  }

  void clear() {
    if (size_ > 0) std::ranges::fill(words_, 0);
    size_ = 0;
  }

  [[nodiscard]] bool contains(std::uint32_t index) const {
    return (words_[index / 64] >> (index % 64) & 1U) != 0;
  }

  [[nodiscard]] std::size_t size() const { return size_; }

  /// In ascending order.
  void for_each(const std::invocable<std::uint32_t> auto& visit) const {
    for (std::uint32_t word = 0; word < words_.size(); ++word) {
      for (std::uint64_t bits = words_[word]; bits != 0; bits &= bits - 1)
        visit(64 * word + static_cast<std::uint32_t>(std::countr_zero(bits)));
    }
  }

 private:
  std::vector<std::uint64_t> words_;
  std::size_t size_ = 0;
};

}  // namespace choque::detail
