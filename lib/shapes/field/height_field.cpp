#include "choque/shapes/height_field.hpp"

#include <string>

#include "math/access.hpp"
#include "math/checks.hpp"
#include "math/instantiate.hpp"
#include "shapes/field/height_grid.hpp"

namespace choque {
namespace {

Result<void> check_layout(std::size_t samples, std::size_t columns) {
  if (columns < 2 || samples / 2 < columns) {
    return Error{ErrorCode::TooFew,
                 "too few heights: a height field needs at least 2 rows of 2, and has " +
                     std::to_string(samples) + " in rows of " + std::to_string(columns)};
  }
  if (samples % columns != 0) {
    return Error{
        ErrorCode::SizeMismatch,
        std::to_string(samples) + " heights do not fill rows of " + std::to_string(columns)};
  }
  return detail::check_count("heights", samples, limits::max_elements, "max_elements");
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
  for (std::size_t i = 0; i < heights.size(); ++i) {
    if (std::abs(heights[i]) > limits::max_coordinate<T>)
      return detail::about(
          "height", i, detail::range_error(std::isfinite(heights[i]), limits::max_coordinate<T>));
  }
  return {};
}

}  // namespace

template <std::floating_point T>
Result<HeightField<T>> HeightField<T>::create(const ListArg<T>& heights, std::size_t columns,
                                              const Vec<2, T>& spacing) {
  const std::span<const T> samples = heights.span();
  if (auto ok = check_layout(samples.size(), columns); !ok) return ok.error();
  const detail::GridPlace cells(columns - 1, samples.size() / columns - 1);
  if (auto ok = check_numbers(samples, cells, spacing); !ok) return ok.error();
  auto grid = std::make_shared<detail::HeightGrid<T>>();
  grid->heights.assign(samples.begin(), samples.end());
  grid->cells = cells;
  grid->spacing = spacing;
  grid->build_pyramid();
  for (std::uint32_t index = 0; index < grid->piece_count; ++index) {
    if (!grid->is_hole(grid->triangle(index)))
      return HeightField(
          std::make_shared<const detail::Instance<detail::HeightGrid<T>>>(std::move(grid)));
  }
  return Error{ErrorCode::TooFew,
               "too few triangles: every one of the height field's has a NaN at a corner"};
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
