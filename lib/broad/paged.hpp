#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <vector>

namespace choque::detail {

/// An array that grows a page at a time. It never moves an element, so growing never stalls.
template <std::copyable E, std::size_t PageSize>
class Paged {
 public:
  Paged() = default;
  Paged(const Paged& other) : Paged() {
    reserve(other.capacity());
    for (std::size_t page = 0; page < pages_.size(); ++page)
      std::copy_n(other.pages_[page], PageSize, pages_[page]);
  }
  Paged& operator=(const Paged&) = delete;
  ~Paged() {
    for (E* page : pages_) delete[] page;
  }

  [[nodiscard]] std::size_t capacity() const { return pages_.size() * PageSize; }

  /// New elements are value-initialised.
  void reserve(std::size_t count) {
    while (capacity() < count) {
      auto page = std::make_unique<E[]>(PageSize);
      pages_.push_back(nullptr);
      pages_.back() = page.release();
    }
  }

  [[nodiscard]] E& operator[](std::size_t i) { return pages_[i / PageSize][i % PageSize]; }
  [[nodiscard]] const E& operator[](std::size_t i) const {
    return pages_[i / PageSize][i % PageSize];
  }

  [[nodiscard]] E* const* pages() const { return pages_.data(); }

 private:
  std::vector<E*> pages_;  ///< Owned. The kernels read this as plain data.
};

}  // namespace choque::detail
