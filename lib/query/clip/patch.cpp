#include "query/clip/patch.hpp"

#include <algorithm>
#include <bitset>
#include <tuple>

#include "math/few.hpp"
#include "math/instantiate.hpp"
#include "piece/supporting_feature.hpp"

namespace choque::detail {
namespace {

/// The first fixed direction, from a side of the reference face. It is near the diagonal, to find a
/// rectangle's corners, but at an odd angle: a side that is square to it has no one extreme.
constexpr double skew_cosine = 0.789;
constexpr double skew_sine = 0.614;

/// A point that would widen the others by less than this share of the patch is not worth a place.
constexpr double least_gain = 1.0 / 32;

/// Places in a patch: four extremes, the deepest, and a few for each centre.
using Places = Few<std::size_t, 12>;

bool has(const Places& places, std::size_t place) {
  return std::ranges::find(places, place) != places.end();
}

}  // namespace

/// It works in the plane of the patch, with the first fixed direction as x.
template <int D>
class Patch<D>::Choice {
 public:
  explicit Choice(const Patch& patch) : points_(patch.span()), slack_(patch.slack_) {
    const Point<D>& normal = patch.normal_;
    if constexpr (D == 2) {
      axes_ = {perpendicular(normal), Point<2>(0)};
    } else {
      axes_[0] = patch.side_ ? unit_or(glm::cross(normal, *patch.side_) * skew_sine +
                                       rejection(*patch.side_, normal) * skew_cosine)
                             : steady_perpendicular(normal);
      axes_[1] = glm::cross(normal, axes_[0]);
    }
    for (std::size_t i = 0; i < points_.size(); ++i) flat_[i] = in_plane(points_[i].position);
    consider_all();
  }

  Places run(const Centres& centres) {
    centres_ = {in_plane(centres[0]), in_plane(centres[1])};
    const bool any_apart = consider_touching();
    add_extremes();
    keep_deepest();
    complete();
    if (any_apart && kept_.size() < room) {
      settled_ = kept_;
      consider_all();
      add_extremes();
      complete();
    }
    return kept_;
  }

  [[nodiscard]] bool is_level() const { return !slopes_from(deepest()); }

  /// The deepest point, and the extremes all round of those that touch and of all.
  std::bitset<capacity> outline() {
    std::bitset<capacity> marked;
    for (const bool all : {false, true}) {
      all ? consider_all() : void(consider_touching());
      for (std::size_t bearing = 0; bearing < rim_corners; ++bearing)
        marked.set(along(rim_bearing(bearing)).farthest);
    }
    return marked.set(deepest());
  }

 private:
  static constexpr std::size_t room = D == 2 ? 2 : 4;

  /// The candidates' shadow on a direction.
  struct Extent {
    std::size_t farthest;
    Interval<double> shadow;

    [[nodiscard]] double least_step() const { return least_gain * (shadow.max - shadow.min); }
  };

  [[nodiscard]] Point<2> in_plane(const Point<D>& position) const {
    return {glm::dot(position, axes_[0]), glm::dot(position, axes_[1])};
  }

  [[nodiscard]] bool is_steep(double rise, std::size_t from, std::size_t to) const {
    const double excess = rise - of_both(slack_);
    return excess > 0 &&
           excess * excess > level_slope * level_slope * length_squared(flat_[from] - flat_[to]);
  }

  [[nodiscard]] bool slopes_from(std::size_t i) const {
    return std::ranges::any_of(candidates_, [&](std::size_t j) {
      return is_steep(points_[i].depth - points_[j].depth, i, j);
    });
  }

  void consider_all() {
    candidates_.clear();
    for (std::size_t i = 0; i < points_.size(); ++i) candidates_.add(i);
    measure_candidates();
  }

  void measure_candidates() {
    bounds_ = empty_box<2, double>();
    for (const std::size_t i : candidates_) bounds_ = choque::merged(bounds_, {flat_[i], flat_[i]});
    tremor_ = level_share * max_abs(bounds_.max - bounds_.min) + clear_of(slack_);
  }

