#pragma once

#include "math/access.hpp"
#include "shapes/core.hpp"
#include "shapes/half_space.hpp"
#include "shapes/visit.hpp"

/// The core of each convex shape, relative to `origin`.
///
/// Here and in other hot code, a struct that gets copied is not `const`: GCC 12 would keep it in
/// memory, and the copy would stall on the stores before it.
namespace choque::detail {

template <int D, class T>
inline BoxCore<D> core_of(const Aabb<D, T>& box, const Point<D>& origin) {
  Point<D> half = (Point<D>(box.max) - Point<D>(box.min)) / 2.0;
  return {Point<D>(box.min) - origin + half, 0, glm::length(half), {Basis<D>(1), half}};
}

template <int D, class T>
inline PointCore<D> core_of(const Sphere<D, T>& sphere, const Point<D>& origin) {
  return {Point<D>(sphere.center) - origin, sphere.radius, 0, {Point<D>(0)}};
}

template <int D, class T>
inline BoxCore<D> core_of(const Box<D, T>& box, const Point<D>& origin) {
  Basis<D> axes(box.rotation.matrix());
  Point<D> half(box.half_extents);
  // No rotation is only partly NaN, so one entry tells.
  return {Point<D>(box.center) - origin, 0, glm::length(half) + axes[0][0] * 0, {axes, half}};
}

template <int D, class T>
inline SegmentCore<D> core_of(const Capsule<D, T>& capsule, const Point<D>& origin) {
  Point<D> axis = Point<D>(capsule.b) - Point<D>(capsule.a);
  return {Point<D>(capsule.a) - origin, capsule.radius, glm::length(axis), {{Point<D>(0), axis}}};
}

template <int D, class T>
inline TriangleCore<D> core_of(const Triangle<D, T>& triangle, const Point<D>& origin) {
  Point<D> u = Point<D>(triangle.b) - Point<D>(triangle.a);
  Point<D> v = Point<D>(triangle.c) - Point<D>(triangle.a);
  const double longest = greater(length_squared(u), length_squared(v)) + length_squared(v) * 0;
  return {Point<D>(triangle.a) - origin, 0, std::sqrt(longest), {{Point<D>(0), u, v}}};
}

template <int D, class T>
inline HullCore<D> core_of(const Convex<D, T>& convex, const Point<D>& origin) {
  const Hull<D>& hull = Access::data(convex);
  Basis<D> axes(convex.pose().rotation.matrix());
  return {Point<D>(convex.pose().position) - origin + axes * hull.center,
          0,
          hull.outer_radius,
          {axes, &hull}};
}

/// Ends that coincide give a disc that faces along y.
inline TaperCore taper_between(const Point<3>& start, const Point<3>& span,
                               const std::array<double, 2>& radii) {
  const double length = glm::length(span);
  return {start + span / 2.0, 0, std::sqrt(length * length / 4 + radii[0] * radii[0]),
          TaperForm::along(unit_or(span, unit_axis<3>(1)), length / 2, radii)};
}

template <std::floating_point T>
inline TaperCore core_of(const Cylinder<T>& cylinder, const Point<3>& origin) {
  return taper_between(Point<3>(cylinder.a) - origin, Point<3>(cylinder.b) - Point<3>(cylinder.a),
                       {cylinder.radius, cylinder.radius});
}

template <std::floating_point T>
inline TaperCore core_of(const Cone<T>& cone, const Point<3>& origin) {
  return taper_between(Point<3>(cone.base) - origin, Point<3>(cone.tip) - Point<3>(cone.base),
                       {cone.radius, 0});
}

template <int D, class T>
CHOQUE_FLATTEN inline Core<D> core_of(ShapeRef<D, T> convex, const Point<D>& origin) {
  return visit_convex(convex, [&](const auto& shape) -> Core<D> {
    auto core = core_of(shape, origin);
    return {core.position, core.radius, core.reach, core.form};
  });
}

/// A point in or near a shape, to serve as the origin of a query.
template <AnyShape S, int D = dimension_of<S>>
inline Point<D> anchor_of(const S& shape) {
  if constexpr (requires { shape.min; }) {
    return Point<D>(shape.min);
  } else if constexpr (requires { shape.center; }) {
    return Point<D>(shape.center);
  } else if constexpr (requires { shape.a; }) {
    return Point<D>(shape.a);
  } else if constexpr (requires { shape.base; }) {
    return Point<D>(shape.base);
  } else if constexpr (requires { shape.offset; }) {
    const Plane<D> boundary = plane_of(shape, Point<D>(0));
    return boundary.normal * boundary.offset;
  } else {
    return Basis<D>(shape.pose().rotation.matrix()) * Access::data(shape).center +
           Point<D>(shape.pose().position);
  }
}

template <int D, class T>
inline Point<D> anchor_of(ShapeRef<D, T> shape) {
  return visit(shape, [](const auto& concrete) { return anchor_of(concrete); });
}

}  // namespace choque::detail
