#pragma once

#include <optional>

#include "math/few.hpp"
#include "math/geometry.hpp"

namespace choque::detail {

template <int D>
using Normals = Few<Point<D>, 18>;

/// What a character makes of the surfaces in touch, by their normals alone.
template <int D>
class Slopes {
 public:
  /// With no `up`, every surface is a wall.
  Slopes() = default;
  Slopes(const Point<D>& up, double max_slope, bool keeps_pace);

  [[nodiscard]] const Point<D>& up() const { return up_; }
  [[nodiscard]] double rise(const Point<D>& v) const { return glm::dot(v, up_); }
  [[nodiscard]] Point<D> level(const Point<D>& v) const { return v - up_ * rise(v); }

  [[nodiscard]] bool is_floor(const Point<D>& normal) const {
    return rise(normal) >= floor_cosine_;
  }

  /// It faces upwards, but is no floor.
  [[nodiscard]] bool is_steep(const Point<D>& normal) const {
    return rise(normal) > least_lean && !is_floor(normal);
  }

  /// The floor that several steep surfaces make, if together they hold it up.
  [[nodiscard]] std::optional<Point<D>> joint_floor(const Normals<D>& normals) const;

  /// The nearest thing to `motion` that the surfaces allow. If it is `footed`, it does not push
  /// itself up a steep one.
  [[nodiscard]] Point<D> allowed(const Point<D>& motion, Normals<D> normals, bool footed) const;

 private:
  /// In radians. It also keeps a slope of exactly `max_slope` a floor.
  static constexpr double least_lean = 1e-3;

  [[nodiscard]] std::optional<Point<D>> along_floor(const Point<D>& motion, const Point<D>& floor,
                                                    const Normals<D>& normals,
                                                    const Normals<D>& uprights) const;

  Point<D> up_{0};
  double floor_cosine_ = 1;
  bool keeps_pace_ = false;  ///< Whether the level part of a motion is kept in full, going uphill.
};

}  // namespace choque::detail