  /// Leaves out the points that are clearly apart while others touch. True if there are any.
  bool consider_touching() {
    candidates_.clear();
    for (std::size_t i = 0; i < points_.size(); ++i) {
      bool apart = false;
      for (std::size_t j = 0; points_[i].depth < 0 && !apart && j < points_.size(); ++j)
        apart = points_[j].depth >= 0 &&
                (-points_[i].depth > tremor_ || is_steep(-points_[i].depth, j, i));
      if (!apart) candidates_.add(i);
    }
    measure_candidates();
    return candidates_.size() < points_.size();
  }

  [[nodiscard]] std::size_t deepest() const {
    return static_cast<std::size_t>(
        std::ranges::max_element(points_, {}, &ManifoldPoint<D>::depth) - points_.begin());
  }

  /// Of points that only trembling tells apart, the first is the farthest.
  [[nodiscard]] Extent along(const Point<2>& direction) const {
    Extent extent{0, {infinity, -infinity}};
    for (const std::size_t i : candidates_) {
      const double height = glm::dot(flat_[i], direction);
      if (height > extent.shadow.max + tremor_) {
        extent.farthest = i;
        extent.shadow.max = height;
      }
      extent.shadow.min = lesser(extent.shadow.min, height);
    }
    return extent;
  }

  void keep(std::size_t i) {
    const auto is_twin = [&](std::size_t j) { return max_abs(flat_[i] - flat_[j]) <= tremor_; };
    if (std::ranges::none_of(kept_, is_twin)) kept_.add(i);
  }

  void add_extremes() {
    for (int axis = 0; axis < D - 1; ++axis) {
      for (const double sign : {1.0, -1.0}) keep(along(unit_axis<2>(axis, sign)).farthest);
    }
  }

  /// An extreme that is as deep stands for it.
  void keep_deepest() {
    std::size_t best = deepest();
    const auto is_as_deep = [&](std::size_t i) {
      return points_[i].depth >= points_[best].depth - tremor_;
    };
    if (!slopes_from(best) && std::ranges::any_of(kept_, is_as_deep)) return;
    const std::size_t* const equal = std::ranges::find_if(kept_, [&](std::size_t i) {
      return points_[i].depth >= points_[best].depth - of_both(slack_);
    });
    if (equal != kept_.end()) {
      best = *equal;
    } else {
      kept_.erase_if([&](std::size_t i) { return max_abs(flat_[i] - flat_[best]) <= tremor_; });
      kept_.add(best);
    }
    settled_.add(best);
  }

  /// Visits the outward normal and the level of each side of the points' convex hull.
  void for_each_side(const Places& places, const std::invocable<Plane<2>> auto& visit) const {
    const auto try_normal = [&](const Point<2>& normal) {
      Interval<double> shadow{infinity, -infinity};
      for (const std::size_t i : places) {
        const double height = glm::dot(flat_[i], normal);
        shadow = {lesser(shadow.min, height), greater(shadow.max, height)};
      }
      visit(Plane<2>{normal, shadow.max});
      visit(Plane<2>{-normal, -shadow.min});
    };
    if constexpr (D == 2) return try_normal(unit_axis<2>(0));
    // The planes across the diagonals are no sides, but they are never the nearest.
    for (std::size_t i = 1; i < places.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j)
        try_normal(unit_or(perpendicular(flat_[places[i]] - flat_[places[j]])));
    }
  }

  /// For each centre and for the middle of the patch, the nearest side of the points' hull. Its
  /// offset is how far inside that side the place is.
  [[nodiscard]] std::array<Plane<2>, 3> nearest_sides(const Places& places) const {
    const std::array spots{centres_[0], centres_[1], (bounds_.min + bounds_.max) / 2.0};
    std::array<Plane<2>, 3> nearest;
    nearest.fill({unit_axis<2>(0), infinity});
    for_each_side(places, [&](const Plane<2>& side) {
      for (std::size_t k = 0; k < spots.size(); ++k) {
        const double inside = side.offset - glm::dot(spots[k], side.normal);
        if (inside < nearest[k].offset - tremor_) nearest[k] = {side.normal, inside};
      }
    });
    return nearest;
  }

