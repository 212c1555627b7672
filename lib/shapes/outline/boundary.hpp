#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "choque/math/result.hpp"
#include "math/geometry.hpp"

namespace choque::detail {

/// A closed loop of points. In a list of rings the first is the outline and the rest are holes.
using Ring = std::vector<Point<2>>;

/// "the outline", "hole 0", "hole 1" and so on.
std::string ring_name(std::size_t ring);

/// A corner of a ring, and the edge from it to the next corner.
struct Corner {
  Point<2> at;
  std::uint32_t previous;
  std::uint32_t next;
  std::uint32_t ring;
  std::uint32_t source;  ///< Its place in the ring as the user gave it.
};

/// The rings as linked corners, without repeated points and points in the middle of an edge.
struct Boundary {
  std::span<const Ring> rings;
  std::vector<Corner> corners;

  /// For each ring, +1 if the inside is to the left of its edges, and -1 if to the right.
  std::vector<int> inside_sides;

  [[nodiscard]] static Result<Boundary> of(std::span<const Ring> rings);

  /// Whether two edges, named by their first corners, cross at a point within both.
  [[nodiscard]] bool edges_cross(std::uint32_t a, std::uint32_t b) const;

  /// The error for two edges that meet, naming them as the user numbered them.
  [[nodiscard]] Error crossing(std::uint32_t a, std::uint32_t b) const;
};

/// The order in which the sweep meets points.
inline bool comes_before(const Point<2>& a, const Point<2>& b) {
  return a.x < b.x || (a.x == b.x && a.y < b.y);
}

}  // namespace choque::detail
