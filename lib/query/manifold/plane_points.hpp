#pragma once

#include "query/manifold/contact_points.hpp"
#include "shapes/half_space.hpp"

namespace choque::detail {

/// The points at which a piece of that depth meets a plane, whose shape is b or a. A plane has no
/// sides to clip against, so they are the corners of the piece's lowest feature.
template <int D>
void points_under(const Plane<D>& plane, bool plane_is_b, const AnyCore auto& core, double depth,
                  double margin, double slack, ManifoldPoints<D>& out) {
  const Point<D> lowest = core.support(-plane.normal);
  Patch<D> patch(plane.normal, slack);
  const auto add = [&](const Point<D>& corner, std::uint32_t id) {
    const double own = depth - greater(glm::dot(corner - lowest, plane.normal), 0.0);
    patch.add_if_within({corner + plane.normal * (own / 2 - core.radius), own, id}, margin + slack);
  };
  if (core.template has_form<CustomForm<D>>()) {
    const Core<D> block = block_under(plane, core.position, core.reach + core.radius).erased();
    const Push<D> push{plane_is_b ? -plane.normal : plane.normal, depth};
    clip_curved<D>(
        {push, plane_is_b ? core.radius : 0, plane_is_b ? 0 : core.radius, margin, slack},
        plane_is_b ? core.erased() : block, plane_is_b ? block : core.erased(), patch);
  } else if constexpr (D == 2) {
    const Segment<2> edge = supporting_feature(core, -plane.normal);
    add(edge.ends[0], vertex_id(!plane_is_b, edge.vertices[0]));
    if (edge.ends[1] != edge.ends[0]) add(edge.ends[1], vertex_id(!plane_is_b, edge.vertices[1]));
  } else if (!core.is_point()) {
    const Face face = supporting_feature(core, -plane.normal, slack);
    if (face.count > 2) patch.align_with(face.corners[1] - face.corners[0]);
    for (std::size_t i = 0; i < face.count; ++i) {
      if (i == 0 || face.corners[i] != face.corners[i - 1])
        add(face.corners[i], vertex_id(!plane_is_b, face.vertices[i]));
    }
  }
  if (patch.empty() || patch.lacks(depth, core.is_curved()))
    patch.add_or_deepen(
        {lowest + plane.normal * (depth / 2 - core.radius), depth,
         core.is_curved() ? unnamed_id
                          : vertex_id(!plane_is_b, core.support_vertex(-plane.normal).index)},
        id_snap * core.reach);
  patch.clamp_depths(lesser(-margin, depth), depth);
  const auto centres = [&] {
    return std::array{centre_of(core.erased()), centre_of(core.erased())};
  };
  patch.reduce(centres, out);
}

}  // namespace choque::detail
