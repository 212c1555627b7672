#pragma once

#include <array>
#include <cstdint>

#include "query/manifold/points.hpp"
#include "query/manifold/segments.hpp"

/// Contact points in 3D, where at least one shape presses with a face.
namespace choque::detail {

/// The side that a core turns towards a direction: a polygon, or only a segment or a point.
struct Face {
  /// A larger face is represented by a polygon inscribed in it.
  static constexpr std::size_t max_corners = 32;

  std::array<Point<3>, max_corners> corners;  ///< Counter-clockwise about `normal`.
  std::array<std::uint32_t, max_corners> vertices;
  std::size_t count = 0;
  Point<3> normal;

  /// The cosine between `normal` and the direction, or 0 if it cannot be clipped against.
  double facing = 0;

  /// From 1 down to 0 for a sliver. Widening the sides by x lengthens a tip by about x over this.
  double bluntness = 1;
};

/// Sides narrower than `slack` count as segments.
Face leading_face(const Core<3>& core, const Point<3>& direction, double slack);

/// The edge of a face that is farthest along `direction`.
Segment<3> leading_edge(const Face& face, const Point<3>& direction);

/// Cuts one face down to the part that lies over the other, as seen along the normal, and keeps up
/// to four of its corners. At least one of the two has a `facing` above 0.
void clip_faces(const Pressed<3>& pair, const Face& of_a, const Face& of_b, Touches<3>& touches);

}  // namespace choque::detail
