#pragma once

#include <cmath>
#include <numbers>
#include <vector>

#include "support/build.hpp"

/// The hulls that modelling tools make: full of parallel faces, parallel edges and ties.
namespace choque::test {

/// Turns each (radius, height) of `profile` about the y axis, in so many steps.
template <std::floating_point T>
Convex<3, T> revolved(std::size_t sides, const std::vector<Vec<2, double>>& profile) {
  std::vector<Vec<3, T>> points;
  for (std::size_t side = 0; side < sides; ++side) {
    const double angle =
        2 * std::numbers::pi * static_cast<double>(side) / static_cast<double>(sides);
    for (const Vec<2, double>& ring : profile)
      points.push_back(vec<3, T>(ring.x * std::cos(angle), ring.y, ring.x * std::sin(angle)));
  }
  return Convex<3, T>::hull(points).value();
}

template <std::floating_point T>
Convex<3, T> prism(std::size_t sides) {
  return revolved<T>(sides, {{1, -1}, {1, 1}});
}

template <std::floating_point T>
Convex<3, T> cone(std::size_t sides) {
  return revolved<T>(sides, {{1, -1}, {0, 1}});
}

template <std::floating_point T>
Convex<3, T> bipyramid(std::size_t sides) {
  return revolved<T>(sides, {{0, -1}, {1, 0}, {0, 1}});
}

/// Its lower pole is a ring of points 1e-16 apart, since the sine of pi is not 0.
template <std::floating_point T>
Convex<3, T> uv_sphere(std::size_t sides) {
  std::vector<Vec<2, double>> profile;
  const std::size_t bands = (sides + 1) / 2;
  for (std::size_t ring = 0; ring <= bands; ++ring) {
    const double angle = std::numbers::pi * static_cast<double>(ring) / static_cast<double>(bands);
    profile.emplace_back(std::sin(angle), std::cos(angle));
  }
  return revolved<T>(sides, profile);
}

}  // namespace choque::test
