#pragma once

#include <span>

#include "hull/wrap.hpp"

/// The searches for a small shape around points. They expect coordinates of about 1, and leave
/// rounding to their caller.
namespace choque::detail {

template <int D>
using Cloud = std::span<const Point<D>>;

template <int D>
struct Ball {
  Point<D> center;
  double radius;
};

/// A capsule and its area or volume.
template <int D>
struct Rod {
  Point<D> a, b;
  double radius;
  double measure;
};

/// Directions are compared on this many corners of a large hull, and only the best on all.
inline constexpr std::size_t corners_to_compare = 256;

/// Corners from all round a hull. Quickhull lists the far ones first, and a polygon's go round.
template <int D>
std::vector<Point<D>> sample_of(const Wrap<D>& hull) {
  const bool is_polygon = hull.triangles.size() < hull.corners.size();
  const std::size_t count = std::min(hull.corners.size(), corners_to_compare);
  std::vector<Point<D>> sample(count);
  for (std::size_t i = 0; i < count; ++i)
    sample[i] = hull.corners[is_polygon ? i * hull.corners.size() / count : i];
  return sample;
}

/// The bounds of points, in the frame of `axes`.
template <int D>
Aabb<D, double> bounds_along(const Basis<D>& axes, Cloud<D> points) {
  Aabb<D, double> box = empty_box<D, double>();
  for (const Point<D>& point : points) box = merged(box, {point * axes, point * axes});
  return box;
}

template <int D>
Ball<D> smallest_ball(Cloud<D> points);

/// The axes of a tight box.
template <int D>
Basis<D> box_axes_of(const Wrap<D>& hull);

template <int D>
Rod<D> tight_rod(const Wrap<D>& hull);

}  // namespace choque::detail
