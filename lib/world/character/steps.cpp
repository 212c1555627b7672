#include "math/instantiate.hpp"
#include "piece/features.hpp"
#include "query/convex/point_within.hpp"
#include "world/character/walk.hpp"

namespace choque::detail {
namespace {

/// Enough to slip past each blocker that a character can have, and then to land.
constexpr int max_probes = 12;

}  // namespace

template <int D, class T>
  requires Space<D, T>
auto Walk<D, T>::footing_below(const Point<D>& place, double distance) -> std::optional<Footing> {
  // What it has sunk into is no floor, and would hide the one that it is pressed onto.
  CastOptions<D, T> options = options_;
  options.sunk = {};
  options.passes_overlaps = out_.crushed;
  const double probe = near_.graze(slopes_.up()) + well_within(near_.graze(Point<D>(1)));
  double left = distance + probe;
  Point<D> foot = place;
  Blockers<D, T> blockers;
  std::optional<Footing> footing;
  for (int casts = 0; casts < max_probes && !footing; ++casts) {
    // It may slip a little down a steep slope, into the floor or the wall at its foot.
    Point<D> step = Slopes<D>().allowed(slopes_.up() * -left, normals_of(blockers, {}), false);
    const double aside = glm::length(slopes_.level(step));
    const double room = near_.foothold() - glm::length(slopes_.level(foot - place));
    if (aside > room) step *= greater(room, 0.0) / aside;
    const double share = near_.cast(foot, step, blockers, options);
    if (gait_) suspect(blockers, foot);
    if (share == 1) break;
    if (share > 0) blockers.clear();
    foot += step * share;
    left = greater(left + slopes_.rise(step) * share, probe);
    footing = footing_on(blockers, foot);
  }
  return footing;
}

template <int D, class T>
  requires Space<D, T>
auto Walk<D, T>::footing_on(const Blockers<D, T>& blockers, const Point<D>& place)
    -> std::optional<Footing> {
  std::optional<Footing> flattest;
  for (const Obstacle<D, T>& blocker : blockers) {
    const std::optional<Tread> tread = tread_of(blocker, place);
    const Point<D> normal = tread ? tread->normal : blocker.latest.normal;
    if (!flattest || slopes_.rise(normal) > slopes_.rise(flattest->normal))
      flattest = {place, normal, blocker, tread ? std::optional(tread->height) : std::nullopt};
  }
  if (!flattest || slopes_.is_floor(flattest->normal)) return flattest;
  const std::optional<Point<D>> joint = slopes_.joint_floor(normals_of(blockers, {}));
  if (!joint) return std::nullopt;
  flattest->normal = *joint;
  return flattest;
}

/// A round foot meets the edge of a step at a steep angle, and stands on it all the same. So does
/// any foot on its way up a riser that leans back.
template <int D, class T>
  requires Space<D, T>
auto Walk<D, T>::tread_of(const Obstacle<D, T>& blocker, const Point<D>& place)
    -> std::optional<Tread> {
  const Point<D>& steep = blocker.latest.normal;
  if (!gait_ || gait_->step_height == 0 || !slopes_.is_steep(steep)) return std::nullopt;
  const double highest = near_.extent(slopes_.up()).min + slopes_.rise(place) + gait_->step_height +
                         blocker.latest.graze;
  const Point<D> uphill = unit_or(rejection(slopes_.up(), steep));
  const double longest_riser = gait_->step_height / slopes_.rise(uphill);
  const bool climbs = grounded_.value_or(false) && glm::dot(level_motion_, steep) <= 0 &&
                      blocker.core.project(slopes_.up()).max <= highest;
  // In a mesh, the top of the riser is another piece.
  if (climbs && blocker.has_face() && same_normal(blocker.face.normal, steep))
    near_.reach_around(place, longest_riser);
  std::optional<Point<D>> point;
  std::optional<Tread> tread;
  for (const Obstacle<D, T>& each : near_.obstacles()) {
    if ((each.has_face() && !slopes_.is_floor(each.face.normal) &&
         !slopes_.is_floor(-each.face.normal)) ||
        std::abs(near_.plane_along(steep, each).gap_at(place)) > of_both(blocker.latest.graze))
      continue;
    if (!point) point = near_.point_on(blocker, place);
    const double tolerance = of_both(blocker.latest.graze) + product_error<T> * each.core.reach;
    for_each_face_normal(each.core, [&](const Point<D>& normal) {
      if (!slopes_.is_floor(normal)) return;
      const double below = each.core.support_height(normal) - glm::dot(*point, normal);
      if (below > tolerance && !climbs) return;
      const Point<D> crest =
          *point + uphill * (below > tolerance ? below / glm::dot(uphill, normal) : 0);
      if (slopes_.rise(crest) <= highest && is_within(each.core, crest, tolerance))
        tread = {normal, slopes_.rise(crest)};
    });
    if (tread) break;
  }
  return tread;
}

template <int D, class T>
  requires Space<D, T>
double Walk<D, T>::height_of(const Footing& footing) const {
  return footing.tread_height ? *footing.tread_height
                              : slopes_.rise(near_.point_on(footing.support, footing.place));
}

/// Tries to get over a wall that stops a level motion, and gives the share of the
/// motion that is left.
template <int D, class T>
  requires Space<D, T>
std::optional<double> Walk<D, T>::climb(const Point<D>& motion, const Blockers<D, T>& blockers) {
  const Obstacle<D, T>* riser = nullptr;
  for (const Obstacle<D, T>& blocker : blockers) {
    const Point<D>& normal = blocker.latest.normal;
    if (slopes_.is_floor(normal) || slopes_.is_floor(-normal) || glm::dot(normal, motion) >= 0)
      continue;
    const auto top = [&](const Obstacle<D, T>& each) {
      return each.core.project(slopes_.up()).max;
    };
    if (riser == nullptr || top(blocker) < top(*riser)) riser = &blocker;
  }
  const std::optional<Footing> footing =
      riser != nullptr ? footing_below(place_, is_grounded() ? gait_->snap_distance : 0)
                       : std::nullopt;
  if (!footing) return std::nullopt;

  const double graze = riser->latest.graze + near_.graze(slopes_.up());
  const double foot = near_.extent(slopes_.up()).min + slopes_.rise(place_);
  const double ground = slopes_.rise(near_.point_on(footing->support, footing->place));
  const double highest = ground + gait_->step_height + graze;
  const double top = riser->core.project(slopes_.up()).max;
  const Point<D> normal = unit_or(slopes_.level(riser->latest.normal));
  const Point<D> raised = place_ + slopes_.up() * (highest - foot);
  if (top > highest &&
      near_.best_separating_plane(*riser, raised, motion).free_share(raised, motion) <= 0)
    return std::nullopt;
  near_.reach_around((place_ + raised + motion) / 2.0,
                     (highest - foot) / 2 + near_.foothold() + glm::length(motion));
  // The least lift comes first, since the most may put its head against a lintel.
  const std::optional<double> rest =
      top < highest ? climb_by(top + graze - foot, highest, motion, normal) : std::nullopt;
  return rest ? rest : climb_by(highest - foot, highest, motion, normal);
}

/// Up, across and down again. It must get past the riser's plane, and land
/// no higher than `highest`.
template <int D, class T>
  requires Space<D, T>
std::optional<double> Walk<D, T>::climb_by(double lift, double highest, const Point<D>& motion,
                                           const Point<D>& riser) {
  if (lift <= 0) return std::nullopt;
  Point<D> raised = place_;
  Blockers<D, T> overhead;
  advance(raised, slopes_.up() * lift, slopes_, overhead, options_);
  Point<D> place = raised;
  Blockers<D, T> beside;
  const double left = advance(place, motion, slopes_, beside, options_);
  suspect(beside, raised);
  // A wall that leans back gives way a little to a raised character, and takes it back on landing.
  const auto is_past = [&](const Point<D>& end) {
    return glm::dot(end - place_, riser) < -near_.graze(riser);
  };
  if (!is_past(place)) return std::nullopt;

  const std::optional<Footing> landing =
      footing_below(place, slopes_.rise(place - place_) + gait_->snap_distance);
  if (!landing || !is_past(landing->place) || height_of(*landing) > highest) return std::nullopt;
  place_ = raised;
  note(beside);
  place_ = landing->place;
  note(landing->normal);
  return left;
}

#define CHOQUE_STEPS(D, T)                                                                    \
  template auto Walk<D, T>::footing_below(const Point<D>&, double) -> std::optional<Footing>; \
  template auto Walk<D, T>::tread_of(const Obstacle<D, T>&, const Point<D>&)                  \
      -> std::optional<Tread>;                                                                \
  template std::optional<double> Walk<D, T>::climb(const Point<D>&, const Blockers<D, T>&);
CHOQUE_FOR_EACH_SPACE(CHOQUE_STEPS)

}  // namespace choque::detail
