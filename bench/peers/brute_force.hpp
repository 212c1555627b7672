#pragma once

#include <array>
#include <vector>

#include "choque/math/vec.hpp"

/// Geometry that shares no code with any entrant. It tries every axis, and is quick enough for
/// hulls of 64 only because it first finds their true edges.
namespace choque::bench {

using Spot = Vec<3, double>;

/// Everything within `radius` of the hull of some points. In 2D, z is 0.
struct Solid {
  Solid(int dimensions, std::vector<Spot> corners, double rounding = 0);

  [[nodiscard]] Solid placed(const Mat<3, double>& rotation, const Spot& position) const;

  int dimension;
  std::vector<Spot> points;
  double radius;
  std::vector<Spot> normals;
  std::vector<std::array<std::size_t, 2>> edges;
};

/// The distance, or the depth as a negative number.
double gap(const Solid& a, const Solid& b);

/// How far `a` gets along `motion` before it touches `b`; infinity if all the way.
double free_length(const Solid& a, const Spot& motion, const Solid& b);

}  // namespace choque::bench
