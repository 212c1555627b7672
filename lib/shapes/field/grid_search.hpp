#pragma once

#include "shapes/field/height_grid.hpp"

/// A convex piece over a height field. The triangles that its box meets are packed into leaves as
/// they are found, so that the kernels that cull a mesh's leaves cull them too.
namespace choque::detail {

template <std::floating_point T>
struct GridSearch {
  /// Visits the triangles that the volume may touch, until `visit` returns false.
  static void near(const HeightGrid<T>& grid, const Aabb<3, T>& box,
                   const simd::BoundingVolume<T>& volume, Callback<bool, std::uint32_t> visit);
  /// Visits those that it may meet as it moves along its direction. `visit` returns the new limit.
  static void along(const HeightGrid<T>& grid, const Aabb<3, T>& box,
                    const simd::BoundingVolume<T>& volume, T limit,
                    Callback<T, std::uint32_t> visit);
};

}  // namespace choque::detail
