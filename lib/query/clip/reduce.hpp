#pragma once

#include "query/clip/points.hpp"

namespace choque::detail {

/// The first of the points whose score is within `tie` of the best, so that rounding does not
/// change the choice from one frame to the next.
inline std::size_t best_by(std::span<const ManifoldPoint<3>> points, double tie,
                           const std::invocable<ManifoldPoint<3>> auto& score) {
  std::size_t best = 0;
  double most = score(points[0]);
  for (std::size_t i = 1; i < points.size(); ++i) {
    if (const double here = score(points[i]); here > most + tie) {
      best = i;
      most = here;
    }
  }
  return best;
}

/// Of more than four points, keeps the deepest, the one farthest from it, and the one farthest to
/// either side of those two.
inline void keep_widest_four(std::span<const ManifoldPoint<3>> points, const Point<3>& normal,
                             double slack, ManifoldPoints<3>& out) {
  using Each = const ManifoldPoint<3>&;
  if (points.size() <= 4) {
    for (Each point : points) out.add(point);
    return;
  }
  const std::size_t deepest = best_by(points, slack, [](Each p) { return p.depth; });
  const Point<3> start = points[deepest].position;
  const std::size_t far =
      best_by(points, slack, [&](Each p) { return glm::length(p.position - start); });
  const Point<3> side = unit_or(glm::cross(normal, points[far].position - start));
  const std::size_t left =
      best_by(points, slack, [&](Each p) { return glm::dot(p.position, side); });
  const std::size_t right =
      best_by(points, slack, [&](Each p) { return -glm::dot(p.position, side); });
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (i == deepest || i == far || i == left || i == right) out.add(points[i]);
  }
}

}  // namespace choque::detail
