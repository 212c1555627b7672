#include "math/instantiate.hpp"
#include "world/character/surroundings.hpp"

namespace choque::detail {
namespace {

/// Newton's method needs many steps only for a motion that all but misses.
constexpr int max_steps = 32;

/// A long cast goes in strides, which double while each gathers fewer obstacles than this.
constexpr std::size_t few_obstacles = 64;

}  // namespace

template <int D, class T>
  requires Space<D, T>
double Surroundings<D, T>::cast(const Point<D>& place, const Point<D>& motion,
                                Blockers<D, T>& blockers) {
  const double length = glm::length(motion);
  if (!(length > 0)) return 1;
  const Point<D> direction = motion / length;
  double stride = greater(greater(size(), radius_), length * epsilon<double>);
  for (double done = 0;;) {
    const Point<D> from = place + direction * done;
    const double along = glm::dot(from - centre_, direction);
    const double room = radius_ * radius_ - length_squared(from - centre_);
    const double ahead =
        room > 0 ? lesser(std::sqrt(room + along * along) - along, length - done) : 0;
    if (ahead > 0) {
      Blockers<D, T> later;
      const double share =
          cast_nearby(from, direction * ahead, done == 0 ? blockers : later = blockers);
      if (share < 1) return (done + ahead * share) / length;
      if (ahead == length - done) return 1;
      done += ahead;
    }
    const double next = lesser(stride, length - done);
    gather(place + direction * (done + next / 2), next * 0.75);
    if (obstacles_.size() < few_obstacles || done > stride * few_obstacles) stride *= 2;
  }
}

/// What it already touches comes first, since that usually settles the matter.
template <int D, class T>
  requires Space<D, T>
CHOQUE_FLATTEN double Surroundings<D, T>::cast_nearby(const Point<D>& place, const Point<D>& motion,
                                                      Blockers<D, T>& blockers) {
  stopped_ = false;
  bool any_ahead = false;
  for (Obstacle<D, T>& obstacle : obstacles_) {
    const double time = time_of_impact(obstacle, place, motion, 0, blockers);
    if (time == 0) add_blocker(obstacle, place, blockers);
    stopped_ = stopped_ || time == 0;
    any_ahead = any_ahead || time < 1;
  }
  if (stopped_) return 0;
  double first = 1;
  for (auto each = obstacles_.begin(); any_ahead && each != obstacles_.end(); ++each)
    first = lesser(first, time_of_impact(*each, place, motion, first, blockers));
  return first;
}

/// Advances to the best plane known, finds a better one there, and repeats. A time past `limit` is
/// only a lower bound.
template <int D, class T>
  requires Space<D, T>
double Surroundings<D, T>::time_of_impact(Obstacle<D, T>& obstacle, const Point<D>& place,
                                          const Point<D>& motion, double limit,
                                          const Blockers<D, T>& blockers) {
  double time = obstacle.face.free_share(place, motion);
  if (time > 1) return time;
  time = greater(greater(time, obstacle.latest.free_share(place, motion)), 0.0);
  if (time > limit) return time;
  if (obstacle.body == ignored || is_behind_known_plane(obstacle, place, motion, blockers))
    return infinity;
  Point<D> here = place;
  for (int step = 0; step < max_steps; ++step) {
    here = place + motion * time;
    obstacle.latest = best_separating_plane(obstacle, here, motion);
    const double share = obstacle.latest.free_share(here, motion);
    if (share < 0 && (passes_overlaps ||
                      glm::dot(obstacle.latest.normal, motion) >= -along_plane * sum_abs(motion)))
      return infinity;
    if (share <= 0) break;
    time += share;
    if (time > limit) return time;
  }
  return obstacle.is_solid() || holds(obstacle, here) ? time : infinity;
}

template <int D, class T>
  requires Space<D, T>
bool Surroundings<D, T>::is_behind_known_plane(Obstacle<D, T>& obstacle, const Point<D>& place,
                                               const Point<D>& motion,
                                               const Blockers<D, T>& blockers) const {
  for (const Obstacle<D, T>& blocker : blockers) {
    const Point<D>& normal = blocker.latest.normal;
    if (!stopped_ && glm::dot(normal, motion) < -along_plane * sum_abs(motion)) continue;
    if (normal == obstacle.face.normal && obstacle.face.parts_at(place)) return true;
    if (const SeparatingPlane<D> plane = plane_along(normal, obstacle); plane.parts_at(place)) {
      obstacle.latest = plane;
      return true;
    }
  }
  return std::ranges::any_of(sunk, [&](const SeparatingPlane<D>& plane) {
    return plane_along(plane.normal, obstacle).gap >= plane.gap - plane.graze;
  });
}

/// A one-way surface blocks only from the front, and not while the character is passing through an
/// adjoining piece, or through the other side of a closed mesh.
template <int D, class T>
  requires Space<D, T>
CHOQUE_NOINLINE bool Surroundings<D, T>::holds(const Obstacle<D, T>& obstacle,
                                               const Point<D>& place) const {
  const SeparatingPlane<D>& plane = obstacle.latest;
  if (plane.gap_at(place) < -foothold() - plane.graze ||
      (obstacle.body->options.one_way && !slopes_.is_floor(plane.normal)) ||
      (obstacle.one_sided &&
       glm::dot(plane.normal, obstacle.core.face_normal(0)) < well_conditioned) ||
      (slopes_.rise(plane.normal) > 0 && slopes_.rise(place) > drops_above))
    return false;
  const Core<D> spot = point_core(point_on(obstacle, place));
  const Core<D> mover = mover_of(obstacle).moved(place);
  return std::ranges::none_of(obstacles_, [&](const Obstacle<D, T>& other) {
    PairContact<D> through;
    if (other.is_solid() || other.face.gap_at(place) > -foothold() ||
        !contact(other.core, mover, 0, through) || through.push.depth <= foothold() + plane.graze)
      return false;
    const bool is_far_side =
        other.body == obstacle.body && !other.one_sided && other.face.gap > -infinity &&
        glm::dot(other.core.face_normal(0), obstacle.core.face_normal(0)) < -resting_cosine;
    PairContact<D> unused;
    return is_far_side ||
           (std::abs(glm::dot(through.push.normal, plane.normal)) > well_conditioned &&
            contact(other.core, spot, of_both(plane.graze), unused));
  });
}

/// It replaces those that its plane also keeps away, such as the side of the next tile.
template <int D, class T>
  requires Space<D, T>
void Surroundings<D, T>::add_blocker(const Obstacle<D, T>& obstacle, const Point<D>& place,
                                     Blockers<D, T>& blockers) const {
  const Point<D>& normal = obstacle.latest.normal;
  blockers.erase_if([&](const Obstacle<D, T>& other) {
    return length_squared(other.latest.normal - normal) < 1e-9 ||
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

#define CHOQUE_CAST(D, T)                                                                      \
  template double Surroundings<D, T>::cast(const Point<D>&, const Point<D>&, Blockers<D, T>&); \
  template void Surroundings<D, T>::for_each_overlap(const Point<D>&,                          \
                                                     Callback<bool, const Obstacle<D, T>&>);
CHOQUE_FOR_EACH_SPACE(CHOQUE_CAST)

}  // namespace choque::detail
