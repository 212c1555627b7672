#pragma once

#include "piece/supporting_feature.hpp"
#include "piece/tolerance.hpp"
#include "query/clip/patch.hpp"

/// Contact points in 3D.
namespace choque::detail {

/// The point at which two edges cross, as seen along the normal, if they do so clearly.
inline std::optional<ManifoldPoint<3>> crossing_of(const ClipContext<3>& context,
                                                   const Segment<3>& a, const Segment<3>& b) {
  const Point<3>& normal = context.push.normal;
  const Point<3> u = a.ends[1] - a.ends[0];
  const Point<3> v = b.ends[1] - b.ends[0];
  const Point<3> across = glm::cross(normal, b.ends[0] - a.ends[0]);
  const double area = glm::dot(glm::cross(u, v), normal);
  if (!(area * area > resting_sine * resting_sine / 2 * length_squared(u) * length_squared(v)))
    return std::nullopt;
  const Point<2> shares = Point<2>(glm::dot(across, v), glm::dot(across, u)) / area;
  const Point<3> on_a = a.ends[0] + u * shares.x;
  const double depth =
      glm::dot(on_a - b.ends[0] - v * shares.y, normal) + context.radius_a + context.radius_b;
  if (max_abs(shares - 0.5) > 0.5 || depth < context.push.depth - context.slack)
    return std::nullopt;
  return context.deepest(
      on_a, false,
      crossing_id({vertex_id(false, a.vertices[0]), vertex_id(false, a.vertices[1])},
                  {vertex_id(true, b.vertices[0]), vertex_id(true, b.vertices[1])}));
}

/// Cuts the incident face down to the part that lies over the reference face, as seen along the
/// normal, and adds its corners. Two edges are cut to the stretch that they share.
void clip_features(const ClipContext<3>& context, const Face& of_a, const Face& of_b,
                   Patch<3>& out);

}  // namespace choque::detail
