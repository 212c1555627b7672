#include "math/inlining.hpp"
#include "math/instantiate.hpp"
#include "shapes/field/height_grid.hpp"
#include "shapes/surface/support_plane.hpp"

namespace choque::detail {

template <std::floating_point T>
CHOQUE_FLATTEN Exposure exposure_of(const HeightGrid<T>& grid, std::uint32_t triangle,
                                    const Point<3>& scale, const Point<3>& normal) {
  const std::array<GridPlace, 3> samples = grid.samples_of(triangle);
  const SupportPlane<T> plane(grid.triangle(samples), scale, normal);
  // A step off the near border wraps round, and so is past the far one.
  const auto exists = [&](const GridPlace& sample) {
    return sample.x <= grid.cells.x && sample.y <= grid.cells.y && !std::isnan(grid.height(sample));
  };
  const auto rises = [&](const GridPlace& sample) {
    return exists(sample) && plane.is_under(Point<3>(grid.vertex(sample)));
  };

  const auto at_corner = [&](std::uint32_t corner) {
    // The six samples around it, in order. Each two in a row make a triangle with it.
    constexpr std::uint32_t back = ~0U;
    const std::array<GridPlace, 6> steps{
        {{1, 0}, {0, 1}, {back, 1}, {back, 0}, {0, back}, {1, back}}};
    const auto around = [&](std::size_t i) { return samples[corner] + steps[i % 6]; };
    for (std::size_t i = 0; i < 6; ++i) {
      if (rises(around(i)) && (exists(around(i + 1)) || exists(around(i + 5))))
        return Exposure::Hidden;
    }
    return Exposure::Open;
  };
  // Two triangles that share an edge make a parallelogram on the grid.
  const auto along_edge = [&](std::uint32_t edge) {
    return rises(samples[edge] + samples[(edge + 1) % 3] - samples[(edge + 2) % 3])
               ? Exposure::Hidden
               : Exposure::Open;
  };
  return plane.exposure(at_corner, along_edge);
}

#define CHOQUE_GRID_EXPOSURE(T)                                                       \
  template Exposure exposure_of(const HeightGrid<T>&, std::uint32_t, const Point<3>&, \
                                const Point<3>&);
CHOQUE_FOR_EACH_3D_SCALAR(CHOQUE_GRID_EXPOSURE)

}  // namespace choque::detail
