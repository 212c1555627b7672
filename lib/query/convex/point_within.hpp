#pragma once

#include <algorithm>

#include "query/convex/pair.hpp"

namespace choque::detail {

/// From a point that is relative to the first corner, to a triangle that is no sliver.
inline double distance_to(const TrianglePlane& plane, const Point<3>& point) {
  if (plane.covers(point))
    return std::abs(glm::dot(point, plane.normal)) / glm::length(plane.normal);
  const auto& [a, b, c] = plane.corners;
  return std::min({distance_to_segment(point, a, b), distance_to_segment(point, b, c),
                   distance_to_segment(point, c, a)});
}

/// Whether a point is within `margin` of a piece. Unlike `contact` it needs no normal, so it stays
/// quick for a point that lies right in a triangle.
template <int D>
inline bool is_within(const Core<D>& piece, const Point<D>& point, double margin) {
  const Core<D> spot = point_core(point);
  if constexpr (D == 3) {
    if (const auto* form = std::get_if<SimplexForm<3, 3>>(&piece.form)) {
      const TrianglePlane plane({piece.position, piece.radius, piece.reach, *form});
      if (!plane.is_sliver())
        return distance_to(plane, point - piece.position) <=
               piece.radius + margin + noise(piece, spot);
    }
  }
  PairContact<D> unused;
  return contact(piece, spot, margin, unused);
}

}  // namespace choque::detail
