#include "query/gjk/gjk.hpp"

#include "math/inlining.hpp"
#include "math/instantiate.hpp"
#include "query/gjk/simplex.hpp"
#include "query/sat/sat.hpp"
#include "shapes/tolerance.hpp"

namespace choque::detail {
namespace {

constexpr int max_steps = 128;

/// Near the answer a step can improve the direction by more than rounding lets the distance show,
/// so a few steps without gain are allowed.
constexpr int max_idle_steps = 4;

/// Closes in on the gap from both sides: the simplex's nearest point bounds it from above, and the
/// lowest difference along that direction from below.
template <int D, std::invocable<Point<D>> Lowest>
class Search {
 public:
  Search(const Lowest& lowest_along, const Point<D>& guess, double radii, double noise)
      : lowest_along_(lowest_along),
        simplex_(lowest_along(guess)),
        noise_(noise),
        touching_(radii + noise),
        normal_(guess),
        lower_(glm::dot(guess, simplex_.nearest())) {}

  void run(Stop stop, double margin) {
    const double far_enough = stop <= Stop::WhenBeyond ? touching_ + margin : infinity;
    const auto is_beyond = [&] { return beyond_ = !overlap_ && lower_ > far_enough; };
    const bool stop_overlapping = stop == Stop::OnVerdict || stop == Stop::WhenOverlap;
    if (is_beyond()) return;
    for (int step = 0, idle = 0; step < max_steps; ++step) {
      const double previous = upper_;
      upper_ = glm::length(simplex_.nearest());
      if (upper_ <= touching_ && !apart()) overlap_ = true;
      if (upper_ <= noise_ || (overlap_ && stop_overlapping)) return;
      if (!(upper_ < previous) && ++idle > max_idle_steps) return;

      Difference<D> next = lowest_along_(simplex_.nearest());
      Point<D> direction = simplex_.nearest() * (1 / upper_);
      const double bound = glm::dot(direction, next.at);
      // Among directions that rounding cannot tell apart, the latest is the truest.
      if (bound > lower_ - noise_ / 4) normal_ = direction;
      lower_ = greater(lower_, bound);
      if (is_beyond() || upper_ - bound <= noise_ / 4 || simplex_.holds(next)) return;
      if (!simplex_.add(next, upper_ + noise_ / 4)) return;
    }
  }

  [[nodiscard]] bool overlap() const { return overlap_; }
  [[nodiscard]] double gap() const { return beyond_ ? infinity : upper_ > noise_ ? upper_ : 0; }
  [[nodiscard]] const Simplex<D>& simplex() const { return simplex_; }

  /// The direction along which the cores were seen to be farthest apart.
  [[nodiscard]] const Point<D>& normal() const { return normal_; }

  /// Whether it has found a plane between them. On a sliver it can end with neither verdict.
  [[nodiscard]] bool apart() const { return !overlap_ && lower_ > touching_; }

 private:
  const Lowest& lowest_along_;
  Simplex<D> simplex_;
  double noise_;
  double touching_;
  Point<D> normal_;
  double lower_;
  double upper_ = infinity;
  bool overlap_ = false;
  bool beyond_ = false;
};

template <AnyCore C, int D = C::dimension>
Proximity<D> search_between(const C& a, const C& b, Stop stop, double margin) {
  // Balls around and inside the cores settle many pairs. The margins cover rounded rotations.
  const Point<D> offset = b.position - a.position;
  const double apart = glm::length(offset);
  const double radii = a.radius + b.radius;
  const double limit = noise(a, b);
  if (stop <= Stop::WhenBeyond && apart > (a.reach + b.reach + radii) * 1.0001 + limit + margin)
    return {false, infinity, {}, {}, {}};
  if (const double inner = a.inner_radius() + b.inner_radius(); apart < inner * 0.9999) {
    const Point<D> shared = a.position + offset * (a.inner_radius() / inner);
    return {true, 0, {}, shared, shared};
  }

  const auto lowest_along = [&](const Point<D>& direction) {
    return lowest_difference(a, b, direction);
  };
  Search search(lowest_along, apart > limit ? offset / apart : unit_axis<D>(0), radii, limit);
  search.run(stop, margin);
  const auto on_b = [&] { return search.simplex().blend(b, &Difference<D>::b); };
  const bool meet_unseen = !search.overlap() && !search.apart() &&
                           least_push(a.erased(), b.erased(), on_b()).push.depth >= radii - limit;
  const bool overlap = search.overlap() || meet_unseen;
  const double gap = meet_unseen ? 0 : search.gap();
  const bool needs_points = stop > Stop::WhenBeyond || a.is_curved() || b.is_curved();
  if (stop == Stop::OnVerdict || (!needs_points && gap > 0))
    return {overlap, gap, search.normal(), {}, {}};
  if (!needs_points) return {overlap, gap, {}, {}, on_b()};
  return {overlap, gap, search.normal(), search.simplex().blend(a, &Difference<D>::a), on_b()};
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
    Difference<D> point = lowest_difference(a, b, direction);
    if (glm::dot(direction, motion) > 0) point.at -= motion;
    return point;
  };
  Search search(lowest_along, unit_or(b.position - a.position), a.radius + b.radius, noise(a, b));
  search.run(Stop::OnVerdict, 0);
  return !search.apart();
}

#define CHOQUE_GJK(D)                                                            \
  template Proximity<D> proximity(const Core<D>&, const Core<D>&, Stop, double); \
  template bool path_touches(const Core<D>&, const Point<D>&, const Core<D>&);
CHOQUE_FOR_EACH_DIMENSION(CHOQUE_GJK)

}  // namespace choque::detail
