#pragma once

#include <type_traits>

#include "choque/math/result.hpp"
#include "choque/shapes/shape.hpp"

namespace choque {

/// How a solid of density 1 resists being moved and turned.
template <int D, class T = float>
  requires Space<D, T>
struct MassProperties {
  T measure = 0;             ///< Its area or volume, and so its mass.
  Vec<D, T> centroid{T(0)};  ///< Its centre of mass.

  /// About the centroid: the moment in 2D, and in 3D the tensor along the world's axes.
  std::conditional_t<D == 2, T, Mat<3, T>> inertia{T(0)};

  /// Whether all fields are equal.
  bool operator==(const MassProperties&) const = default;
};

namespace detail {

template <int D, class T>
  requires Space<D, T>
struct Masses {
  static Result<MassProperties<D, T>> of(ShapeRef<D, T> shape);
};

}  // namespace detail

/// The mass, centroid and inertia of a solid shape or a closed mesh. Where parts overlap, each
/// counts. A shape that is invalid or has no area or volume is an error, and so is an open mesh, a
/// height field or a half-space.
template <ShapeArg S>
[[nodiscard]] CHOQUE_INLINE Result<Like<MassProperties, S>> mass_properties(const S& shape) {
  return Like<detail::Masses, S>::of(detail::ref(shape));
}

}  // namespace choque
