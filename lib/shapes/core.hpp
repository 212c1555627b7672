#pragma once

#include <array>
#include <cstdint>

#include "choque/math/interval.hpp"
#include "math/access.hpp"
#include "math/geometry.hpp"
#include "shapes/hull/hull.hpp"
#include "shapes/visit.hpp"

namespace choque::detail {

/// Any convex shape, as a polytope plus a radius: a sphere is a point, a capsule a segment.
///
/// Its coordinates are relative to an origin near the query, so that distance from the world's
/// origin costs no accuracy.
template <int D>
struct Core {
  enum class Form { Simplex, Box, Hull };

  Form form;
  Point<D> position;
  double radius;
  double reach;  ///< No vertex is farther than this from `position`.

  /// A simplex has one to three corners, stored relative to `position`.
  std::uint32_t corner_count;
  std::array<Point<D>, 3> corners;

  Basis<D> axes;  ///< Of a box or a hull.
  Point<D> half;  ///< Of a box, whose vertex `i` is on the high side of each axis with its bit set.
  const Hull<D>* hull;

  [[nodiscard]] bool is_point() const { return form == Form::Simplex && corner_count == 1; }

  [[nodiscard]] Point<D> to_local(const Point<D>& direction) const { return direction * axes; }

  [[nodiscard]] Point<D> vertex(std::uint32_t index) const {
    if (form == Form::Simplex) return position + corners[index];
    if (form == Form::Hull) return position + axes * hull->vertices[index];
    Point<D> local = half;
    for (int axis = 0; axis < D; ++axis)
      local[axis] *= static_cast<int>((index >> axis) & 1U) * 2 - 1;
    return position + axes * local;
  }

  /// A vertex that is farthest along `direction`.
  [[nodiscard]] std::uint32_t farthest(const Point<D>& direction) const {
    if (form == Form::Hull) return hull->farthest(to_local(direction));
    std::uint32_t index = 0;
    if (form == Form::Box) {
      for (int axis = 0; axis < D; ++axis)
        index |= (glm::dot(direction, axes[axis]) > 0 ? 1U : 0U) << axis;
      return index;
    }
    for (std::uint32_t i = 1; i < corner_count; ++i) {
      index = glm::dot(corners[i] - corners[index], direction) > 0 ? i : index;
    }
    return index;
  }

  /// The greatest `dot(point, direction)` over the polytope, without the radius.
  [[nodiscard]] double height(const Point<D>& direction) const {
    const double base = glm::dot(position, direction);
    if (form == Form::Box) return base + glm::dot(abs_each(to_local(direction)), half);
    if (form == Form::Hull) {
      const Point<D> local = to_local(direction);
      return base + glm::dot(hull->vertices[hull->farthest(local)], local);
    }
    double most = glm::dot(corners[0], direction);
    for (std::uint32_t i = 1; i < corner_count; ++i)
      most = std::max(most, glm::dot(corners[i], direction));
    return base + most;
  }

  /// The shadow of the whole shape on a unit axis.
  // [project]
  [[nodiscard]] Interval<double> project(const Point<D>& axis) const {
    return {-height(-axis) - radius, height(axis) + radius};
  }
  // [project]

  /// A point well inside the polytope.
  [[nodiscard]] Point<D> middle() const {
    if (form != Form::Simplex) return position;
    Point<D> sum(0);
    for (std::uint32_t i = 0; i < corner_count; ++i) sum += corners[i];
    return position + sum / static_cast<double>(corner_count);
  }

  /// The radius of a ball about `position` that lies inside the polytope, if it is a box or a hull.
  [[nodiscard]] double inner_radius() const {
    if (form == Form::Simplex) return 0;
    return form == Form::Hull ? hull->inner_radius : std::min({half[0], half[1], half[D - 1]});
  }

  [[nodiscard]] Aabb<D, double> bounds() const {
    Aabb<D, double> box;
    for (int axis = 0; axis < D; ++axis) {
      const Interval<double> shadow = project(unit_axis<D>(axis));
      box.min[axis] = shadow.min;
      box.max[axis] = shadow.max;
    }
    return box;
  }

  /// Grows with every number in the core, so it is finite only if they all are.
  [[nodiscard]] double scale() const { return sum_abs(position) + reach + std::abs(radius); }

  [[nodiscard]] Core moved(const Point<D>& offset) const {
    Core core = *this;
    core.position += offset;
    return core;
  }

