#pragma once

#include <cstddef>
#include <optional>

#include "choque/math/arguments.hpp"
#include "choque/math/result.hpp"
#include "choque/shapes/posed.hpp"
#include "choque/shapes/primitives.hpp"

namespace choque {

namespace detail {
template <std::floating_point T>
struct HeightGrid;
}  // namespace detail

/// How a `HeightField` behaves.
struct HeightFieldOptions {
  /// Whether it is filled below its surface, so that a buried shape touches it and is pushed out.
  bool solid = false;
};

/// Terrain as a grid of heights. It answers as the two-sided `Mesh` of its triangles does, in far
/// less memory. Cheap to copy.
///
/// Sample `i` of row `j` is at `(i * spacing.x, height, j * spacing.y)`. The cell that starts there
/// is cut from `(i + 1, j)` to `(i, j + 1)`. Triangle `2 * (j * (columns - 1) + i)` has the corner
/// `(i, j)`, and the next one has `(i + 1, j + 1)`.
template <std::floating_point T = float>
class HeightField : public Posed<3, T, detail::Instance<detail::HeightGrid<T>>> {
 public:
  /// Copies the heights, row by row. A NaN makes a hole of every triangle that has it as a corner.
  /// Fewer than 2 rows or columns, a short last row, an infinite height, a spacing that is not
  /// positive, or no triangle at all is an error.
  [[nodiscard]] static Result<HeightField> create(const ListArg<T>& heights, std::size_t columns,
                                                  const Vec<2, T>& spacing,
                                                  const HeightFieldOptions& options = {});

  /// A copy in which a rectangle of samples is replaced. It starts at `column` and `row`, and its
  /// `heights` come in rows of `columns`. The copy shares all that it can, so this is quick however
  /// large the field is. A rectangle that leaves the field is an error, as are heights that
  /// `create` refuses.
  [[nodiscard]] Result<HeightField> with_heights(std::size_t column, std::size_t row,
                                                 const ListArg<T>& heights,
                                                 std::size_t columns) const;

  /// The options that it was made with.
  [[nodiscard]] HeightFieldOptions options() const;
  /// From one sample to the next, with any scale but without the pose.
  [[nodiscard]] CHOQUE_INLINE Vec<2, T> spacing() const {
    Vec<2, T> found;
    read_spacing(found);
    return found;
  }
  /// A sample's height, in the same way. Throws `ResultError` if there is no such sample.
  [[nodiscard]] T height(std::size_t column, std::size_t row) const;

  /// How many samples are in a row.
  [[nodiscard]] std::size_t columns() const;
  /// How many rows it has.
  [[nodiscard]] std::size_t rows() const;
  /// Two for each cell, holes included.
  [[nodiscard]] std::size_t triangle_count() const { return 2 * (columns() - 1) * (rows() - 1); }

  /// A triangle in world space, or nothing for a hole. Throws `ResultError` if `index`
  /// is not below `triangle_count()`.
  [[nodiscard]] CHOQUE_INLINE std::optional<Triangle<3, T>> triangle(std::size_t index) const {
    std::optional<Triangle<3, T>> found;
    read(index, found);
    return found;
  }

 private:
  friend detail::Access;
  void read_spacing(Vec<2, T>& out) const;
  void read(std::size_t index, std::optional<Triangle<3, T>>& out) const;
  explicit HeightField(std::shared_ptr<const detail::Instance<detail::HeightGrid<T>>> data)
      : HeightField::Posed(std::move(data)) {}
};

}  // namespace choque
