#pragma once

#include "choque/shapes/shape.hpp"

namespace choque {
namespace detail {

template <int D, class T>
  requires Space<D, T>
struct Enclosure {
  static bool encloses(ShapeRef<D, T> outer, ShapeRef<D, T> inner);
};

}  // namespace detail

/// Whether all of `inner` lies in `outer`, which is a convex shape or a half-space. Touching from
/// inside counts, to within the manual's accuracy, so a shape encloses itself.
/// Throws `ResultError` if `outer` is a compound, a mesh or a height field.
template <ShapeArg A, ShapeArg B>
[[nodiscard]] bool encloses(const A& outer, const B& inner) {
  return Like<detail::Enclosure, A>::encloses(detail::ref(outer), detail::ref_like<A>(inner));
}

}  // namespace choque
