#pragma once

#include "choque/math/result.hpp"
#include "choque/shapes/shape.hpp"

namespace choque {

namespace detail {

template <int D, class T>
  requires Space<D, T>
struct Scaling {
  static Result<Shape<D, T>> evenly(ShapeRef<D, T> shape, T factor);
  static Result<Shape<D, T>> along_axes(ShapeRef<D, T> shape, const Vec<D, T>& factors);
};

template <ShapeArg S>
Result<S> as_result_of(Result<Like<Shape, S>> any) {
  if constexpr (std::same_as<S, Like<Shape, S>>) {
    return any;
  } else {
    if (!any) return any.error();
    return *static_cast<const S*>(detail::ref(*any).shape);
  }
}

}  // namespace detail

/// The shape at `factor` times its size, about its own origin: the position of its `pose()`, or the
/// world's origin if it has none. A zero or non-finite factor is an error.
///
/// A `Mesh` or a `HeightField` shares its geometry with the result, which takes constant time.
template <ShapeArg S>
[[nodiscard]] Result<S> scaled(const S& shape, ScalarOf<S> factor) {
  return detail::as_result_of<S>(Like<detail::Scaling, S>::evenly(detail::ref(shape), factor));
}

/// The same with a factor for each of its own axes, for a `Convex`, a `Mesh` or a `HeightField`.
/// Any other shape is an error. A negative factor mirrors it, and a mesh's front stays its front.
template <ShapeArg S>
[[nodiscard]] Result<S> scaled(const S& shape, const VecOf<S>& factors) {
  return detail::as_result_of<S>(Like<detail::Scaling, S>::along_axes(detail::ref(shape), factors));
}

}  // namespace choque
