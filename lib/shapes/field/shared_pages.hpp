#pragma once

#include <algorithm>
#include <concepts>
#include <memory>
#include <span>
#include <vector>

namespace choque::detail {

/// An array whose copies share their pages, until one of them writes to a page.
template <std::semiregular E>
class SharedPages {
 public:
  SharedPages() = default;

  explicit SharedPages(std::size_t size) : size_(size) {
    for (std::size_t page = 0; page * page_size < size; ++page) pages_.push_back(new_page(page));
  }

  explicit SharedPages(std::span<const E> elements) : SharedPages(elements.size()) {
    for (std::size_t page = 0; page < pages_.size(); ++page)
      std::copy_n(&elements[page * page_size], length_of(page), pages_[page].get());
  }

  [[nodiscard]] const E& operator[](std::size_t i) const {
    return pages_[i / page_size].get()[i % page_size];
  }

  /// If this array was copied from another, that one must last until the writing is done.
  void set(std::size_t i, const E& element) {
    std::shared_ptr<E[]>& page = pages_[i / page_size];
    if (page.use_count() > 1) {
      std::shared_ptr<E[]> own = new_page(i / page_size);
      std::copy_n(page.get(), length_of(i / page_size), own.get());
      page = std::move(own);
    }
    page.get()[i % page_size] = element;
  }

 private:
  static constexpr std::size_t page_size = 4096;

  [[nodiscard]] std::size_t length_of(std::size_t page) const {
    return std::min(page_size, size_ - page * page_size);
  }
  [[nodiscard]] std::shared_ptr<E[]> new_page(std::size_t page) const {
    return std::make_unique_for_overwrite<E[]>(length_of(page));
  }

  std::vector<std::shared_ptr<E[]>> pages_;
  std::size_t size_ = 0;
};

}  // namespace choque::detail