  /// As GJK does, it adds the farthest point beyond the side that is nearest to the centre.
  void surround_centres() {
    constexpr int max_steps = 3;
    std::array<Plane<2>, 3> sides = nearest_sides(kept_);
    for (std::size_t k = 0; k < centres_.size(); ++k) {
      for (int step = 0; step < max_steps && clamped(centres_[k], bounds_) == centres_[k]; ++step) {
        const auto& [normal, inside] = sides[k];
        const Extent extent = along(normal);
        const double gain = extent.shadow.max - glm::dot(centres_[k], normal) - inside;
        if (inside > extent.least_step() || !(gain > extent.least_step() + slack_)) break;
        keep(extent.farthest);
        sides = nearest_sides(kept_);
      }
    }
  }

  /// False if no point is worth adding.
  bool add_widest() {
    std::optional<std::size_t> best;
    double most = 0;
    for_each_side(kept_, [&](const Plane<2>& side) {
      const Extent extent = along(side.normal);
      const double gain = extent.shadow.max - side.offset;
      if (gain > greater(most + tremor_, extent.least_step() + clear_of(slack_)))
        std::tie(best, most) = std::pair(extent.farthest, gain);
    });
    if (best) kept_.add(*best);
    return best.has_value();
  }

  /// Drops the point without which the centres, and then the middle, are best surrounded.
  void drop_one() {
    const std::array<Plane<2>, 3> before = nearest_sides(kept_);
    const double lost_centre = sum_abs(bounds_.max - bounds_.min);
    Places best = settled_;
    double most = -infinity;
    for (const std::size_t dropped : kept_) {
      if (has(settled_, dropped)) continue;
      Places rest = kept_;
      rest.erase_if([&](std::size_t i) { return i == dropped; });
      const std::array<Plane<2>, 3> after = nearest_sides(rest);
      double merit = after[2].offset;
      for (std::size_t k = 0; k < centres_.size(); ++k) {
        if (before[k].offset > 0)
          merit += after[k].offset - (after[k].offset > 0 ? 0 : lost_centre);
      }
      if (merit > most + tremor_) std::tie(best, most) = std::pair(rest, merit);
    }
    kept_ = best;
  }

  void complete() {
    if (D == 3 && kept_.size() > 1) {
      surround_centres();
      while (kept_.size() < room && add_widest()) continue;
    }
    while (kept_.size() > room) drop_one();
  }

  std::span<const ManifoldPoint<D>> points_;
  double slack_;
  double tremor_ = 0;  ///< Lengths that differ by less count as equal.
  std::array<Point<D>, 2> axes_;
  std::array<Point<2>, capacity> flat_;
  std::array<Point<2>, 2> centres_{};
  Aabb<2, double> bounds_;  ///< Of the candidates.
  Few<std::size_t, capacity> candidates_;
  Places kept_;
  Places settled_;  ///< Those of them that may not be dropped.
};

template <int D>
void Patch<D>::choose(const Centres& centres, ManifoldPoints<D>& out) const {
  assert(!empty() && out.count == 0);
  const Places kept = Choice(*this).run(centres);
  for (std::size_t i = 0; i < count_; ++i) {
    if (has(kept, i)) out.add(points_[i]);
  }
}

template <int D>
ManifoldPoints<D> Patch<D>::merged(const Centres& centres) {
  const std::span<ManifoldPoint<D>> all(points_.data(), count_);
  std::ranges::sort(all, {}, [](const ManifoldPoint<D>& point) {
    return std::tuple(point.id, -point.depth, point.position.x, point.position.y);
  });
  count_ -= std::ranges::unique(all, {}, &ManifoldPoint<D>::id).size();
  ManifoldPoints<D> out;
  count_ == 1 ? out.add(points_[0]) : choose(centres, out);
  return out;
}

template <int D>
bool Patch<D>::spans(double width) const {
  for (std::size_t i = 0; i < count_; ++i) {
    for (std::size_t j = i + 1; j < count_; ++j) {
      if (length_squared(points_[i].position - points_[j].position) >= width * width) return true;
    }
  }
  return false;
}

template <int D>
bool Patch<D>::is_level() const {
  return Choice(*this).is_level();
}

template <int D>
void Patch<D>::thin_out() {
  const std::bitset<capacity> kept = Choice(*this).outline();
  count_ = 0;
  for (std::size_t i = 0; i < capacity; ++i) {
    if (kept[i]) points_[count_++] = points_[i];
  }
}

CHOQUE_INSTANTIATE_DIMENSIONS(class Patch);

}  // namespace choque::detail
