#pragma once

#include <array>
#include <cstdint>

#include "piece/forms.hpp"

namespace choque::detail {

/// The solid between two discs on one axis, about the middle of that axis: a cylinder, or a cone if
/// the upper disc is a point. It is a `SupportMap` whose caps are faces.
struct TaperForm {
  Point<3> axis;    ///< Unit, from rim 0 to rim 1.
  Point<3> across;  ///< Unit and perpendicular to it. Places on a rim are measured from here.
  double half_height;
  std::array<double, 2> radii;

  static TaperForm along(const Point<3>& axis, double half_height,
                         const std::array<double, 2>& radii) {
    return {axis, steady_perpendicular(axis), half_height, radii};
  }

  /// Between 3D vectors and 2D coordinates in the plane of the rims.
  [[nodiscard]] Point<2> to_plane(const Point<3>& v) const {
    return {glm::dot(v, across), glm::dot(v, glm::cross(axis, across))};
  }
  [[nodiscard]] Point<3> from_plane(const Point<2>& v) const {
    return across * v.x + glm::cross(axis, across) * v.y;
  }

  [[nodiscard]] Point<3> cap_normal(std::uint32_t rim) const { return axis * (2.0 * rim - 1); }
  [[nodiscard]] Point<3> rim_point(std::uint32_t rim, const Point<2>& bearing) const {
    return cap_normal(rim) * half_height + from_plane(bearing * radii[rim]);
  }
  /// The side's normal, as its parts away from the axis and along it.
  [[nodiscard]] Point<2> side_slope() const {
    return radii[0] == radii[1] ? Point<2>(1, 0)
                                : unit_or(Point<2>(2 * half_height, radii[0] - radii[1]));
  }
  [[nodiscard]] Point<3> side_normal(const Point<2>& bearing) const {
    const Point<2> slope = side_slope();
    return from_plane(bearing * slope.x) + axis * slope.y;
  }

  /// The rim that reaches farthest along a direction.
  [[nodiscard]] std::uint32_t support_rim(const Point<3>& direction) const {
    const double rise = 2 * half_height * glm::dot(direction, axis) +
                        (radii[1] - radii[0]) * glm::length(to_plane(direction));
    return rise > 0 ? 1 : 0;
  }
  [[nodiscard]] Point<3> support(const Point<3>& direction) const {
    return rim_point(support_rim(direction), unit_or(to_plane(direction)));
  }
  [[nodiscard]] double support_height(const Point<3>& direction) const {
    const double along = half_height * glm::dot(direction, axis);
    const double aside = glm::length(to_plane(direction));
    return greater(radii[0] * aside - along, radii[1] * aside + along);
  }

  [[nodiscard]] std::uint32_t face_count() const { return radii[1] > 0 ? 2 : radii[0] > 0 ? 1 : 0; }
  [[nodiscard]] Point<3> face_normal(std::uint32_t index) const {
    return unit_or(cap_normal(index));
  }
  [[nodiscard]] double inner_radius() const {
    return lesser(half_height, (radii[0] + radii[1]) / 2 * side_slope().x);
  }

  void turn(const Basis<3>& rotation) {
    axis = unit_or(rotation * axis);
    across = unit_or(rejection(rotation * across, axis));
  }
};

}  // namespace choque::detail
