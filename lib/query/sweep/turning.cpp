#include "query/sweep/turning.hpp"

#include "math/instantiate.hpp"
#include "query/convex/pair.hpp"

namespace choque::detail {
namespace {

/// A wheel that rolls half a turn on a floor takes about a thousand; an impact about ten.
constexpr int max_steps = 4096;

/// As a share of the mover's swing. The steps taken along a surface lengthen with the square root
/// of this.
constexpr double least_graze = 1e-6;

template <int D>
class Advancement {
 public:
  Advancement(const Core<D>& a, const Core<D>& b, const Turn<D>& turn, const Rounding& rounding)
      : a_(a),
        b_(b),
        turn_(turn),
        lever_(glm::length(turn.swing(a.position)) + a.reach),
        slack_(rounding.slack(a, b)),
        graze_(turning_graze(a, b, turn, rounding)) {}

  std::optional<TurningImpact<D>> run(const std::optional<Push<D>>& sunk, double limit) {
    const auto push_at = [&](double t) {
      const Core<D> mover = at(t);
      // The floor's plane is exact, and as good as any that is no more than a curved error better.
      const Push<D> own = signed_push(mover, b_);
      const Push<D> plane = sunk ? push_along(sunk->normal, mover, b_) : own;
      return plane.depth <= own.depth + curved_error(a_, b_) ? plane : own;
    };
    Push<D> push = push_at(0);
    allowed_ = std::max({push.depth, sunk ? sunk->depth : 0, 0.0});
    const bool starts_clear = push.depth < -graze_;
    double t = 0;
    double stride = limit;
    for (int step = 0; step < max_steps && push.depth < allowed_ + graze_ / 2; ++step) {
      stride = lesser(stride, limit - t);
      Step best = longest_step(push, t, stride);
      if (sunk) {
        const Push<D> plane = push_along(sunk->normal, at(t), b_);
        if (plane.depth < allowed_ + graze_ / 2)
          best = std::ranges::max(best, longest_step(plane, t, stride), {}, &Step::length);
      }
      if (best.length >= limit - t) return std::nullopt;
      t += best.length;
      stride = 2 * greater(best.length, stride / 64);
      push = push_at(t);
      // A point is never deep in a flat wall. So its impact is noticed when it comes out on the
      // other side.
      if (starts_clear && push.depth > -2 * graze_ && glm::dot(push.normal, best.normal) < -0.5) {
        push = push_along(best.normal, at(t), b_);
        break;
      }
    }
    return first_touch(t, push);
  }

 private:
  struct Step {
    double length;
    Point<D> normal;
  };

  [[nodiscard]] Core<D> at(double t) const { return turn_.place_at(a_, t); }

  /// The plane between the pieces may stay with b, as a floor's does, or turn with a, as a door's
  /// does. Either keeps them apart for as long as the overlap along it is small.
  [[nodiscard]] Step longest_step(const Push<D>& push, double t, double stride) const {
    const Core<D> later = at(t + stride);
    const double spin = turn_.angle * glm::length(turn_.swing(push.normal));
    const double still = safe_time(push.depth, push_along(push.normal, later, b_).depth,
                                   spin * turn_.angle * lever_, stride);
    if (still == stride) return {still, push.normal};
    const double speed = glm::length(turn_.travel);
    const double lever_of_b =
        glm::length(turn_.swing(b_.position - turn_.travel * t)) + b_.reach + speed * stride;
    const double turning =
        safe_time(push.depth, push_along(turn_.rotation_at(stride) * push.normal, later, b_).depth,
                  spin * (turn_.angle * lever_of_b + 2 * speed), stride);
    return turning > still ? Step{turning, turn_.rotation_at(turning) * push.normal}
                           : Step{still, push.normal};
  }