  /// Turns it about the origin, then moves it.
  void place(const Basis<D>& rotation, const Point<D>& offset) {
    position = rotation * position + offset;
    if (form == Form::Simplex) {
      for (std::uint32_t i = 0; i < corner_count; ++i) corners[i] = rotation * corners[i];
    } else {
      axes = rotation * axes;
    }
  }
};

/// 0 if the rotation is finite, and NaN if not. Factories leave no rotation partly NaN.
template <int D>
inline double nan_unless_finite(const Basis<D>& axes) {
  return axes[0][0] * 0;
}

template <int D>
inline Core<D> point_core(const Point<D>& position, double radius = 0) {
  Core<D> core;
  core.form = Core<D>::Form::Simplex;
  core.position = position;
  core.radius = radius;
  core.reach = 0;
  core.corner_count = 1;
  core.corners[0] = Point<D>(0);
  return core;
}

template <int D, class T, std::size_t N>
inline Core<D> simplex_core(const std::array<Vec<D, T>, N>& points, const Point<D>& origin,
                            double radius) {
  Core<D> core = point_core(Point<D>(points[0]) - origin, radius);
  core.corner_count = N;
  double sum = 0;
  for (std::size_t i = 1; i < N; ++i) {
    core.corners[i] = Point<D>(points[i]) - Point<D>(points[0]);
    core.reach = std::max(core.reach, length_squared(core.corners[i]));
    sum += length_squared(core.corners[i]);
  }
  core.reach = std::sqrt(core.reach + sum * 0);
  return core;
}

template <int D>
inline Core<D> box_core(const Point<D>& position, const Point<D>& half, const Basis<D>& axes) {
  Core<D> core;
  core.form = Core<D>::Form::Box;
  core.position = position;
  core.radius = 0;
  core.reach = glm::length(half) + nan_unless_finite(axes);
  core.axes = axes;
  core.half = half;
  return core;
}

template <int D, class T>
inline Core<D> core_of(const Aabb<D, T>& box, const Point<D>& origin) {
  const Point<D> half = (Point<D>(box.max) - Point<D>(box.min)) / 2.0;
  return box_core(Point<D>(box.min) - origin + half, half, Basis<D>(1));
}

template <int D, class T>
inline Core<D> core_of(const Sphere<D, T>& sphere, const Point<D>& origin) {
  return point_core(Point<D>(sphere.center) - origin, sphere.radius);
}

template <int D, class T>
inline Core<D> core_of(const Box<D, T>& box, const Point<D>& origin) {
  return box_core(Point<D>(box.center) - origin, Point<D>(box.half_extents),
                  Basis<D>(box.rotation.matrix()));
}

template <int D, class T>
inline Core<D> core_of(const Capsule<D, T>& capsule, const Point<D>& origin) {
  return simplex_core(std::array{capsule.a, capsule.b}, origin, capsule.radius);
}

template <int D, class T>
inline Core<D> core_of(const Triangle<D, T>& triangle, const Point<D>& origin) {
  return simplex_core(std::array{triangle.a, triangle.b, triangle.c}, origin, 0);
}

template <int D, class T>
inline Core<D> core_of(const Convex<D, T>& convex, const Point<D>& origin) {
  Core<D> core;
  core.form = Core<D>::Form::Hull;
  core.hull = &Access::data(convex);
  core.axes = Basis<D>(convex.pose().rotation.matrix());
  core.position = Point<D>(convex.pose().position) - origin + core.axes * core.hull->center;
  core.radius = 0;
  core.reach = core.hull->outer_radius;
  return core;
}

/// Of a convex shape.
template <int D, class T>
inline Core<D> core_of(ShapeRef<D, T> shape, const Point<D>& origin) {
  return visit_convex(shape, [&](const auto& convex) { return core_of(convex, origin); });
}

/// A point in or near a shape, to serve as the origin of a query.
template <int D, class T>
inline Point<D> anchor_of(ShapeRef<D, T> shape) {
  return visit(shape, [](const auto& s) {
    if constexpr (requires { s.min; }) {
      return Point<D>(s.min);
    } else if constexpr (requires { s.center; }) {
      return Point<D>(s.center);
    } else if constexpr (requires { s.a; }) {
      return Point<D>(s.a);
    } else {
      return Basis<D>(s.pose().rotation.matrix()) * Access::data(s).center +
             Point<D>(s.pose().position);
    }
  });
}

}  // namespace choque::detail
