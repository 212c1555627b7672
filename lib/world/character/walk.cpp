#include "world/character/walk.hpp"

#include "math/instantiate.hpp"

namespace choque::detail {
namespace {

constexpr int max_impacts = 16;

/// Each cast of a leg but the last finds another blocker.
constexpr int max_casts = 10;

/// Bodies that push against each other hand the character back and forth this often. Recovery then
/// settles what is left, or finds it crushed.
constexpr int max_rounds = 4;

/// The step that the blockers allow, and the share of it that is free.
template <int D>
struct Leg {
  Point<D> step;
  double share;
};

/// Where a piece is touched on an edge, several planes would do, and the side of the next triangle
/// may have won only because of gravity. So each wall is judged again by what the others allow,
/// or if it is alone, by the level part of the motion.
template <int D, class T>
void reconsider_walls(const Surroundings<D, T>& near, const Point<D>& place,
                      Blockers<D, T>& blockers,
                      const std::invocable<Blockers<D, T>> auto& allowed) {
  for (Obstacle<D, T>& wall : blockers) {
    if (near.slopes().is_floor(wall.latest.normal)) continue;
    Blockers<D, T> others;
    for (const Obstacle<D, T>& other : blockers) {
      if (&other != &wall) others.add(other);
    }
    const Point<D> step = others.empty() ? near.slopes().level(allowed(others)) : allowed(others);
    if (glm::dot(step, wall.latest.normal) >= 0) continue;
    const SeparatingPlane<D> best = near.best_separating_plane(wall, place, step);
    if (glm::dot(best.normal - wall.latest.normal, step) > well_conditioned * sum_abs(step))
      wall.latest = best;
  }
}

/// `allowed(blockers)` gives the step that those allow.
template <int D, class T>
Leg<D> find_leg(Surroundings<D, T>& near, const Point<D>& place, const Point<D>& motion,
                Blockers<D, T>& blockers, const CastOptions<D, T>& options,
                const std::invocable<Blockers<D, T>> auto& allowed) {
  for (int casts = 0; casts < max_casts; ++casts) {
    const Point<D> step = blockers.empty() && options.sunk.empty() ? motion : allowed(blockers);
    if (max_abs(step) <= along_plane * max_abs(motion)) break;
    if (const double share = near.cast(place, step, blockers, options); share > 0)
      return {step, share};
    reconsider_walls(near, place, blockers, allowed);
  }
  return {Point<D>(0), 1};
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
auto Walk<D, T>::slide_towards(const Point<D>& from, const Point<D>& to,
                               const CastOptions<D, T>& options) -> Arrival {
  const double tolerance = near_.graze(Point<D>(1));
  Arrival arrival{from, std::nullopt};
  for (int impact = 0; impact < max_impacts; ++impact) {
    const Point<D> before = arrival.place;
    Blockers<D, T> blockers;
    const double left = advance(arrival.place, to - before, {}, blockers, options);
    if (blockers.empty() && left == 0) return {to, std::nullopt};
    if (blockers.empty()) continue;
    arrival.stopped_by = blockers[0].latest.normal;
    if (max_abs(arrival.place - before) <= tolerance) break;
  }
  return arrival;
}

template <int D, class T>
  requires Space<D, T>
std::optional<Point<D>> Walk<D, T>::give_way(const Point<D>& taken,
                                             std::span<const MovedBody<D, T>> moved,
                                             const std::optional<Point<D>>& squeeze,
                                             bool is_dropping) {
  const auto arrival_against = [&](const MovedBody<D, T>& each, const Point<D>& to) -> Arrival {
    const Aabb<D, T> path =
        safe_bounds<T>(merged(near_.bounds_at(each.offset), near_.bounds_at(to)));
    if (to == each.offset || !overlaps(path, each.body->box)) return {to, std::nullopt};
    const auto is_it = [&](const Body<D, T>& body) { return &body == each.body; };
    const Arrival arrival = slide_towards(each.offset, to,
                                          {.passes_overlaps = squeeze.has_value(),
                                           .blocks = is_it,
                                           .drops_above = is_dropping ? -infinity : infinity});
    // A body that only comes to rest against it must not nudge it.
    return max_abs(arrival.place - to) > near_.graze(Point<D>(1)) ? arrival
                                                                  : Arrival{to, std::nullopt};
  };
  const auto is_still = [&](const Body<D, T>& body) {
    return std::ranges::find(moved, &body, &MovedBody<D, T>::body) == moved.end();
  };

  const MovedBody<D, T>* presser = nullptr;
  std::optional<Point<D>> pressure;
  place_ = taken;
  for (int round = 0; round < max_rounds && !moved.empty(); ++round) {
    presser = nullptr;
    for (const MovedBody<D, T>& each : moved) {
      const Arrival pushed = arrival_against(each, place_);
      if (pushed.stopped_by)
        std::tie(place_, pressure, presser) = std::tuple(pushed.place, pushed.stopped_by, &each);
    }
    if (round > 0 && presser == nullptr) break;
    place_ = slide_towards(Point<D>(0), place_, {.blocks = is_still}).place;
  }

  const Point<D> pressed = place_;
  Recovery<D, T> recovery(near_, place_);
  std::optional<Point<D>> still =
      recovery.run(squeeze || presser == nullptr ? squeeze : pressure, slopes_.up());
  sunk_ = recovery.sunk();
  // To be thrown out of the far side of a large body is no escape.
  if (presser != nullptr && glm::distance(place_, pressed) > near_.size()) {
    place_ = pressed;
    still = pressure;
  }
  // A thin body may have gone right through a character that had nowhere to go.
  if (!still && presser != nullptr &&
      glm::distance(arrival_against(*presser, place_).place, place_) > near_.foothold())
    still = pressure;
  out_.crushed = still.has_value();
  return still;
}

template <int D, class T>
  requires Space<D, T>
void Walk<D, T>::move(const Point<D>& motion, std::optional<bool> grounded, double drops_above) {
  start_ = place_;
  grounded_ = grounded;
  level_motion_ = slopes_.level(motion);
  options_ = {.sunk = sunk_,
              .drops_above = drops_above,
              .from_floor = grounded.value_or(false) && slopes_.rise(motion) <= 0};
  for (const SeparatingPlane<D>& plane : sunk_) note(plane.normal);
  // A level motion under a tilted `up` has a rise from rounding, which is no jump.
  const double rise = slopes_.rise(motion);
  const double rounding = formula_error<T> * sum_abs(motion);
  const Point<D> meant = rise > 0 && rise <= rounding
                             ? motion - slopes_.up() * (rise + well_within(rounding))
                             : motion;
  slide(meant);
  settle(meant);
  if (gait_) account_for_loss();
  out_.position = Vec<D, T>(near_.start() + place_);
}

template <int D, class T>
  requires Space<D, T>
double Walk<D, T>::advance(Point<D>& place, const Point<D>& motion, const Slopes<D>& slopes,
                           Blockers<D, T>& blockers, const CastOptions<D, T>& options) {
  const auto [step, share] =
      find_leg(near_, place, motion, blockers, options, [&](const Blockers<D, T>& found) {
        return slopes.allowed(motion, normals_of(found, options.sunk), true);
      });
  place += step * share;
  return 1 - share;
}

template <int D, class T>
  requires Space<D, T>
void Walk<D, T>::slide(const Point<D>& motion) {
  const bool may_climb =
      gait_ && gait_->step_height > 0 && slopes_.rise(motion) <= 0 && !out_.crushed;
  double left = 1;
  for (int impact = 0; impact < max_impacts && left > 0; ++impact) {
    Point<D> wish = motion * left;
    // If too little motion is left to climb a step, trying would fail and report the
    // step as a wall.
    const Point<D> level = slopes_.level(wish);
    const double shortest = least_thickness * near_.graze(unit_or(level)) +
                            near_.size() * well_within(well_conditioned * well_conditioned);
    if (may_climb && left < 1 && glm::length(level) <= shortest) {
      if (-slopes_.rise(wish) <= shortest) break;
      wish -= level;
    }
    Blockers<D, T> blockers;
    const auto [step, share] =
        find_leg(near_, place_, wish, blockers, options_, [&](const Blockers<D, T>& found) {
          Normals<D> normals = normals_of(found, sunk_);
          const auto is_ledge = [&](const Obstacle<D, T>& each) {
            return tread_of(each, place_).has_value();
          };
          if (std::ranges::any_of(found, is_ledge)) normals.add(slopes_.up());
          return slopes_.allowed(wish, normals, is_footed(found));
        });
    suspect(blockers, place_);
    if (const std::optional<double> rest =
            may_climb ? climb(slopes_.level(wish), blockers) : std::nullopt) {
      out_.remaining = slopes_.level(motion);
      left *= *rest;
      continue;
    }
    note_leg(blockers, wish, step);
    if (wish == motion * left) out_.remaining = step / left;
    place_ += step * share;
    left *= 1 - share;
  }
}

template <int D, class T>
  requires Space<D, T>
Normals<D> Walk<D, T>::normals_of(const Blockers<D, T>& blockers,
                                  std::span<const SeparatingPlane<D>> sunk) {
  Normals<D> normals;
  for (const Obstacle<D, T>& blocker : blockers) normals.add(blocker.latest.normal);
  for (const SeparatingPlane<D>& plane : sunk) normals.add(plane.normal);
  return normals;
}

/// It matters only beside a steep slope, so only then is the floor looked for.
template <int D, class T>
  requires Space<D, T>
bool Walk<D, T>::is_footed(const Blockers<D, T>& blockers) {
  const auto any_is = [&](const auto& test) {
    return std::ranges::any_of(
        blockers, [&](const Obstacle<D, T>& each) { return (slopes_.*test)(each.latest.normal); });
  };
  return gait_ || any_is(&Slopes<D>::is_floor) || (any_is(&Slopes<D>::is_steep) && is_grounded());
}

template <int D, class T>
  requires Space<D, T>
bool Walk<D, T>::is_grounded() {
  if (out_.on_floor) return true;
  if (!grounded_) grounded_ = footing_below(start_, 0).has_value();
  return *grounded_;
}

/// Ends on the floor, if that is within rounding or within the distance to snap.
template <int D, class T>
  requires Space<D, T>
void Walk<D, T>::settle(const Point<D>& motion) {
  const bool rising = slopes_.rise(motion) > 0;
  if (slopes_.up() == Point<D>(0) || (gait_ ? rising && !out_.on_floor : rising || out_.on_floor))
    return;
  const bool snaps = gait_ && !rising && !out_.crushed && is_grounded();
  const std::optional<Footing> footing = footing_below(place_, snaps ? gait_->snap_distance : 0);
  if (!out_.crushed) {
    out_.on_floor = false;
    out_.floor_normal = Vec<D, T>(0);
  }
  if (!footing) return;
  if (!out_.crushed) place_ = footing->place;
  note(footing->normal);
  if (!gait_) return;
  out_.floor = hit_on(footing->support, footing->normal, place_);
  out_.remaining = slopes_.level(Point<D>(out_.remaining));
}

template <int D, class T>
  requires Space<D, T>
void Walk<D, T>::suspect(const Blockers<D, T>& blockers, const Point<D>& place) {
  for (const Obstacle<D, T>& each : blockers) {
    const Point<D>& normal = each.latest.normal;
    if (slopes_.is_floor(normal) ||
        (!suspect_.empty() &&
         glm::dot(normal - suspect_[0].blocker.latest.normal, level_motion_) >= 0))
      continue;
    suspect_.clear();
    suspect_.add({each, place});
  }
}

template <int D, class T>
  requires Space<D, T>
void Walk<D, T>::account_for_loss() {
  if (suspect_.empty() || out_.on_wall || out_.on_ceiling) return;
  const double lost = glm::length(slopes_.level(place_ - start_) - level_motion_);
  if (lost <= clear_of(near_.graze(Point<D>(1))) + well_conditioned * glm::length(level_motion_))
    return;
  const auto& [blocker, place] = suspect_[0];
  note(blocker.latest.normal);
  out_.hits.push_back(hit_on(blocker, blocker.latest.normal, place));
}

template <int D, class T>
  requires Space<D, T>
void Walk<D, T>::note_leg(Blockers<D, T>& blockers, const Point<D>& wish, const Point<D>& step) {
  const auto is_walked_into = [&](const Point<D>& normal) {
    return glm::dot(normal, slopes_.level(wish)) < -near_.graze(normal);
  };
  // Gravity alone may have led into a steep slope that the step then leaves.
  blockers.erase_if([&](const Obstacle<D, T>& each) {
    const Point<D>& normal = each.latest.normal;
    return slopes_.is_steep(normal) && !is_walked_into(normal) &&
           glm::dot(normal, step) > well_conditioned * sum_abs(step) && !tread_of(each, place_);
  });
  note(blockers);
  // The edge of a step that it could not climb is a wall, as well as a floor.
  for (const Obstacle<D, T>& each : blockers) {
    if (slopes_.is_steep(each.latest.normal) && is_walked_into(each.latest.normal))
      note(each.latest.normal);
  }
}

template <int D, class T>
  requires Space<D, T>
void Walk<D, T>::note(const Blockers<D, T>& blockers) {
  Normals<D> walls;
  for (const Obstacle<D, T>& blocker : blockers) {
    const std::optional<Tread> tread = tread_of(blocker, place_);
    const Point<D> normal = tread ? tread->normal : blocker.latest.normal;
    note(normal);
    if (!slopes_.is_floor(normal)) walls.add(normal);
    const auto is_listed = [&](const CharacterHit<D, T>& hit) {
      return hit.id == blocker.body->id && same_normal(Point<D>(hit.normal), normal);
    };
    if (gait_ && std::ranges::none_of(out_.hits, is_listed))
      out_.hits.push_back(hit_on(blocker, normal, place_));
  }
  if (const std::optional<Point<D>> floor =
          out_.on_floor ? std::nullopt : slopes_.joint_floor(walls))
    note(*floor);
}

template <int D, class T>
  requires Space<D, T>
void Walk<D, T>::note(const Point<D>& normal) {
  if (slopes_.is_floor(normal)) {
    out_.on_floor = true;
    out_.floor_normal = normal;
  } else if (slopes_.is_floor(-normal)) {
    out_.on_ceiling = true;
  } else {
    out_.on_wall = true;
    out_.wall_normal = normal;
  }
}

template <int D, class T>
  requires Space<D, T>
CharacterHit<D, T> Walk<D, T>::hit_on(const Obstacle<D, T>& blocker, const Point<D>& normal,
                                      const Point<D>& place) const {
  return {blocker.body->hit(), blocker.part,
          Vec<D, T>(near_.origin() + near_.point_on(blocker, place)), Vec<D, T>(normal)};
}

CHOQUE_INSTANTIATE(class Walk);

}  // namespace choque::detail
