#pragma once

#include <concepts>
#include <vector>

#include "piece/core.hpp"

/// The faces and edges of a core, from which the separating axis test draws its axes.
namespace choque::detail {

template <AnyCore C>
inline void for_each_edge(const C& core, const std::invocable<Point<C::dimension>> auto& visit) {
  for (std::uint32_t i = 0; i < core.edge_count(); ++i) visit(core.edge(i));
}

/// Leaves out the faces that have collapsed.
template <AnyCore C, int D = C::dimension>
inline void for_each_face_normal(const C& core, const std::invocable<Point<D>> auto& visit) {
  for (std::uint32_t i = 0; i < core.face_count(); ++i) {
    if (const Point<D> normal = core.face_normal(i); normal != Point<D>(0)) visit(normal);
  }
}

/// The plane of a face, without the radius.
template <int D>
inline Plane<D> face_plane(const Core<D>& core, std::uint32_t face) {
  const Point<D> normal = core.face_normal(face);
  // A large hull's support would take a search.
  if (const auto* form = std::get_if<HullForm<D>>(&core.form))
    return {normal,
            glm::dot(normal, core.vertex(D == 2 ? face : form->hull->face_vertices[face][0]))};
  return {normal, core.support_height(normal)};
}

/// Directions closer than this, in radians, differ only by the rounding of `T`.
template <std::floating_point T>
inline constexpr double parallel_angle = transform_error<T>;

/// Unit directions without those that are parallel, within `angle`, to an earlier one.
template <int D>
std::vector<Point<D>> without_parallels(const std::vector<Point<D>>& directions, double angle);

/// The unit directions of a core's edges, parallel ones once.
template <int D>
std::vector<Point<D>> distinct_edges(const Core<D>& core, double angle);

}  // namespace choque::detail
