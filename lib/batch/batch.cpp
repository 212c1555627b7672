#include "choque/batch/batch.hpp"

#include <algorithm>
#include <bit>

#include "math/checks.hpp"
#include "math/instantiate.hpp"

namespace choque {

template <BatchShape S>
Batch<S>::Batch(const ListArg<S>& shapes) {
  reserve(shapes.span().size());
  for (const S& shape : shapes.span()) push_back(shape);
}

template <BatchShape S>
Batch<S>& Batch<S>::operator=(const Batch& other) {
  if (this == &other) return *this;
  // Some standard libraries free a vector's old room before they ask for the new.
  lines_.reserve(other.lines_.size());
  lines_ = other.lines_;
  size_ = other.size_;
  return *this;
}

template <BatchShape S>
void Batch<S>::reserve(std::size_t count) {
  if (count <= capacity()) return;
  detail::check_count("shapes", count, limits::max_batch, "max_batch").value();
  // With an odd number of lines each, the columns do not compete for the same places in the cache.
  const std::size_t lines = (count + line_length - 1) / line_length | 1U;
  Batch grown;
  grown.lines_.resize(lines * column_count);
  grown.size_ = size();
  for (std::size_t i = 0; i < column_count; ++i) std::ranges::copy(column(i), grown.start_of(i));
  *this = std::move(grown);
}

template <BatchShape S>
void Batch<S>::resize(std::size_t count) {
  reserve(count);
  while (size() < count) push_back(S{});
  size_ = count;
}

template <BatchShape S>
void Batch<S>::push_back(const S& shape) {
  if (size() == capacity()) reserve(size() + size() / 2 + 1);
  set(size_++, shape);
}

template <BatchShape S>
void Batch<S>::pop_back() {
  detail::require_index("element", 0, size());
  --size_;
}

template <BatchShape S>
void Batch<S>::read(std::size_t index, S& out) const {
  detail::require_index("element", index, size());
  std::array<Scalar, column_count> values;
  for (std::size_t i = 0; i < column_count; ++i) values[i] = data()[i * capacity() + index];
  out = std::bit_cast<S>(values);
}

template <BatchShape S>
void Batch<S>::set(std::size_t index, const S& shape) {
  detail::require_index("element", index, size());
  const auto values = std::bit_cast<std::array<Scalar, column_count>>(shape);
  for (std::size_t i = 0; i < column_count; ++i) start_of(i)[index] = values[i];
}

template <BatchShape S>
void Batch<S>::swap_remove(std::size_t index) {
  detail::require_index("element", index, size());
  set(index, (*this)[size_ - 1]);
  --size_;
}

template <BatchShape S>
auto Batch<S>::column(std::size_t index) -> std::span<Scalar> {
  detail::require_index("column", index, column_count);
  return {start_of(index), size()};
}

template <BatchShape S>
auto Batch<S>::column(std::size_t index) const -> std::span<const Scalar> {
  detail::require_index("column", index, column_count);
  return {data() + index * capacity(), size()};
}

template <BatchShape S>
auto Batch<S>::field(std::size_t index, int axis) -> std::span<Scalar> {
  constexpr std::size_t dimension = dimension_of<S>;
  detail::require_index("axis", static_cast<std::size_t>(axis), dimension);
  return column(index * dimension + static_cast<std::size_t>(axis));
}

template <BatchShape S>
auto Batch<S>::start_of(std::size_t column) -> Scalar* {
  return reinterpret_cast<Scalar*>(lines_.data()) + column * capacity();
}

#define CHOQUE_BATCHES(D, T)           \
  template class Batch<Sphere<D, T>>;  \
  template class Batch<Aabb<D, T>>;    \
  template class Batch<Capsule<D, T>>; \
  template class Batch<Box<D, T>>;
CHOQUE_FOR_EACH_SPACE(CHOQUE_BATCHES)

}  // namespace choque
