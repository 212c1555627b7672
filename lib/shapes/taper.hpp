#pragma once

#include <array>
#include <cstdint>

#include "shapes/forms.hpp"

namespace choque::detail {

/// The solid between two discs on one axis, about the middle of that axis: a cylinder, or a cone if
/// the upper disc is a point. It has the members of the forms in shapes/forms.hpp.
///
/// GJK remembers points by number. So each rim counts as 2^30 vertices, which is so many that the
/// sides between them are within the rounding of a double.
struct TaperForm {
  Point<3> axis;    ///< Unit, from rim 0 to rim 1.
  Point<3> across;  ///< Unit and perpendicular to it. Places on a rim are measured from here.
  double half_height;
  std::array<double, 2> radii;

  /// No choice of `across` is continuous over all axes. This one jumps only near an odd slant,
  /// which the upright and lying shapes of a level never have.
  static TaperForm along(const Point<3>& axis, double half_height,
                         const std::array<double, 2>& radii) {
    const Point<3> slant(0.8, 0.3, 0.52);
    const double share = glm::dot(slant, axis);
    return {axis, unit_or(share * share < 0.98 ? slant - axis * share : perpendicular(axis)),
            half_height, radii};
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

  [[nodiscard]] static std::uint32_t vertex_count() { return 1U << 31U; }
  [[nodiscard]] Point<3> vertex(std::uint32_t index) const {
    const double place = (index >> 1U) / steps_per_quadrant;
    const double y = place <= 2 ? place - 1 : 3 - place;
    return rim_point(index & 1U, unit_or(Point<2>(std::copysign(1 - std::abs(y), 2 - place), y)));
  }

  /// The exact point, and the vertex that is nearest to it.
  [[nodiscard]] Support<3> support(const Point<3>& direction) const {
    const Point<2> flat = to_plane(direction);
    const Point<2> bearing = unit_or(flat);
    const double rise = 2 * half_height * glm::dot(direction, axis) +
                        (radii[1] - radii[0]) * glm::dot(flat, bearing);
    const std::uint32_t rim = rise > 0 ? 1 : 0;
    // Vertices are numbered by distance round a square, not by angle, which needs no arctangent.
    const double y = clamped(bearing.y / sum_abs(bearing), -1, 1);
    const auto place =
        static_cast<std::uint32_t>((bearing.x >= 0 ? 1 + y : 3 - y) * steps_per_quadrant);
    return {rim_point(rim, bearing), (2 * place + rim) % vertex_count()};
  }
  [[nodiscard]] std::uint32_t support_index(const Point<3>& direction) const {
    return support(direction).index;
  }
  [[nodiscard]] double support_height(const Point<3>& direction) const {
    const double along = half_height * glm::dot(direction, axis);
    const double aside = glm::length(to_plane(direction));
    return greater(radii[0] * aside - along, radii[1] * aside + along);
  }
  /// No point of a rim stands out from its neighbours.
  [[nodiscard]] static double clearance(const Feature& /*feature*/, const Point<3>& /*direction*/) {
    return 0;
  }

  [[nodiscard]] std::uint32_t face_count() const { return radii[1] > 0 ? 2 : radii[0] > 0 ? 1 : 0; }
  [[nodiscard]] Point<3> face_normal(std::uint32_t index) const {
    return unit_or(cap_normal(index));
  }
  [[nodiscard]] static std::uint32_t edge_count() { return 0; }
  [[nodiscard]] Point<3> edge(std::uint32_t /*index*/) const { return axis; }
  [[nodiscard]] double inner_radius() const {
    return lesser(half_height, (radii[0] + radii[1]) / 2 * side_slope().x);
  }

  void turn(const Basis<3>& rotation) {
    axis = unit_or(rotation * axis);
    across = unit_or(rejection(rotation * across, axis));
  }

  static constexpr double steps_per_quadrant = 0x1p28;
};

}  // namespace choque::detail
