#pragma once

#include "shapes/field/height_grid.hpp"
#include "shapes/posed.hpp"
#include "shapes/surface/mesh_data.hpp"

namespace choque::detail {

/// A mesh or a height field: triangles, shared between copies of any size.
template <class S>
concept SurfaceShape =
    std::same_as<S, Mesh<ScalarOf<S>>> || std::same_as<S, HeightField<ScalarOf<S>>>;

/// With a factor for each of its own axes.
template <SurfaceShape S, class T = ScalarOf<S>>
Result<S> stretched(const S& surface, const Point<3>& factors) {
  const auto& old = Access::data(surface);
  const Point<3> scale = old.scale * factors;
  const Aabb<3, T>& box = old.geometry->box;
  if (auto ok = check_scaled_size<T, 3>({Point<3>(box.min) * scale, Point<3>(box.max) * scale});
      !ok)
    return ok.error();
  if (!(greater(max_abs(scale), max_abs(1.0 / scale)) <= limits::max_coordinate<T>))
    return Error{ErrorCode::LimitExceeded,
                 "the whole scale must be from limits::min_extent to limits::max_coordinate"};
  return with_geometry(surface, Instance(old.geometry, scale));
}

template <SurfaceShape S>
Result<S> resized(const S& surface, ScalarOf<S> factor) {
  return stretched(surface, Point<3>(factor));
}

}  // namespace choque::detail
