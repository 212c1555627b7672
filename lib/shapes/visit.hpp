#pragma once

#include <cassert>

#include "choque/shapes/shape.hpp"
#include "math/inlining.hpp"
#include "shapes/composite_data.hpp"

namespace choque::detail {

/// No switch over the kinds has a default, so a kind that one forgets stops the compile.
template <int D, class T>
inline bool is_convex(ShapeRef<D, T> shape) {
  switch (shape.kind) {
    case ShapeKind::Aabb:
    case ShapeKind::Sphere:
    case ShapeKind::Box:
    case ShapeKind::Capsule:
    case ShapeKind::Triangle:
    case ShapeKind::Convex:
      return true;
    case ShapeKind::Compound:
    case ShapeKind::Mesh:
      return false;
  }
  unreachable();
}

/// The shape, whose kind the caller has checked.
template <template <int, class> class S, int D, class T>
inline const S<D, T>& as(ShapeRef<D, T> shape) {
  const auto& concrete = *static_cast<const S<D, T>*>(shape.shape);
  assert(ref(concrete).kind == shape.kind);
  return concrete;
}

/// Calls `f` with the concrete type of a convex shape.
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
    case ShapeKind::Convex:
      return f(as<Convex>(shape));
    case ShapeKind::Compound:
    case ShapeKind::Mesh:
      break;
  }
  unreachable();
}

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
