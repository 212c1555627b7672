#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "choque/math/points.hpp"
#include "math/checks.hpp"

namespace choque::detail {

/// Checks each point. `subject` is what the message calls one of them.
template <int D, class T>
Result<void> check_points(const PointsArg<D, T>& given, std::string_view subject) {
  if (const std::optional<Misfit>& misfit = given.misfit()) {
    return about(subject, misfit->index,
                 {ErrorCode::SizeMismatch, "has " + std::to_string(misfit->count) + " coordinate" +
                                               (misfit->count == 1 ? "" : "s") +
                                               ", but each needs " + std::to_string(D)});
  }
  const std::span<const Vec<D, T>> points = given.span();
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (auto ok = check_point(points[i]); !ok) return about(subject, i, ok.error());
  }
  return {};
}

/// A user's points for a hull or an outline, checked and widened to double.
template <int D>
struct PointCloud {
  std::vector<Point<D>> points;

  /// How far the rounding of the user's scalar may have moved a point off a line or a plane.
  double tolerance;
};

/// `owner` is what messages call the list, such as "the outline".
template <int D, class T>
Result<PointCloud<D>> read_points(const PointsArg<D, T>& given, const std::string& owner) {
  const std::span<const Vec<D, T>> points = given.span();
  if (auto ok = check_count("points", points.size(), limits::max_points, "max_points"); !ok)
    return ok.error();
  if (auto ok = check_points(given, "in " + owner + ", point"); !ok) return ok.error();
  if (points.size() <= D) {
    return Error{ErrorCode::TooFew, "too few points: " + owner + " needs at least " +
                                        std::to_string(D + 1) + " and has " +
                                        std::to_string(points.size())};
  }
  PointCloud<D> cloud{{points.begin(), points.end()}, 0};
  Aabb<D, double> box = empty_box<D, double>();
  for (Point<D>& point : cloud.points) {
    // Products of three such numbers would underflow, and make the exact predicates inexact.
    for (int axis = 0; axis < D; ++axis)
      point[axis] = std::abs(point[axis]) < 1e-70 ? 0 : point[axis];
    box = merged(box, {point, point});
  }

  const double extent = max_abs(box.max - box.min);
  if (extent == 0) return Error{ErrorCode::Flat, "all points of " + owner + " are the same point"};
  if (extent < limits::min_extent<T>) {
    return Error{ErrorCode::LimitExceeded, owner + " is smaller than the limit of " +
                                               to_text(limits::min_extent<T>) +
                                               " (limits::min_extent)"};
  }
  // The cap keeps the corners of a small shape far from the origin, where rounding is coarse.
  const double coordinates = sum_abs(max_each(abs_each(box.min), abs_each(box.max)));
  cloud.tolerance = std::min(epsilon<T> * (3 * extent + coordinates), extent / 1024);
  return cloud;
}

}  // namespace choque::detail
