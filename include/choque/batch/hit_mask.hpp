#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>
#include <vector>

namespace choque {
namespace detail {

struct MaskWriter;

}  // namespace detail

/// One bit for each element of a batch: the result of a batch query. Reuse one to avoid allocating.
class HitMask {
 public:
  /// Steps through the indices of the set bits.
  class Iterator {
   public:
    using value_type = std::size_t;                       ///< An index.
    using difference_type = std::ptrdiff_t;               ///< A number of steps.
    using iterator_category = std::forward_iterator_tag;  ///< It goes forwards only.

    /// An iterator over nothing.
    Iterator() = default;

    /// The index.
    std::size_t operator*() const {
      return word_ * 64 + static_cast<std::size_t>(std::countr_zero(bits_));
    }

    /// Moves to the next set bit.
    Iterator& operator++() {
      bits_ &= bits_ - 1;
      while (bits_ == 0 && ++word_ < words_.size()) bits_ = words_[word_];
      return *this;
    }

    /// Moves to the next set bit, and returns the place that it left.
    Iterator operator++(int) {
      const Iterator before = *this;
      ++*this;
      return before;
    }

    /// Whether two iterators over one mask are at the same place.
    bool operator==(const Iterator& other) const {
      return word_ == other.word_ && bits_ == other.bits_;
    }

   private:
    friend HitMask;

    Iterator(std::span<const std::uint64_t> words, std::size_t word) : words_(words), word_(word) {
      if (word < words.size()) bits_ = words[word];
      if (word < words.size() && bits_ == 0) ++*this;
    }

    std::span<const std::uint64_t> words_;
    std::size_t word_ = 0;
    std::uint64_t bits_ = 0;
  };

  /// The indices of the hits, ascending. Valid until the mask is written again.
  class Indices {
   public:
    /// The first hit.
    [[nodiscard]] Iterator begin() const { return {mask_->words_, 0}; }

    /// Past the last hit.
    [[nodiscard]] Iterator end() const { return {mask_->words_, mask_->words_.size()}; }

    /// How many hits there are.
    [[nodiscard]] std::size_t size() const { return mask_->count(); }

    /// Whether there are none.
    [[nodiscard]] bool empty() const { return size() == 0; }

   private:
    friend HitMask;

    explicit Indices(const HitMask* mask) : mask_(mask) {}

    const HitMask* mask_;
  };

  /// How many elements were tested.
  [[nodiscard]] std::size_t size() const { return words_.empty() ? 0 : size_; }

  /// How many were hit.
  [[nodiscard]] std::size_t count() const { return words_.empty() ? 0 : count_; }

  /// Whether an element was hit. False past the end.
  [[nodiscard]] bool operator[](std::size_t index) const {
    return index < size() && (words_[index / 64] >> (index % 64) & 1U) != 0;
  }

  /// The indices of the hits, ascending.
  [[nodiscard]] Indices indices() const& { return Indices(this); }

  /// The indices would outlive a temporary mask.
  void indices() && = delete;

  /// Whether two masks have the same size and the same hits.
  [[nodiscard]] bool operator==(const HitMask& other) const {
    return size() == other.size() && words_ == other.words_;
  }

 private:
  friend detail::MaskWriter;

  std::vector<std::uint64_t> words_;
  std::size_t size_ = 0;
  std::size_t count_ = 0;
};

}  // namespace choque
