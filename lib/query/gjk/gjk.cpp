#include "query/gjk/gjk.hpp"

#include "math/inlining.hpp"
#include "math/instantiate.hpp"
#include "piece/tolerance.hpp"
#include "query/gjk/simplex.hpp"
#include "query/sat/sat.hpp"

namespace choque::detail {
namespace {

constexpr int max_steps = 128;

/// Near the answer a step can improve the direction by more than rounding lets the distance show,
/// so a few steps without gain are allowed.
constexpr int max_steps_without_gain = 4;

bool stops_when_beyond(Stop stop) { return stop == Stop::OnVerdict || stop == Stop::WhenBeyond; }

/// Each step takes the simplex's point nearest to the origin, adds the support point of the
/// Minkowski difference in the opposite direction, and keeps the part of the simplex that is now
/// nearest. The nearest point bounds the distance from above, and the support point from below.
template <int D, std::invocable<Point<D>> Lowest>
class Search {
 public:
  Search(const Lowest& lowest_along, const Point<D>& guess, double radii, double noise,
         double roughness)
      : lowest_along_(lowest_along),
        simplex_(lowest_along(guess)),
        noise_(noise),
        resolution_(well_within(noise) + roughness),
        touching_(radii + noise),
        normal_(guess),
        at_least_(glm::dot(guess, simplex_.nearest())) {}

  void run(Stop stop, double margin) {
    const double far_enough = stops_when_beyond(stop) ? touching_ + margin : infinity;
    const auto is_beyond = [&] { return beyond_ = !overlap_ && at_least_ > far_enough; };
    const bool stop_overlapping = stop == Stop::OnVerdict || stop == Stop::WhenOverlap;
    if (is_beyond()) return;
    for (int step = 0, steps_without_gain = 0; step < max_steps; ++step) {
      // Stop if the simplex has reached the origin, or has ceased to come nearer.
      const double previous = at_most_;
      at_most_ = glm::length(simplex_.nearest());
      if (at_most_ <= touching_ && !apart()) overlap_ = true;
      if (at_most_ <= noise_ || (overlap_ && stop_overlapping)) return;
      if (!(at_most_ < previous) && ++steps_without_gain > max_steps_without_gain) return;

      // Find the support point towards the origin. Its plane has the whole difference behind it.
      MinkowskiPoint<D> next = lowest_along_(simplex_.nearest());
      Point<D> direction = simplex_.nearest() * (1 / at_most_);
      const double bound = glm::dot(direction, next.at);
      // Among directions that rounding cannot tell apart, the latest is the truest.
      if (bound > at_least_ - resolution_) normal_ = direction;
      at_least_ = greater(at_least_, bound);

      // Stop if the bounds have met. Otherwise add the point, and drop those that no longer help.
      if (is_beyond() || at_most_ - bound <= resolution_ || simplex_.holds(next)) return;
      if (!simplex_.add(next, at_most_ + well_within(noise_))) return;
    }
  }

  [[nodiscard]] bool overlap() const { return overlap_; }
  [[nodiscard]] double gap() const { return beyond_ ? infinity : at_most_ > noise_ ? at_most_ : 0; }
  [[nodiscard]] const Simplex<D>& simplex() const { return simplex_; }

  /// The direction along which the cores were seen to be farthest apart.
  [[nodiscard]] const Point<D>& normal() const { return normal_; }

  /// Whether it has found a plane between them. On a sliver it can end with neither verdict.
  [[nodiscard]] bool apart() const { return !overlap_ && at_least_ > touching_; }

 private:
  const Lowest& lowest_along_;
  Simplex<D> simplex_;
  double noise_;
  double resolution_;  ///< The bounds have met when they are this near.
  double touching_;
  Point<D> normal_;
  double at_least_;
  double at_most_ = infinity;
  bool overlap_ = false;
  bool beyond_ = false;
};

template <AnyCore C, int D = C::dimension>
Proximity<D> search_between(const C& a, const C& b, Stop stop, double margin) {
  // Balls around and inside the cores settle many pairs.
  const Point<D> offset = b.position - a.position;
  const double apart = glm::length(offset);
  const double radii = a.radius + b.radius;
  const double limit = noise(a, b);
  if (stops_when_beyond(stop) &&
      apart > (a.reach + b.reach + radii) * rotation_stretch + limit + margin)
    return {false, infinity, {}, {}, {}};
  if (const double inner = a.inner_radius() + b.inner_radius(); apart * rotation_stretch < inner) {
    const Point<D> shared = a.position + offset * (a.inner_radius() / inner);
    return {true, 0, {}, shared, shared};
  }

  const auto lowest_along = [&](const Point<D>& direction) {
    return lowest_difference(a, b, direction);
  };
  Search search(lowest_along, apart > limit ? offset / apart : unit_axis<D>(0), radii, limit,
                roughness_of(a) + roughness_of(b));
  search.run(stop, margin);
  const auto on_b = [&] { return search.simplex().closest_points().on_b; };
  const bool meet_unseen = !search.overlap() && !search.apart() &&
                           least_push(a.erased(), b.erased(), on_b()).push.depth >= radii - limit;
  const bool overlap = search.overlap() || meet_unseen;
  const double gap = meet_unseen ? 0 : search.gap();
  const bool needs_points = !stops_when_beyond(stop) || a.is_curved() || b.is_curved();
  if (stop == Stop::OnVerdict || (!needs_points && gap > 0))
    return {overlap, gap, search.normal(), {}, {}};
  if (!needs_points) return {overlap, gap, {}, {}, on_b()};
  return {overlap, gap, search.normal(), search.simplex().closest_points().on_a(), on_b()};
}

}  // namespace

template <int D>
CHOQUE_FLATTEN Proximity<D> proximity(const Core<D>& a, const Core<D>& b, Stop stop,
                                      double margin) {
  return specialised_for_hulls(
      a, b, [&](const auto& x, const auto& y) { return search_between(x, y, stop, margin); });
}

template <int D>
bool path_touches(const Core<D>& a, const Point<D>& motion, const Core<D>& b) {
  const auto lowest_along = [&](const Point<D>& direction) {
    MinkowskiPoint<D> point = lowest_difference(a, b, direction);
    if (glm::dot(direction, motion) > 0) point.at -= motion;
    return point;
  };
  Search search(lowest_along, unit_or(b.position - a.position), a.radius + b.radius, noise(a, b),
                roughness_of(a) + roughness_of(b));
  search.run(Stop::OnVerdict, 0);
  return !search.apart();
}

#define CHOQUE_GJK(D)                                                            \
  template Proximity<D> proximity(const Core<D>&, const Core<D>&, Stop, double); \
  template bool path_touches(const Core<D>&, const Point<D>&, const Core<D>&);
CHOQUE_FOR_EACH_DIMENSION(CHOQUE_GJK)

}  // namespace choque::detail
