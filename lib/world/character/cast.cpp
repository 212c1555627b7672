#include "math/instantiate.hpp"
#include "piece/features.hpp"
#include "query/convex/point_within.hpp"
#include "world/character/surroundings.hpp"

namespace choque::detail {
namespace {

/// Newton's method needs many steps only for a motion that all but misses.
constexpr int max_steps = 32;

/// Normals that differ by less than this are one, whatever rounding has done to them.
constexpr double same_blocker_angle = same_normal_angle / 32;

}  // namespace

template <int D, class T>
  requires Space<D, T>
double Surroundings<D, T>::cast(const Point<D>& place, const Point<D>& motion,
                                Blockers<D, T>& blockers, const CastOptions<D, T>& options) {
  const double length = glm::length(motion);
  if (!(length > 0)) return 1;
  const Point<D> direction = motion / length;
  // The way across the ball that is gathered, from where the cast has come to.
  double done = 0;
  const auto room_ahead = [&] {
    const Point<D> from_centre = place + direction * done - centre_;
    const double along = glm::dot(from_centre, direction);
    const double room = radius_ * std::abs(radius_) - length_squared(from_centre);
    return room > 0 ? std::sqrt(room + along * along) - along : 0;
  };
  // Beyond that ball it goes in strides that double, so it never looks far past what stops it.
  double stride = greater(size(), length * epsilon<double>);
  for (double ahead = lesser(room_ahead(), length);; stride *= 2) {
    if (ahead > 0) {
      Blockers<D, T> later;
      const double share = cast_nearby(place + direction * done, direction * ahead,
                                       done == 0 ? blockers : later = blockers, options);
      if (share < 1) return (done + ahead * share) / length;
      if (ahead == length - done) return 1;
      done += ahead;
    }
    ahead = lesser(stride, length - done);
    if (ahead > of_both(size())) {
      gather_along(place + direction * done, direction * ahead);
    } else {
      // The slides that follow an impact then find most of what they need.
      gather(place + direction * (done + ahead / 2), ahead / 2 + well_within(ahead));
    }
  }
}

/// What it already touches comes first, since that usually settles the matter.
template <int D, class T>
  requires Space<D, T>
CHOQUE_FLATTEN double Surroundings<D, T>::cast_nearby(const Point<D>& place, const Point<D>& motion,
                                                      Blockers<D, T>& blockers,
                                                      const CastOptions<D, T>& options) {
  stopped_ = false;
  bool any_ahead = false;
  for (Obstacle<D, T>& obstacle : obstacles_) {
    const double time = time_of_impact(obstacle, place, motion, 0, blockers, options);
    if (time == 0) add_blocker(obstacle, place, blockers);
    stopped_ = stopped_ || time == 0;
    any_ahead = any_ahead || time < 1;
  }
  if (stopped_) return 0;
  double first = 1;
  for (auto each = obstacles_.begin(); any_ahead && each != obstacles_.end(); ++each)
    first = lesser(first, time_of_impact(*each, place, motion, first, blockers, options));
  return first;
}

/// Advances to the best plane known, finds a better one there, and repeats. A time past `limit` is
/// only a lower bound.
template <int D, class T>
  requires Space<D, T>
double Surroundings<D, T>::time_of_impact(Obstacle<D, T>& obstacle, const Point<D>& place,
                                          const Point<D>& motion, double limit,
                                          const Blockers<D, T>& blockers,
                                          const CastOptions<D, T>& options) {
  double time = obstacle.face.free_share(place, motion);
  if (time > 1) return time;
  time = greater(greater(time, obstacle.latest.free_share(place, motion)), 0.0);
  if (time > limit) return time;
  if ((options.blocks && !(*options.blocks)(*obstacle.body)) ||
      is_behind_known_plane(obstacle, place, motion, blockers, options))
    return infinity;
  Point<D> here = place;
  for (int step = 0; step < max_steps; ++step) {
    here = place + motion * time;
    obstacle.latest = best_separating_plane(obstacle, here, motion);
    const double share = obstacle.latest.free_share(here, motion);
    if (share < 0 && (options.passes_overlaps ||
                      glm::dot(obstacle.latest.normal, motion) >= -along_plane * sum_abs(motion)))
      return infinity;
    if (share <= 0) break;
    time += share;
    if (time > limit) return time;
  }
  return obstacle.is_solid() || holds(obstacle, here, options) ? time : infinity;
}

template <int D, class T>
  requires Space<D, T>
bool Surroundings<D, T>::is_behind_known_plane(Obstacle<D, T>& obstacle, const Point<D>& place,
                                               const Point<D>& motion,
                                               const Blockers<D, T>& blockers,
                                               const CastOptions<D, T>& options) const {
  for (const Obstacle<D, T>& blocker : blockers) {
    const Point<D>& normal = blocker.latest.normal;
    if (!stopped_ && glm::dot(normal, motion) < -along_plane * sum_abs(motion)) continue;
    if (normal == obstacle.face.normal && obstacle.face.parts_at(place)) return true;
    if (const SeparatingPlane<D> plane = plane_along(normal, obstacle); plane.parts_at(place)) {
      obstacle.latest = plane;
      return true;
    }
  }
  return std::ranges::any_of(options.sunk, [&](const SeparatingPlane<D>& plane) {
    return plane_along(plane.normal, obstacle).gap >= plane.gap - plane.graze;
  });
}

/// A one-way surface blocks only from the front, and not while the character is passing through an
/// adjoining piece, or through the other side of a closed mesh.
template <int D, class T>
  requires Space<D, T>
CHOQUE_NOINLINE bool Surroundings<D, T>::holds(const Obstacle<D, T>& obstacle,
                                               const Point<D>& place,
                                               const CastOptions<D, T>& options) const {
  const SeparatingPlane<D>& plane = obstacle.latest;
  if (plane.gap_at(place) < -foothold() - plane.graze ||
      (obstacle.body->options.one_way && !slopes_.is_floor(plane.normal)) ||
      (obstacle.one_sided &&
       glm::dot(plane.normal, obstacle.core.face_normal(0)) < well_conditioned) ||
      (slopes_.rise(plane.normal) > 0 && slopes_.rise(place) > options.drops_above))
    return false;
  if (options.from_floor && slopes_.is_floor(plane.normal)) return true;
  const Point<D> spot = point_on(obstacle, place);
  const Core<D> mover = mover_of(obstacle).moved(place);
  bool on_face = false;
  for_each_face_normal(obstacle.core, [&](const Point<D>& normal) {
    on_face = on_face || same_normal(normal, plane.normal);
  });
  return std::ranges::none_of(obstacles_, [&](const Obstacle<D, T>& other) {
    PairContact<D> through;
    if (other.is_solid() || other.face.gap_at(place) > -foothold() ||
        !contact(other.core, mover, 0, through) || through.push.depth <= foothold() + plane.graze)
      return false;
    const bool is_far_side =
        other.body == obstacle.body && !other.one_sided && other.has_face() &&
        glm::dot(other.core.face_normal(0), obstacle.core.face_normal(0)) < -resting_cosine;
    // A piece that runs right through a face is no neighbour, and covers none of it.
    const Interval<double> shadow = other.core.project(plane.normal);
    const double level = glm::dot(spot, plane.normal);
    const bool runs_through =
        on_face && shadow.min < level - foothold() && shadow.max > level + foothold();
    return is_far_side ||
           (!runs_through &&
            std::abs(glm::dot(through.push.normal, plane.normal)) > well_conditioned &&
            is_within(other.core, spot, of_both(plane.graze)));
  });
}

/// It replaces those that its plane also keeps away, such as the side of the next tile.
template <int D, class T>
  requires Space<D, T>
void Surroundings<D, T>::add_blocker(const Obstacle<D, T>& obstacle, const Point<D>& place,
                                     Blockers<D, T>& blockers) const {
  const Point<D>& normal = obstacle.latest.normal;
  blockers.erase_if([&](const Obstacle<D, T>& other) {
    return length_squared(other.latest.normal - normal) < same_blocker_angle * same_blocker_angle ||
           plane_along(normal, other).parts_at(place);
  });
  blockers.add(obstacle);
}

template <int D, class T>
  requires Space<D, T>
void Surroundings<D, T>::for_each_overlap(const Point<D>& place,
                                          Callback<bool, const Obstacle<D, T>&> visit) {
  if (glm::length(place - centre_) > radius_) gather(place, 0);
  const auto is_clear = [&](const SeparatingPlane<D>& plane) {
    return plane.gap_at(place) >= -plane.graze / 2;
  };
  for (Obstacle<D, T>& obstacle : obstacles_) {
    if (is_clear(obstacle.face) || is_clear(obstacle.latest) || !obstacle.is_solid()) continue;
    obstacle.latest = best_separating_plane(obstacle, place, Point<D>(0));
    if (!is_clear(obstacle.latest)) visit(obstacle);
  }
}

#define CHOQUE_CAST(D, T)                                                                     \
  template double Surroundings<D, T>::cast(const Point<D>&, const Point<D>&, Blockers<D, T>&, \
                                           const CastOptions<D, T>&);                         \
  template void Surroundings<D, T>::for_each_overlap(const Point<D>&,                         \
                                                     Callback<bool, const Obstacle<D, T>&>);
CHOQUE_FOR_EACH_SPACE(CHOQUE_CAST)

}  // namespace choque::detail
