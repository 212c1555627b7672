#pragma once

#include <cassert>
#include <concepts>

#include "choque/shapes/shape.hpp"
#include "math/inlining.hpp"
#include "shapes/aabb.hpp"
#include "shapes/box.hpp"
#include "shapes/capsule.hpp"
#include "shapes/compound.hpp"
#include "shapes/cone.hpp"
#include "shapes/convex.hpp"
#include "shapes/custom.hpp"
#include "shapes/cylinder.hpp"
#include "shapes/half_space.hpp"
#include "shapes/sphere.hpp"
#include "shapes/surfaces.hpp"
#include "shapes/triangle.hpp"

/// From a shape of any kind to the file of its own kind. That file gives its `anchor_of`, a point
/// near it to work from; its `core_of`, relative to an origin; and `moved`,
/// `resized`, `check` and `add_moments`.
///
/// There and in other hot code, a struct that gets copied is not `const`: GCC 12 would keep it in
/// memory, and the copy would stall on the stores before it.
namespace choque::detail {

/// Whether a shape is one bounded convex piece, and so has a core.
/// No switch over the kinds has a default, so a kind that one forgets stops the compile.
template <int D, class T>
inline bool is_one_piece(ShapeRef<D, T> shape) {
  switch (shape.kind) {
    case ShapeKind::Aabb:
    case ShapeKind::Sphere:
    case ShapeKind::Box:
    case ShapeKind::Capsule:
    case ShapeKind::Triangle:
    case ShapeKind::Convex:
    case ShapeKind::Cylinder:
    case ShapeKind::Cone:
    case ShapeKind::Custom:
      return true;
    case ShapeKind::Compound:
    case ShapeKind::Mesh:
    case ShapeKind::HalfSpace:
    case ShapeKind::HeightField:
      return false;
  }
  unreachable();
}

template <int D, class T>
inline bool is_convex(ShapeRef<D, T> shape) {
  return is_one_piece(shape) || shape.kind == ShapeKind::HalfSpace;
}

/// Whether a shape is made of triangles, with no inside.
inline bool is_surface(ShapeKind kind) {
  return kind == ShapeKind::Mesh || kind == ShapeKind::HeightField;
}

/// The shape, whose kind the caller has checked.
template <template <int, class> class S, int D, class T>
inline const S<D, T>& as(ShapeRef<D, T> shape) {
  const auto& concrete = *static_cast<const S<D, T>*>(shape.shape);
  assert(ref(concrete).kind == shape.kind);
  return concrete;
}

/// The same for a shape that exists only in 3D.
template <template <class> class S, class T>
inline const S<T>& as_3d(ShapeRef<3, T> shape) {
  const auto& concrete = *static_cast<const S<T>*>(shape.shape);
  assert(ref(concrete).kind == shape.kind);
  return concrete;
}

/// Calls `f` with the concrete type of a shape that is one piece.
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
    case ShapeKind::Custom:
      return f(as<Custom>(shape));
    case ShapeKind::Cylinder:
      if constexpr (D == 3) return f(as_3d<Cylinder>(shape));
      break;
    case ShapeKind::Cone:
      if constexpr (D == 3) return f(as_3d<Cone>(shape));
      break;
    case ShapeKind::Compound:
    case ShapeKind::Mesh:
    case ShapeKind::HalfSpace:
    case ShapeKind::HeightField:
      break;
  }
  unreachable();
}

/// Calls `f` with the concrete type of a mesh or a height field.
template <class T, std::invocable<Mesh<T>> F>
inline auto visit_surface(ShapeRef<3, T> shape, const F& f) {
  return shape.kind == ShapeKind::Mesh ? f(as_3d<Mesh>(shape)) : f(as_3d<HeightField>(shape));
}

/// Calls `f` with the concrete type of a shape of many pieces.
template <int D, class T, std::invocable<Compound<D, T>> F>
inline auto visit_composite(ShapeRef<D, T> shape, const F& f) {
  if constexpr (D == 3) {
    if (is_surface(shape.kind)) return visit_surface(shape, f);
  }
  return f(as<Compound>(shape));
}

template <int D, class T, std::invocable<Aabb<D, T>> F>
inline auto visit(ShapeRef<D, T> shape, const F& f) {
  if (is_one_piece(shape)) return visit_convex(shape, f);
  return shape.kind == ShapeKind::HalfSpace ? f(as<HalfSpace>(shape)) : visit_composite(shape, f);
}

template <class S>
concept ConvexShape = requires(const S& shape) { core_of(shape, Point<dimension_of<S>>(0)); };

template <int D, class T>
CHOQUE_FLATTEN inline Core<D> core_of(ShapeRef<D, T> convex, const Point<D>& origin) {
  return visit_convex(convex, [&](const auto& shape) -> Core<D> {
    auto core = core_of(shape, origin);
    return {core.position, core.radius, core.reach, core.form};
  });
}

template <int D, class T>
inline Point<D> anchor_of(ShapeRef<D, T> shape) {
  return visit(shape, [](const auto& concrete) { return anchor_of(concrete); });
}

}  // namespace choque::detail
