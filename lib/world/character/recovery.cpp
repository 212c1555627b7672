#include "world/character/recovery.hpp"

#include "math/instantiate.hpp"
#include "query/composite/nearest_behind.hpp"
#include "query/gjk/gjk.hpp"

namespace choque::detail {
namespace {

constexpr int max_pushes = 24;

}  // namespace

template <int D, class T>
  requires Space<D, T>
std::optional<Point<D>> Recovery<D, T>::run(const std::optional<Point<D>>& squeeze,
                                            const Point<D>& up) {
  if (!find_overlaps()) return std::nullopt;
  const Point<D> start = place_;
  Blockers<D, T> blockers;
  for (int round = 0; round < max_pushes && !overlaps_.empty(); ++round) {
    const Point<D> push = shortest_push(blockers, squeeze);
    if (push == Point<D>(0)) break;
    const double share = near_.cast(place_, push, blockers, {sunk_, true});
    if (share == 0) continue;
    place_ += push * share;
    blockers.clear();
    find_overlaps();
  }
  if (!overlaps_.empty() && !squeeze && is_in_a_seam(blockers)) {
    const Point<D> jammed = std::exchange(place_, start);
    if (!leave_seam(up)) place_ = jammed;
    find_overlaps();
  }
  if (overlaps_.empty()) return std::nullopt;
  return squeeze.value_or(overlaps_.begin()->latest.normal);
}

/// An overlap that a deeper one's push would end is left out: it is the side of a tile or a step
/// that the character reaches only because it has sunk.
template <int D, class T>
  requires Space<D, T>
bool Recovery<D, T>::find_overlaps() {
  overlaps_.clear();
  sunk_.clear();
  const auto is_explained = [&](const Obstacle<D, T>& obstacle) {
    return std::ranges::any_of(sunk_, [&](const SeparatingPlane<D>& plane) {
      if (near_.plane_along(plane.normal, obstacle).gap >= plane.gap - plane.graze) return true;
      const Point<D> pushed = place_ - plane.normal * plane.gap_at(place_);
      return !obstacle.latest.parts_at(pushed) &&
             signed_push(obstacle.core, near_.mover_of(obstacle).moved(pushed)).depth <=
                 plane.graze;
    });
  };
  for (;;) {
    std::optional<Obstacle<D, T>> deepest;
    near_.for_each_overlap(place_, [&](const Obstacle<D, T>& obstacle) {
      if (deepest && deepest->latest.gap_at(place_) <= obstacle.latest.gap_at(place_)) return;
      const auto is_listed = [&](const SeparatingPlane<D>& plane) {
        return plane.normal == obstacle.latest.normal;
      };
      if (std::ranges::none_of(sunk_, is_listed) && !is_explained(obstacle)) deepest = obstacle;
    });
    if (!deepest || !overlaps_.add(*deepest)) return !overlaps_.empty();
    sunk_.add(deepest->latest);
  }
}

/// It clears as many overlaps as can be cleared together, and deepens none.
template <int D, class T>
  requires Space<D, T>
Point<D> Recovery<D, T>::shortest_push(const Blockers<D, T>& blockers,
                                       const std::optional<Point<D>>& squeeze) const {
  // The overlaps, the blockers and the squeeze.
  Few<Plane<D>, 17> limits;
  for (const Obstacle<D, T>& overlap : overlaps_) limits.add({-overlap.latest.normal, 0});
  for (const Obstacle<D, T>& blocker : blockers) limits.add({-blocker.latest.normal, 0});
  if (squeeze) limits.add({-*squeeze, 0});
  // Nearly parallel surfaces part only far away, which is no way out.
  const double longest = near_.size() - 2 * overlaps_.begin()->latest.gap_at(place_);
  Point<D> push(0);
  Plane<D>* limit = limits.begin();
  for (const Obstacle<D, T>& overlap : overlaps_) {
    limit->offset = overlap.latest.gap_at(place_) + overlap.latest.sink;
    const std::optional<Point<D>> found = nearest_behind<D>(limits, Point<D>(0));
    if (found && glm::length(*found) <= longest) {
      push = *found;
    } else {
      limit->offset = 0;
    }
    ++limit;
  }
  return push;
}

/// Whether it is held between two pieces that abut, and so between two faces that are not there.
template <int D, class T>
  requires Space<D, T>
bool Recovery<D, T>::is_in_a_seam(const Blockers<D, T>& blockers) const {
  return std::ranges::any_of(overlaps_, [&](const Obstacle<D, T>& first) {
    const auto abuts = [&](const Obstacle<D, T>& second) {
      PairContact<D> unused;
      return glm::dot(first.latest.normal, second.latest.normal) < 0 &&
             contact(first.core, second.core, near_.graze(Point<D>(1)), unused);
    };
    return std::ranges::any_of(overlaps_, abuts) || std::ranges::any_of(blockers, abuts);
  });
}

/// Takes the shortest way that is open, along `up` or a face of what it overlaps.
template <int D, class T>
  requires Space<D, T>
bool Recovery<D, T>::leave_seam(const Point<D>& up) {
  Normals<D> ways;
  if (up != Point<D>(0)) ways.add(up);
  find_overlaps();
  for (const Obstacle<D, T>& overlap : overlaps_) {
    for (std::uint32_t face = 0; face < lesser(overlap.core.face_count(), 6U); ++face)
      ways.add(overlap.core.face_normal(face));
  }
  std::optional<Point<D>> best;
  for (const Point<D>& way : ways) {
    const Point<D> push = way * distance_out(way);
    if (length_squared(push) > 0 && (!best || length_squared(push) < length_squared(*best)) &&
        can_leave_by(push))
      best = push;
  }
  if (best) place_ += *best;
  return best.has_value();
}

template <int D, class T>
  requires Space<D, T>
double Recovery<D, T>::distance_out(const Point<D>& direction) {
  double distance = 0;
  near_.for_each_overlap(place_, [&](const Obstacle<D, T>& obstacle) {
    const SeparatingPlane<D>& own = obstacle.latest;
    const SeparatingPlane<D> past = near_.plane_along(direction, obstacle);
    const double slant = glm::dot(own.normal, direction);
    const double by_own = slant > 0 ? -(own.gap_at(place_) + own.sink) / slant : infinity;
    distance = greater(distance, lesser(by_own, -(past.gap_at(place_) + past.sink)));
  });
  return distance;
}

/// Its middle may leave a piece on the way, but may not enter one.
template <int D, class T>
  requires Space<D, T>
bool Recovery<D, T>::can_leave_by(const Point<D>& push) {
  // A longer push would be out of something that it is buried in, and not out of a seam.
  if (glm::length(push) > 2 * near_.size()) return false;
  const Core<D> middle = point_core(near_.middle() + place_);
  bool crosses = false;
  near_.for_each_overlap(place_, [&](const Obstacle<D, T>& obstacle) {
    crosses =
        crosses || (!touch(middle, obstacle.core) && path_touches(middle, push, obstacle.core));
  });
  Blockers<D, T> blockers;
  bool open = !crosses && near_.cast(place_, push, blockers, {.passes_overlaps = true}) == 1;
  if (open) near_.for_each_overlap(place_ + push, [&](const Obstacle<D, T>&) { open = false; });
  return open;
}

CHOQUE_INSTANTIATE(class Recovery);

}  // namespace choque::detail
