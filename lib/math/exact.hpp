#pragma once

#include "math/geometry.hpp"

/// Predicates whose sign is never wrong. Each tries plain arithmetic first, and turns to exact
/// arithmetic only when rounding could have changed the sign.
namespace choque::detail {

/// A point without one of its coordinates, as seen from the tip of that axis.
inline Point<2> seen_along(int axis, const Point<3>& p) {
  return {p[(axis + 1) % 3], p[(axis + 2) % 3]};
}

/// +1 if `c` is left of the line from `a` to `b`, -1 if right of it, 0 if on it.
int side_of_line(const Point<2>& a, const Point<2>& b, const Point<2>& c);

/// +1 if `d` is on the side from which `a`, `b`, `c` look counter-clockwise, -1 or 0 otherwise.
int side_of_plane(const Point<3>& a, const Point<3>& b, const Point<3>& c, const Point<3>& d);

/// `cross(b - a, c - a)`, correct to its last bits even for a sliver.
double area_vector(const Point<2>& a, const Point<2>& b, const Point<2>& c);
Point<3> area_vector(const Point<3>& a, const Point<3>& b, const Point<3>& c);

}  // namespace choque::detail
