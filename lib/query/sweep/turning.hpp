#pragma once

#include <optional>

#include "query/sweep/impact.hpp"

/// Conservative advancement, after Mirtich (1996), for one piece that turns as it moves and one
/// that stays still.
namespace choque::detail {

/// A steady turn about a pivot that moves in a line from the origin, over the times 0 to 1.
template <int D>
struct Turn {
  Point<D> travel;
  Point<3> axis;  ///< Unit; z in 2D.
  double angle;

  /// The short way from one rotation to another.
  static Turn between(const Basis<D>& from, const Basis<D>& to, const Point<D>& travel);

  [[nodiscard]] Basis<D> rotation_at(double t) const;
  [[nodiscard]] Core<D> place_at(Core<D> core, double t) const {
    core.place(rotation_at(t), travel * t);
    return core;
  }
  /// What is left of it after `t`, with the origin moved to where the pivot is then.
  [[nodiscard]] Turn rest_after(double t) const {
    return {travel * (1 - t), axis, angle * (1 - t)};
  }
  /// The velocity that turning by one radian gives a point. Its length is the point's lever.
  [[nodiscard]] Point<D> swing(const Point<D>& point) const {
    if constexpr (D == 2) return -perpendicular(point) * axis.z;
    if constexpr (D == 3) return glm::cross(axis, point);
  }
};

template <int D>
struct TurningImpact {
  double t;
  Point<D> normal;
  Point<D> point;
  double found_at;  ///< The later time at which it was deep enough to count.
};

/// Going deeper by half of this is an impact.
template <int D>
double turning_graze(const Core<D>& a, const Core<D>& b, const Turn<D>& turn,
                     const Rounding& rounding);

/// The first time before `limit` at which `a` goes deeper into `b` than it starts.
///
/// `sunk` is a plane of a floor that `a` starts in, and that `b` lies behind. There is no impact
/// while `a` is no deeper behind that plane than it was.
template <int D>
std::optional<TurningImpact<D>> first_turning_impact(const Core<D>& a, const Core<D>& b,
                                                     const Turn<D>& turn, const Rounding& rounding,
                                                     const std::optional<Push<D>>& sunk,
                                                     double limit);

}  // namespace choque::detail
