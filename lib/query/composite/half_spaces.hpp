#pragma once

#include <optional>
#include <span>

#include "shapes/hull/hull.hpp"

namespace choque::detail {

/// The point nearest to `target` that is behind every plane, if there is one.
///
/// If the best point for the earlier planes is in front of the next, the best for them all lies in
/// that plane. So the search goes on within it, where `fixed` holds the directions given up so far.
template <int D>
std::optional<Point<D>> nearest_behind(std::span<const Plane<D>> planes, const Point<D>& target,
                                       std::array<Point<D>, 3> fixed = {Point<D>(0), Point<D>(0),
                                                                        Point<D>(0)},
                                       std::size_t fixed_count = 0) {
  Point<D> point = target;
  for (std::size_t i = 0; i < planes.size(); ++i) {
    const auto [normal, offset] = planes[i];
    const double excess = glm::dot(point, normal) - offset;
    if (excess <= 0) continue;
    Point<D> free = normal;
    for (const Point<D>& direction : fixed) free -= direction * glm::dot(direction, free);
    if (fixed_count == D || length_squared(free) < 1e-10) {
      // Parallel to the fixed planes: either one of them again, or a contradiction.
      if (excess <= 1e-4 * (sum_abs(point) + std::abs(offset))) continue;
      return std::nullopt;
    }
    std::array<Point<D>, 3> narrower = fixed;
    narrower[fixed_count] = unit_or(free);
    const Point<D> in_plane =
        target - free * ((glm::dot(target, normal) - offset) / length_squared(free));
    const std::optional<Point<D>> best =
        nearest_behind(planes.first(i), in_plane, narrower, fixed_count + 1);
    if (!best) return std::nullopt;
    point = *best;
  }
  return point;
}

}  // namespace choque::detail
