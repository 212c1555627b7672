#include "choque/shapes/height_field.hpp"

#include <string>

#include "math/access.hpp"
#include "math/checks.hpp"
#include "math/instantiate.hpp"
#include "shapes/surfaces.hpp"

namespace choque {
namespace {

Result<void> check_rows(std::size_t samples, std::size_t columns) {
  if (columns > 0 && samples % columns == 0) return {};
  return Error{ErrorCode::SizeMismatch,
               std::to_string(samples) + " heights do not fill rows of " + std::to_string(columns)};
}

Result<void> check_layout(std::size_t samples, std::size_t columns) {
  if (columns < 2 || samples / 2 < columns) {
    return Error{ErrorCode::TooFew,
                 "too few heights: a height field needs at least 2 rows of 2, and has " +
                     std::to_string(samples) + " in rows of " + std::to_string(columns)};
  }
  if (auto ok = check_rows(samples, columns); !ok) return ok;
  return detail::check_count("heights", samples, limits::max_elements, "max_elements");
}

template <std::floating_point T>
Result<void> check_heights(std::span<const T> heights, double limit) {
  for (std::size_t i = 0; i < heights.size(); ++i) {
    if (std::abs(heights[i]) > limit)
      return detail::about("height", i, detail::range_error(std::isfinite(heights[i]), limit));
  }
  return {};
}

template <std::floating_point T>
Result<void> check_has_triangle(const detail::HeightGrid<T>& grid) {
  for (std::uint32_t index = 0; index < grid.piece_count; ++index) {
    if (!grid.is_hole(grid.triangle(index))) return {};
  }
  return Error{ErrorCode::TooFew,
               "too few triangles: every one of the height field's has a NaN at a corner"};
}

template <std::floating_point T>
Result<void> check_numbers(std::span<const T> heights, const detail::GridPlace& cells,
                           const Vec<2, T>& spacing) {
  if (auto ok = detail::check_point(spacing); !ok) return detail::about("the spacing", ok.error());
  if (!(detail::lesser(spacing.x, spacing.y) >= limits::min_extent<T>))
    return Error{ErrorCode::NegativeSize,
                 "the spacing must be positive, and at least limits::min_extent"};
  if (auto ok = detail::check_point(Vec<2, T>(cells) * spacing); !ok)
    return detail::about("the height field's far corner", ok.error());
  return check_heights(heights, limits::max_coordinate<T>);
}

}  // namespace

template <std::floating_point T>
Result<HeightField<T>> HeightField<T>::create(const ListArg<T>& heights, std::size_t columns,
                                              const Vec<2, T>& spacing,
                                              const HeightFieldOptions& options) {
  const std::span<const T> samples = heights.span();
  if (auto ok = check_layout(samples.size(), columns); !ok) return ok.error();
  const detail::GridPlace cells(columns - 1, samples.size() / columns - 1);
  if (auto ok = check_numbers(samples, cells, spacing); !ok) return ok.error();
  auto grid = std::make_shared<detail::HeightGrid<T>>();
  grid->heights = detail::SharedPages<T>(samples);
  grid->solid = options.solid;
  grid->cells = cells;
  grid->spacing = spacing;
  grid->build_pyramid();
  if (auto ok = check_has_triangle(*grid); !ok) return ok.error();
  return HeightField(
      std::make_shared<const detail::Instance<detail::HeightGrid<T>>>(std::move(grid)));
}

template <std::floating_point T>
Result<HeightField<T>> HeightField<T>::with_heights(std::size_t column, std::size_t row,
                                                    const ListArg<T>& heights,
                                                    std::size_t columns) const {
  const std::span<const T> samples = heights.span();
  if (auto ok = check_rows(samples.size(), columns); !ok) return ok.error();
  const std::size_t height = samples.size() / columns;
  if (column > this->columns() || columns > this->columns() - column || row > rows() ||
      height > rows() - row)
    return Error{ErrorCode::BadIndex,
                 "the rectangle of " + std::to_string(columns) + " by " + std::to_string(height) +
                     " samples at column " + std::to_string(column) + ", row " +
                     std::to_string(row) + " is outside the field of " +
                     std::to_string(this->columns()) + " by " + std::to_string(rows())};
  const auto& old = detail::Access::data(*this);
  const double limit = limits::max_coordinate<T> * detail::lesser(std::abs(old.scale.y), 1.0);
  if (auto ok = check_heights(samples, limit); !ok) return ok.error();
  if (samples.empty()) return *this;

  const auto grid = std::make_shared<detail::HeightGrid<T>>(*old.geometry);
  for (std::size_t i = 0; i < samples.size(); ++i)
    grid->heights.set((row + i / columns) * this->columns() + column + i % columns,
                      static_cast<T>(samples[i] / old.scale.y));
  grid->refit(detail::GridPlace(column, row),
              detail::GridPlace(column + columns - 1, row + height - 1));
  if (std::ranges::any_of(samples, [](T sample) { return std::isnan(sample); })) {
    if (auto ok = check_has_triangle(*grid); !ok) return ok.error();
  }
  return detail::with_geometry(*this, detail::Instance<detail::HeightGrid<T>>(grid, old.scale));
}

template <std::floating_point T>
HeightFieldOptions HeightField<T>::options() const {
  return {detail::Access::data(*this).geometry->solid};
}

template <std::floating_point T>
void HeightField<T>::read_spacing(Vec<2, T>& out) const {
  const auto& instance = detail::Access::data(*this);
  out = Vec<2, T>(instance.geometry->spacing.x * instance.scale.x,
                  instance.geometry->spacing.y * instance.scale.z);
}

template <std::floating_point T>
T HeightField<T>::height(std::size_t column, std::size_t row) const {
  detail::require_index("column", column, columns());
  detail::require_index("row", row, rows());
  const auto& instance = detail::Access::data(*this);
  return static_cast<T>(instance.geometry->height(detail::GridPlace(column, row)) *
                        instance.scale.y);
}

template <std::floating_point T>
std::size_t HeightField<T>::columns() const {
  return detail::Access::data(*this).geometry->cells.x + 1;
}

template <std::floating_point T>
std::size_t HeightField<T>::rows() const {
  return detail::Access::data(*this).geometry->cells.y + 1;
}

template <std::floating_point T>
void HeightField<T>::read(std::size_t index, std::optional<Triangle<3, T>>& out) const {
  detail::require_index("triangle", index, triangle_count());
  const auto& instance = detail::Access::data(*this);
  const Triangle<3, T> corners = instance.geometry->triangle(static_cast<std::uint32_t>(index));
  if (!instance.geometry->is_hole(corners)) out = instance.placed_triangle(corners, this->pose());
}

CHOQUE_INSTANTIATE_3D(class HeightField);

}  // namespace choque
