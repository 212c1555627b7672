#pragma once

#include <concepts>
#include <vector>

#include "shapes/core.hpp"

/// The faces and edges of a core, from which the separating axis test draws its axes.
namespace choque::detail {

/// Perpendicular to a triangle, as long as twice its area. Zero if the corners are collinear.
inline Point<3> triangle_normal(const Core<3>& triangle) {
  const auto& [a, b, c] = triangle.corners;
  return common_normal(b - a, c - a);
}

/// Calls `visit` with a vector along each edge. A box's parallel edges count once.
template <int D>
inline void for_each_edge(const Core<D>& core, const std::invocable<Point<D>> auto& visit) {
  if (core.form == Core<D>::Form::Box) {
    for (int axis = 0; axis < D; ++axis) visit(core.axes[axis]);
  } else if (core.form == Core<D>::Form::Simplex) {
    for (std::uint32_t to = 1; to < core.corner_count; ++to) {
      for (std::uint32_t from = 0; from < to; ++from) visit(core.corners[to] - core.corners[from]);
    }
  } else if constexpr (D == 2) {
    for (const Plane<2>& plane : core.hull->planes) visit(core.axes * -perpendicular(plane.normal));
  } else {
    for (const auto [from, to] : core.hull->edges)
      visit(core.axes * (core.hull->points[to] - core.hull->points[from]));
  }
}

/// Calls `visit` with the outward unit normal of each face. A flat core has one on either side.
template <int D>
inline void for_each_face_normal(const Core<D>& core, const std::invocable<Point<D>> auto& visit) {
  const auto both_sides = [&](const Point<D>& normal) {
    if (normal == Point<D>(0)) return;
    const Point<D> unit = unit_or(normal);
    visit(unit);
    visit(-unit);
  };
  if (core.form == Core<D>::Form::Box) {
    for (int axis = 0; axis < D; ++axis) both_sides(core.axes[axis]);
  } else if (core.form == Core<D>::Form::Hull) {
    if constexpr (D == 2) {
      for (const Plane<2>& plane : core.hull->planes) visit(unit_or(core.axes * plane.normal));
    } else {
      for (const Point<3>& normal : core.hull->face_normals) visit(unit_or(core.axes * normal));
    }
  } else if constexpr (D == 3) {
    if (core.corner_count == 3) both_sides(triangle_normal(core));
  } else if (core.corner_count == 2) {
    both_sides(perpendicular(core.corners[1]));
  } else if (core.corner_count == 3) {
    const double winding = cross(core.corners[1], core.corners[2]) < 0 ? -1 : 1;
    for (std::size_t i = 0; i < 3; ++i) {
      const Point<2> edge = core.corners[(i + 1) % 3] - core.corners[i];
      if (edge != Point<2>(0)) visit(unit_or(perpendicular(edge) * winding));
    }
  }
}

/// Directions closer than this, in radians, differ only by the rounding of `T`.
template <std::floating_point T>
inline constexpr double parallel_angle = 8 * epsilon<T>;

/// Unit directions without those that are parallel, within `angle`, to an earlier one.
template <int D>
std::vector<Point<D>> without_parallels(const std::vector<Point<D>>& directions, double angle);

/// The unit directions of a core's edges, parallel ones once.
template <int D>
std::vector<Point<D>> distinct_edges(const Core<D>& core, double angle);

}  // namespace choque::detail
