#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "choque/math/arguments.hpp"
#include "choque/shapes/shape.hpp"

namespace choque {

/// The shapes that a `Batch` can hold.
template <class S>
concept BatchShape =
    AnyShape<S> && (std::same_as<S, Like<Sphere, S>> || std::same_as<S, Like<Aabb, S>> ||
                    std::same_as<S, Like<Box, S>> || std::same_as<S, Like<Capsule, S>>);

/// Shapes stored as one array for each coordinate, which is the layout that SIMD needs.
///
/// It reads like a `std::vector`, except that elements come back by value. An index or an axis out
/// of range throws `ResultError`. Growing it invalidates the spans of its columns.
template <BatchShape S>
class Batch {
  static_assert(Like<detail::IsBuilt, S>::value);

 public:
  /// `float` or `double`.
  using Scalar = ScalarOf<S>;

  /// How many numbers make one shape.
  static constexpr std::size_t column_count = sizeof(S) / sizeof(Scalar);

  /// An empty batch.
  Batch() = default;

  /// Copies a braced list of shapes.
  Batch(std::initializer_list<S> shapes) : Batch(ListArg<S>(shapes)) {}

  /// Copies any range of shapes.
  explicit Batch(const ListArg<S>& shapes);

  /// A copy.
  Batch(const Batch& other) = default;

  /// Leaves `other` empty.
  Batch(Batch&& other) noexcept = default;

  /// If memory runs out, it is left as it was.
  Batch& operator=(const Batch& other);

  /// Leaves `other` empty.
  Batch& operator=(Batch&& other) noexcept = default;

  /// How many shapes it holds.
  [[nodiscard]] std::size_t size() const { return lines_.empty() ? 0 : size_; }

  /// Whether it holds none.
  [[nodiscard]] bool empty() const { return size() == 0; }

  /// How many shapes it can hold before it must grow.
  [[nodiscard]] std::size_t capacity() const { return lines_.size() / column_count * line_length; }

  /// Makes room for `count` shapes.
  void reserve(std::size_t count);

  /// Drops shapes from the end, or adds default ones.
  void resize(std::size_t count);

  /// Drops every shape and keeps the memory.
  void clear() { size_ = 0; }

  /// Adds a shape at the end.
  void push_back(const S& shape);

  /// Drops the last shape.
  void pop_back();

  /// A copy of a shape. It is `const` so that `batch[i] = shape` does not compile: use `set`.
  [[nodiscard]] CHOQUE_INLINE const S operator[](std::size_t index) const {
    S shape;
    read(index, shape);
    return shape;
  }

  /// Replaces a shape.
  void set(std::size_t index, const S& shape);

  /// Removes a shape by moving the last one into its place.
  void swap_remove(std::size_t index);

  /// One of the numbers of every shape. Columns are in the order of the shape's fields.
  [[nodiscard]] std::span<Scalar> column(std::size_t index);

  /// One of the numbers of every shape. Columns are in the order of the shape's fields.
  [[nodiscard]] std::span<const Scalar> column(std::size_t index) const;

  /// One coordinate of every centre, to read or write.
  [[nodiscard]] std::span<Scalar> center(int axis)
    requires std::same_as<S, Like<Sphere, S>> || std::same_as<S, Like<Box, S>>
  {
    return field(0, axis);
  }

  /// Every radius, to read or write.
  [[nodiscard]] std::span<Scalar> radius()
    requires std::same_as<S, Like<Sphere, S>> || std::same_as<S, Like<Capsule, S>>
  {
    return column(column_count - 1);
  }

  /// One coordinate of every capsule's first end, to read or write.
  [[nodiscard]] std::span<Scalar> a(int axis)
    requires std::same_as<S, Like<Capsule, S>>
  {
    return field(0, axis);
  }

  /// One coordinate of every capsule's second end, to read or write.
  [[nodiscard]] std::span<Scalar> b(int axis)
    requires std::same_as<S, Like<Capsule, S>>
  {
    return field(1, axis);
  }

  /// One half extent of every box, to read or write.
  [[nodiscard]] std::span<Scalar> half_extents(int axis)
    requires std::same_as<S, Like<Box, S>>
  {
    return field(1, axis);
  }

  /// One coordinate of every least corner, to read or write.
  [[nodiscard]] std::span<Scalar>(min)(int axis)
    requires std::same_as<S, Like<Aabb, S>>
  {
    return field(0, axis);
  }

  /// One coordinate of every greatest corner, to read or write.
  [[nodiscard]] std::span<Scalar>(max)(int axis)
    requires std::same_as<S, Like<Aabb, S>>
  {
    return field(1, axis);
  }

  /// Where the first column starts. Each further one starts `capacity()` numbers later.
  [[nodiscard]] const Scalar* data() const {
    return reinterpret_cast<const Scalar*>(lines_.data());
  }

 private:
  static constexpr std::size_t line_length = 64 / sizeof(Scalar);

  struct alignas(64) Line {
    std::array<Scalar, line_length> values;
  };

  void read(std::size_t index, S& out) const;
  [[nodiscard]] std::span<Scalar> field(std::size_t index, int axis);
  [[nodiscard]] Scalar* start_of(std::size_t column);

  std::vector<Line> lines_;
  std::size_t size_ = 0;
};

/// Spheres, by column.
template <int D, class T = float>
using SphereBatch = Batch<Sphere<D, T>>;

/// Axis-aligned boxes, by column.
template <int D, class T = float>
using AabbBatch = Batch<Aabb<D, T>>;

/// Capsules, by column.
template <int D, class T = float>
using CapsuleBatch = Batch<Capsule<D, T>>;

/// Oriented boxes, by column.
template <int D, class T = float>
using BoxBatch = Batch<Box<D, T>>;

}  // namespace choque
