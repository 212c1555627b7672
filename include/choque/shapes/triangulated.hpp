#pragma once

#include <vector>

#include "choque/math/result.hpp"
#include "choque/shapes/shape.hpp"

namespace choque {
namespace detail {

template <int D, class T>
  requires Space<D, T>
struct Tessellator {
  static Result<std::vector<Triangle<D, T>>> triangulated(ShapeRef<D, T> shape, T tolerance);
};

}  // namespace detail

/// Triangles for drawing a shape: in 3D its surface, counter-clockwise as seen from outside, and in
/// 2D its area, counter-clockwise. Their corners lie on the shape, and they are within `tolerance`
/// of it.
///
/// A compound gives each part whole. An open or one-sided mesh keeps its winding. A point or a
/// segment gives none. A half-space, an invalid shape, a tolerance that is not positive, or one
/// that needs more than `limits::max_elements` triangles is an error.
template <ShapeArg S>
[[nodiscard]] Result<std::vector<Like<Triangle, S>>> triangulated(const S& shape,
                                                                  ScalarOf<S> tolerance) {
  return Like<detail::Tessellator, S>::triangulated(detail::ref(shape), tolerance);
}

}  // namespace choque
