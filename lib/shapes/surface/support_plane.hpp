#pragma once

#include <bit>

#include "choque/shapes/primitives.hpp"
#include "piece/tolerance.hpp"
#include "shapes/surface/exposure.hpp"

namespace choque::detail {

/// The plane with a given normal that rests on a triangle. Stored points are first scaled, since a
/// tolerance holds only at the size at which the normal was found.
template <std::floating_point T>
class SupportPlane {
 public:
  SupportPlane(const Triangle<3, T>& triangle, const Point<3>& scale, const Point<3>& normal)
      : scale_(scale), normal_(normal) {
    const std::array corners{Point<3>(triangle.a) * scale, Point<3>(triangle.b) * scale,
                             Point<3>(triangle.c) * scale};
    const Point<3> u = corners[1] - corners[0];
    const Point<3> v = corners[2] - corners[0];
    face_ = glm::cross(u, v);
    tolerance_ = Rounding::weld<T>(greater(max_abs(u), max_abs(v)), max_abs(corners[0]));
    const std::array heights{0.0, glm::dot(u, normal), glm::dot(v, normal)};
    const double top = greater(greater(0.0, heights[1]), heights[2]);
    for (unsigned i = 0; i < 3; ++i)
      touching_ |= static_cast<unsigned>(heights[i] >= top - tolerance_) << i;
    tip_ = corners[first_corner()];
  }

  [[nodiscard]] bool is_behind_triangle() const {
    const double front = std::copysign(1.0, scale_.x * scale_.y * scale_.z);
    return glm::dot(face_, normal_) * front < -resting_cosine * glm::length(face_);
  }

  [[nodiscard]] bool is_under(const Point<3>& point) const {
    const Point<3> wing = point * scale_ - tip_;
    return glm::dot(wing, normal_) > tolerance_ + Rounding::weld<T>(max_abs(wing), 0);
  }

  /// Asks the neighbours at the corner, or along each edge, that the plane touches. Edge `i` starts
  /// at corner `i`.
  [[nodiscard]] Exposure exposure(const std::invocable<std::uint32_t> auto& at_corner,
                                  const std::invocable<std::uint32_t> auto& along_edge) const {
    // All three corners of a needle touch any plane along it.
    const double facing = glm::dot(face_, normal_);
    if (touching_ == 7 && facing * facing > resting_cosine * length_squared(face_))
      return Exposure::Open;
    if (std::has_single_bit(touching_)) return at_corner(first_corner());
    Exposure found = Exposure::Open;
    for (std::uint32_t edge = 0; edge < 3 && found != Exposure::Hidden; ++edge) {
      if ((touching_ >> edge & touching_ >> (edge + 1) % 3 & 1U) == 0) continue;
      if (const Exposure here = along_edge(edge); here != Exposure::Open) found = here;
    }
    return found;
  }

 private:
  [[nodiscard]] std::uint32_t first_corner() const {
    return static_cast<std::uint32_t>(std::countr_zero(touching_ | 4U));
  }

  Point<3> scale_;
  Point<3> normal_;
  Point<3> face_;
  Point<3> tip_;
  double tolerance_;
  unsigned touching_ = 0;  ///< One bit for each corner.
};

}  // namespace choque::detail
