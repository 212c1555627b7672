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
                                                  const Vec<2, T>& spacing);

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
  void read(std::size_t index, std::optional<Triangle<3, T>>& out) const;
  explicit HeightField(std::shared_ptr<const detail::Instance<detail::HeightGrid<T>>> data)
      : HeightField::Posed(std::move(data)) {}
};

}  // namespace choque