  /// No point's height over the plane accelerates by more than `bend`. So over a stride, the
  /// overlap stays under the parabola of that curvature through its values at the two ends. This is
  /// when that parabola first gets too deep.
  [[nodiscard]] double safe_time(double first, double last, double bend, double stride) const {
    const double room = allowed_ + graze_ - first;
    const double rate = (last - first) / stride + bend * stride / 2;
    const double discriminant = rate * rate - 2 * bend * room;
    return rate > 0 && discriminant >= 0
               ? lesser(stride, 2 * room / (rate + std::sqrt(discriminant)))
               : stride;
  }

  /// It has gone in by up to a graze. One step of Newton's method takes that back.
  [[nodiscard]] TurningImpact<D> first_touch(double t, const Push<D>& push) const {
    const auto point_at = [&](double time, const Point<D>& normal) {
      const Core<D> mover = at(time);
      return last_to_touch(mover, b_, push_along(normal, mover, b_),
                           clear_of_rounding * slack_)[1] -
             normal * b_.radius;
    };
    const Point<D> point = point_at(t, push.normal);
    const Point<D> velocity = turn_.travel + turn_.swing(point - turn_.travel * t) * turn_.angle;
    const double closing = glm::dot(velocity, push.normal);
    const double earlier =
        closing > 0 ? clamped(t - (push.depth - allowed_ + slack_ / 8) / closing, 0, t) : t;
    const Push<D> then = signed_push(at(earlier), b_);
    if (then.depth < allowed_ - graze_) return {t, push.normal, point, t};
    // In a glancing impact the point travels far over a round side, for so little depth.
    return {earlier, push.normal, point_at(earlier, then.normal), t};
  }

  const Core<D>& a_;
  const Core<D>& b_;
  const Turn<D>& turn_;
  double lever_;  ///< No point of a is farther from the axis.
  double slack_;
  double graze_;
  double allowed_ = 0;
};

}  // namespace

template <int D>
Turn<D> Turn<D>::between(const Basis<D>& from, const Basis<D>& to, const Point<D>& travel) {
  const Basis<D> change = to * glm::transpose(from);
  if constexpr (D == 2) {
    const double angle = Angles<double>::angle(change);
    return {travel, unit_axis<3>(2, angle < 0 ? -1 : 1), std::abs(angle)};
  } else {
    std::array<double, 4> wxyz{};
    Quaternions<double>::to_wxyz(change, wxyz);
    const Point<3> imaginary(wxyz[1], wxyz[2], wxyz[3]);
    return {travel, unit_or(imaginary), 2 * std::atan2(glm::length(imaginary), wxyz[0])};
  }
}

template <int D>
Basis<D> Turn<D>::rotation_at(double t) const {
  Basis<D> matrix(1);
  if constexpr (D == 2) Angles<double>::from_angle(angle * axis.z * t, matrix);
  if constexpr (D == 3) Quaternions<double>::from_axis_angle(axis, angle * t, matrix);
  return matrix;
}

template <int D>
double turning_graze(const Core<D>& a, const Core<D>& b, const Turn<D>& turn,
                     const Rounding& rounding) {
  return of_both(rounding.slack(a, b)) +
         least_graze * (glm::length(turn.swing(a.position)) + a.reach + a.radius);
}

template <int D>
std::optional<TurningImpact<D>> first_turning_impact(const Core<D>& a, const Core<D>& b,
                                                     const Turn<D>& turn, const Rounding& rounding,
                                                     const std::optional<Push<D>>& sunk,
                                                     double limit) {
  if (!are_finite(a, b) || !(limit > 0)) return std::nullopt;
  return Advancement<D>(a, b, turn, rounding).run(sunk, limit);
}

CHOQUE_INSTANTIATE_DIMENSIONS(struct Turn);
#define CHOQUE_TURNING(D)                                              \
  template std::optional<TurningImpact<D>> first_turning_impact(       \
      const Core<D>&, const Core<D>&, const Turn<D>&, const Rounding&, \
      const std::optional<Push<D>>&, double);                          \
  template double turning_graze(const Core<D>&, const Core<D>&, const Turn<D>&, const Rounding&);
CHOQUE_FOR_EACH_DIMENSION(CHOQUE_TURNING)

}  // namespace choque::detail
