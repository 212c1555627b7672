#pragma once

#include "choque/shapes/shape.hpp"
#include "shapes/composite_data.hpp"

namespace choque::detail {

template <int D, class T>
inline bool is_convex(ShapeRef<D, T> shape) {
  return shape.kind != ShapeKind::Compound && shape.kind != ShapeKind::Mesh;
}

/// The shape, whose kind the caller has checked.
template <template <int, class> class S, int D, class T>
inline const S<D, T>& as(ShapeRef<D, T> shape) {
  return *static_cast<const S<D, T>*>(shape.shape);
}

/// Calls `f` with the concrete type of a convex shape.
// [visit]
template <int D, class T, std::invocable<Aabb<D, T>> F>
inline auto visit_convex(ShapeRef<D, T> shape, const F& f) {
  switch (shape.kind) {
    case ShapeKind::Aabb:
      return f(as<Aabb>(shape));
    case ShapeKind::Sphere:
      return f(as<Sphere>(shape));
    case ShapeKind::Box:
      return f(as<Box>(shape));
    case ShapeKind::Capsule:
      return f(as<Capsule>(shape));
    case ShapeKind::Triangle:
      return f(as<Triangle>(shape));
    default:
      return f(as<Convex>(shape));
  }
}
// [visit]

/// Calls `f` with the concrete type of a compound or a mesh.
template <int D, class T, std::invocable<Compound<D, T>> F>
inline auto visit_composite(ShapeRef<D, T> shape, const F& f) {
  if constexpr (D == 3) {
    if (shape.kind == ShapeKind::Mesh) return f(*static_cast<const Mesh<T>*>(shape.shape));
  }
  return f(as<Compound>(shape));
}

template <int D, class T, std::invocable<Aabb<D, T>> F>
inline auto visit(ShapeRef<D, T> shape, const F& f) {
  return is_convex(shape) ? visit_convex(shape, f) : visit_composite(shape, f);
}

}  // namespace choque::detail
