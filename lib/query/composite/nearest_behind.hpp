#pragma once

#include <optional>
#include <span>

#include "hull/hull.hpp"

namespace choque::detail {

/// Planes at a smaller angle than this would meet too far away to matter.
inline constexpr double parallel_sine = 1e-5;

/// Two such planes part by up to this share of the distance from the origin, and are still one.
inline constexpr double same_plane = 10 * parallel_sine;

/// The point nearest to `target` that is behind every plane, if there is one, by Seidel's method.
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
    if (fixed_count == D || length_squared(free) < parallel_sine * parallel_sine) {
      // Parallel to the fixed planes: either one of them again, or a contradiction.
      if (excess <= same_plane * (sum_abs(point) + std::abs(offset))) continue;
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
