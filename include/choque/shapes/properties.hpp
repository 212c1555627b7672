#pragma once

#include <concepts>
#include <type_traits>

#include "choque/math/result.hpp"
#include "choque/shapes/shape.hpp"

namespace choque {
namespace detail {

template <int D, class T>
  requires Space<D, T>
struct Properties {
  static void bounds(ShapeRef<D, T> shape, Aabb<D, T>& out);
  static T measure(ShapeRef<D, T> shape);
  static Result<void> validate(ShapeRef<D, T> shape);
  static Shape<D, T> transformed(ShapeRef<D, T> shape, const Pose<D, T>& pose);
  static void transformed(const Aabb<D, T>& box, const Pose<D, T>& pose, Box<D, T>& out);
};

}  // namespace detail

/// The smallest axis-aligned box around a shape, to the rounding of its coordinates. That of a
/// `HalfSpace` is infinite, except on the side that its normal points to if that is along an axis.
template <ShapeArg S>
[[nodiscard]] CHOQUE_INLINE Like<Aabb, S> bounds(const S& shape) {
  Like<Aabb, S> box;
  Like<detail::Properties, S>::bounds(detail::ref(shape), box);
  return box;
}

/// The area in 2D, the volume in 3D. For a `Compound` it is the sum over the parts. For a `Mesh`
/// it is the sum over its closed shells, less their cavities. It is 0 for a `HeightField`,
/// and infinite for a `HalfSpace`. That of a `Custom` is measured on a fine
/// hull inside it, to about a thousandth.
template <ShapeArg S>
[[nodiscard]] ScalarOf<S> measure(const S& shape) {
  return Like<detail::Properties, S>::measure(detail::ref(shape));
}

/// Succeeds if queries can use the shape, and otherwise says what is wrong with it.
template <ShapeArg S>
Result<void> validate(const S& shape) {
  return Like<detail::Properties, S>::validate(detail::ref(shape));
}

/// The shape after `pose` is applied to it. An `Aabb` in a `Shape` becomes a `Box` if it is turned.
template <ShapeArg S>
  requires(!std::same_as<S, Like<Aabb, S>>)
[[nodiscard]] CHOQUE_INLINE S transformed(const S& shape, const Like<Pose, S>& pose) {
  Like<Shape, S> moved = Like<detail::Properties, S>::transformed(detail::ref(shape), pose);
  if constexpr (std::same_as<S, Like<Shape, S>>) {
    return moved;
  } else {
    return *static_cast<const S*>(detail::ref(moved).shape);
  }
}

/// The box after `pose` is applied to it. It is a `Box`, since the pose may turn it.
template <int D, class T>
[[nodiscard]] CHOQUE_INLINE Box<D, T> transformed(const Aabb<D, T>& box,
                                                  const std::type_identity_t<Pose<D, T>>& pose) {
  Box<D, T> moved;
  detail::Properties<D, T>::transformed(box, pose, moved);
  return moved;
}

}  // namespace choque
