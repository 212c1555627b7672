#include "world/character/memory.hpp"

#include "choque/shapes/projection.hpp"
#include "choque/shapes/properties.hpp"
#include "math/instantiate.hpp"

namespace choque::detail {
namespace {

/// How far a point of a body has gone between two poses.
template <int D, class T>
Point<D> travel_of(const Point<D>& point, const Pose<D, T>& from, const Pose<D, T>& to) {
  const Basis<D> before(from.rotation.matrix());
  const Point<D> local = (point - Point<D>(from.position)) * before;
  return (Basis<D>(to.rotation.matrix()) - before) * local +
         (Point<D>(to.position) - Point<D>(from.position));
}

/// Where a shape crosses the upright line through a point.
struct Layers {
  std::ptrdiff_t above = 0;
  std::ptrdiff_t below = 0;
  double nearest_above = 0;
};

/// The ray comes from above, since a one-sided floor lets it pass from below.
template <int D, class T>
Layers layers_at(const Shape<D, T>& shape, const Point<D>& point, const Point<D>& up, double room,
                 std::vector<RayHit<D, T>>& crossings) {
  const double top = shape.kind() == ShapeKind::HalfSpace
                         ? 2 * std::abs(signed_distance(shape, Vec<D, T>(point)))
                         : project(shape, Vec<D, T>(up)).max - glm::dot(point, up);
  const double start = greater(top, 0.0) + room;
  raycast_all(shape, {Vec<D, T>(point + up * start), Vec<D, T>(-up)}, crossings);
  Layers layers;
  for (const RayHit<D, T>& hit : crossings) {
    ++(hit.t < start ? layers.above : layers.below);
    if (hit.t < start) layers.nearest_above = start - hit.t;
  }
  return layers;
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
void Memory<D, T>::look_around(const Scene<D, T>& scene, std::uint32_t index,
                               const Surroundings<D, T>& near, const Point<D>& place) {
  clock = scene.clock;
  neighbours.clear();
  surfaces.clear();
  const Aabb<D, double> region = grown(near.bounds_at(place), near.size());
  scene.near(safe_bounds<T>(region), scene.layers_met_by(scene.bodies[index]),
             [&](const Body<D, T>& body) {
               if (!near.counts(body)) return;
               const BodySource<D, T>& source = scene.sources[body.id.index];
               neighbours.push_back({body.id, source.pose, source.teleports, source.reshapings});
               if (is_surface(body.placed.kind())) surfaces.emplace_back(body.id, body.placed);
             });
}

/// How far above the sole a body's new shape has put its top, if the sole is now in it or under it.
/// Under a surface, that means that one layer has gone from below the sole to above it.
template <int D, class T>
  requires Space<D, T>
double Memory<D, T>::rise_of_new_shape(const Body<D, T>& body, const Point<D>& sole,
                                       const Surroundings<D, T>& near,
                                       std::vector<RayHit<D, T>>& crossings) const {
  const Point<D>& up = near.slopes().up();
  if (up == Point<D>(0)) return 0;
  const Point<D> ankle = sole + up * (near.foothold() + near.graze(up));
  const Layers now = layers_at(body.placed, ankle, up, near.size(), crossings);
  const auto old = std::ranges::find(surfaces, body.id, &std::pair<Id, Shape<D, T>>::first);
  bool has_risen = body.id == floor && now.above > 0;
  if (old != surfaces.end() && is_surface(body.placed.kind())) {
    const Layers then = layers_at(old->second, ankle, up, near.size(), crossings);
    has_risen = now.above > then.above && now.below < then.below;
  } else if (!is_surface(body.placed.kind())) {
    has_risen = has_risen && contains(body.placed, Vec<D, T>(ankle));
  }
  return has_risen ? now.nearest_above + glm::dot(ankle - sole, up) : 0;
}

template <int D, class T>
  requires Space<D, T>
Point<D> Memory<D, T>::find_moved(const Scene<D, T>& scene, std::uint32_t index,
                                  const Surroundings<D, T>& near, CharacterBuffers<D, T>& buffers,
                                  Pose<D, T>& carried) const {
  const Slopes<D>& slopes = near.slopes();
  Point<D> taken(0);
  double lift = 0;
  for (const Neighbour& then : neighbours) {
    if (!scene.contains(then.id)) continue;
    const BodySource<D, T>& now = scene.sources[then.id.index];
    const Body<D, T>& body = scene.bodies[then.id.index];
    const bool has_moved = now.moved_at > clock && now.teleports == then.teleports;
    if ((!has_moved && now.reshapings == then.reshapings) || !near.counts(body)) continue;
    const Point<D> sole =
        near.origin() + slopes.level(near.middle()) + slopes.up() * near.extent(slopes.up()).min;
    Point<D> offset(0);
    if (has_moved)
      offset =
          travel_of(then.id == floor ? sole : near.origin() + near.middle(), then.pose, now.pose);
    if (has_moved && then.id == floor) {
      taken += offset;
      carried = now.pose * inverse(then.pose);
    }
    if (now.reshapings != then.reshapings) {
      const double rise = rise_of_new_shape(body, sole + offset, near, buffers.crossings);
      offset += slopes.up() * rise;
      lift = greater(lift, rise);
    }
    if (offset != Point<D>(0)) buffers.moved.push_back({&body, offset});
  }
  for (const Body<D, T>* body : near.bodies()) {
    const BodySource<D, T>& now = scene.sources[body->id.index];
    if (now.moved_at > clock && now.step != Vec<D, T>(0) &&
        std::ranges::find(neighbours, body->id, &Neighbour::id) == neighbours.end() &&
        overlaps(body->placed, scene.bodies[index].placed))
      buffers.moved.push_back({body, Point<D>(now.step)});
  }
  return taken + slopes.up() * lift;
}

CHOQUE_INSTANTIATE(struct Memory);

}  // namespace choque::detail
