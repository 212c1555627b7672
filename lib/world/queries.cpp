#include <algorithm>
#include <utility>

#include "math/instantiate.hpp"
#include "query/composite/piece_sweep.hpp"
#include "query/ray/on_surface.hpp"
#include "world/parts.hpp"
#include "world/seams.hpp"
#include "world/state.hpp"
#include "world/volumes.hpp"

namespace choque {
namespace detail {
namespace {

constexpr auto by_time_then_id = [](const auto& hit) { return std::pair(hit.t, hit.id); };

template <int D, class T>
void list_bodies(const Scene<D, T>& scene, const Aabb<D, T>& box, const QueryFilter& filter,
                 std::vector<BodyHit>& out, const std::predicate<Body<D, T>> auto& is_hit) {
  out.clear();
  scene.near(box, {0, filter.mask, false}, [&](const Body<D, T>& body) {
    if (body.passes(filter) && is_hit(body)) out.push_back(body.hit());
  });
  std::ranges::sort(out, {}, &BodyHit::id);
}

template <int D, class T>
bool holds_point(const Body<D, T>& body, const Vec<D, T>& point, const QueryFilter& filter) {
  return AcceptedParts<D, T>::are_needed(body, filter)
             ? AcceptedParts<D, T>(body, filter).contain(point)
             : contains(body.placed, point);
}

// The next four are the free queries, but a volume answers for its inside as a solid shape does,
// and a filter may leave out parts.

template <int D, class T>
bool is_overlapped(const Body<D, T>& body, const Shape<D, T>& shape, const QueryFilter& filter) {
  return (AcceptedParts<D, T>::are_needed(body, filter)
              ? AcceptedParts<D, T>(body, filter).overlap(shape)
              : overlaps(shape, body.placed)) ||
         held_by(body, shape, filter);
}

template <int D, class T>
Separation<D, T> distance_to(const Body<D, T>& body, const Shape<D, T>& shape,
                             const QueryFilter& filter) {
  if (const auto held = held_by(body, shape, filter))
    return {0, held->point, held->point, held->contact.part_b, held->contact.part_a};
  return AcceptedParts<D, T>::are_needed(body, filter)
             ? AcceptedParts<D, T>(body, filter).distance(shape)
             : distance(shape, body.placed);
}

template <int D, class T>
std::optional<RayHit<D, T>> cast_at(const Body<D, T>& body, const Ray<D, T>& ray,
                                    const QueryFilter& filter) {
  if constexpr (D == 3) {
    if (volume_of(body) != nullptr && holds_point(body, ray.origin, filter))
      return RayHit<D, T>{0, ray.origin, Vec<D, T>(unit_or(-Point<D>(ray.direction)))};
  }
  return AcceptedParts<D, T>::are_needed(body, filter)
             ? AcceptedParts<D, T>(body, filter).raycast(ray)
             : raycast(body.placed, ray);
}

template <int D, class T>
std::optional<SweepHit<D, T>> sweep_at(const Body<D, T>& body, const Shape<D, T>& shape,
                                       const Vec<D, T>& motion, const QueryFilter& filter) {
  const auto held = held_by(body, shape, filter);
  if (!held)
    return AcceptedParts<D, T>::are_needed(body, filter)
               ? AcceptedParts<D, T>(body, filter).sweep(shape, motion)
               : sweep(shape, motion, body.placed);
  const Contact<D, T> contact = reversed(held->contact);
  if (!(glm::dot(motion, contact.normal) > 0)) return std::nullopt;
  return SweepHit<D, T>{0, held->point, contact.normal, contact.part_a, contact.part_b};
}

/// Gives a ray's hit on a static body the normal of the surface that it makes with its neighbours.
template <int D, class T>
void hide_seam(const Scene<D, T>& scene, const Ray<D, T>& ray, const QueryFilter& filter,
               BodyRayHit<D, T>& hit) {
  const StaticBodies<D, T> statics(scene, scene.bodies[hit.id.index], filter);
  const Aabb<D, T> spot{hit.point, hit.point};
  if (hit.t == 0 || !statics.has_seam_in(spot)) return;
  const Point<D> path = Point<D>(ray.direction) * double{hit.t};
  const Source<D, T> source = statics.source(Point<D>(hit.point), spot, sum_abs(path));
  const PieceHit<D> own{{glm::length(path), Point<D>(hit.normal)}, source.id_of(hit.part)};
  hit.normal = Vec<D, T>(on_surface(source, {-path, unit_or(path)}, own).entering.normal);
}

/// A sweep at one body. A static one is met as part of the surface that it
/// makes with its neighbours.
template <int D, class T>
std::optional<SweepHit<D, T>> sweep_among(const Scene<D, T>& scene, const Body<D, T>& body,
                                          const Shape<D, T>& shape, const Aabb<D, T>& start,
                                          const Vec<D, T>& motion, const QueryFilter& filter) {
  const std::optional<SweepHit<D, T>> alone = sweep_at(body, shape, motion, filter);
  if (!body.is(BodyKind::Static) || shape.kind() == ShapeKind::HalfSpace ||
      is_buried(ref(shape), ref(body.placed)))
    return alone;
  // Only a thin shape can miss each body by itself, and pass along their seam.
  const Source<D, T> mover(ref(shape), anchor_of(ref(shape)));
  const Core<D>& whole = mover.enclosure();
  const Aabb<D, T> box = body.surface_box();
  const double thin =
      least_thickness *
      Rounding::weld<T>(sum_abs(box.max - box.min) + sum_abs(motion) + whole.reach, magnitude(box));
  if (!alone && !mover.is_composite() && !is_thinner_than(whole, thin)) return alone;

  const StaticBodies<D, T> statics(scene, body, filter);
  const Vec<D, T> path = motion * (alone ? alone->t : 1);
  if (!statics.has_seam_in(merged(start, {start.min + path, start.max + path}))) return alone;
  return sweep_pieces<D, T>({mover, statics.source(mover.origin(), start, sum_abs(motion))},
                            Point<D>(motion));
}

/// `take(hit)` returns the `t` beyond which hits no longer matter.
template <int D, class T>
void for_each_hit(const Scene<D, T>& scene, Ray<D, T> ray, const QueryFilter& filter,
                  const std::invocable<BodyRayHit<D, T>> auto& take) {
  const Aabb<D, T> start{ray.origin, ray.origin};
  scene.along(grown(start, share_of_noise(start)), ray.direction, ray.max_t,
              [&](const Body<D, T>& body) {
                if (!body.passes(filter)) return ray.max_t;
                if (const auto hit = cast_at(body, ray, filter))
                  ray.max_t = take(BodyRayHit<D, T>{*hit, body.hit()});
                return ray.max_t;
              });
}

template <int D, class T>
void for_each_hit(const Scene<D, T>& scene, const Shape<D, T>& shape, const Vec<D, T>& motion,
                  const QueryFilter& filter, const std::invocable<BodySweepHit<D, T>> auto& take) {
  T limit = 1;
  // A thin shape is thickened in proportion to its travel, and then hits a little early.
  const Aabb<D, T> start = grown(
      safe_bounds(shape), static_cast<T>(least_thickness * Rounding::weld<T>(sum_abs(motion), 0)));
  scene.along(start, motion, limit, [&](const Body<D, T>& body) {
    if (const auto hit = body.passes(filter)
                             ? sweep_among(scene, body, shape, start, motion, filter)
                             : std::nullopt)
      limit = take(BodySweepHit<D, T>{*hit, body.hit()});
    return limit;
  });
}

template <class Hit>
auto keeping_first(std::optional<Hit>& first) {
  return [&](const Hit& hit) {
    if (!first || by_time_then_id(hit) < by_time_then_id(*first)) first = hit;
    return first->t;
  };
}

}  // namespace
}  // namespace detail

template <int D, class T>
  requires Space<D, T>
void World<D, T>::overlapping(const Shape<D, T>& shape, std::vector<BodyHit>& out,
                              const QueryFilter& filter) const {
  detail::list_bodies(
      state().scene, detail::with_fill(detail::safe_bounds(shape), shape), filter, out,
      [&](const detail::Body<D, T>& body) { return detail::is_overlapped(body, shape, filter); });
}

template <int D, class T>
  requires Space<D, T>
void World<D, T>::overlapping(const Vec<D, T>& point, std::vector<BodyHit>& out,
                              const QueryFilter& filter) const {
  detail::list_bodies(
      state().scene, {point, point}, filter, out,
      [&](const detail::Body<D, T>& body) { return detail::holds_point(body, point, filter); });
}

template <int D, class T>
  requires Space<D, T>
void World<D, T>::find_nearest(const Shape<D, T>& shape, const QueryFilter& filter, T within,
                               std::optional<BodySeparation<D, T>>& found) const {
  if (!(within >= 0)) return;
  const detail::Scene<D, T>& scene = state().scene;
  const Aabb<D, T> box = detail::with_fill(detail::safe_bounds(shape), shape);
  const auto squared_limit = [&] { return detail::at_least<T>(double{within} * within); };
  const auto measure = [&](std::uint32_t index, T = 0) {
    const detail::Body<D, T>& body = scene.bodies[index];
    if (!body.passes(filter)) return squared_limit();
    const Separation<D, T> gap = detail::distance_to(body, shape, filter);
    if (gap.distance < within || (gap.distance == within && (!found || body.id < found->id))) {
      found = {gap, body.hit()};
      within = gap.distance;
    }
    return squared_limit();
  };
  std::ranges::for_each(scene.half_spaces, measure);
  for (const detail::DynamicTree<D, T>* tree : {&scene.statics, &scene.others})
    tree->nearest(box, squared_limit(), measure);
}

template <int D, class T>
  requires Space<D, T>
void World<D, T>::find_first(const Ray<D, T>& ray, const QueryFilter& filter,
                             std::optional<BodyRayHit<D, T>>& first) const {
  detail::for_each_hit(state().scene, ray, filter, detail::keeping_first(first));
  if (first) detail::hide_seam(state().scene, ray, filter, *first);
}

template <int D, class T>
  requires Space<D, T>
void World<D, T>::find_any(const Ray<D, T>& ray, const QueryFilter& filter,
                           std::optional<BodyRayHit<D, T>>& found) const {
  detail::for_each_hit(state().scene, ray, filter, [&](const BodyRayHit<D, T>& hit) {
    found = hit;
    return T(-1);
  });
  if (found) detail::hide_seam(state().scene, ray, filter, *found);
}

template <int D, class T>
  requires Space<D, T>
void World<D, T>::raycast_all(const Ray<D, T>& ray, std::vector<BodyRayHit<D, T>>& out,
                              const QueryFilter& filter) const {
  out.clear();
  detail::for_each_hit(state().scene, ray, filter, [&](const BodyRayHit<D, T>& hit) {
    out.push_back(hit);
    return ray.max_t;
  });
  for (BodyRayHit<D, T>& hit : out) detail::hide_seam(state().scene, ray, filter, hit);
  std::ranges::sort(out, {}, detail::by_time_then_id);
}

template <int D, class T>
  requires Space<D, T>
void World<D, T>::find_first(const Shape<D, T>& shape, const Vec<D, T>& motion,
                             const QueryFilter& filter,
                             std::optional<BodySweepHit<D, T>>& first) const {
  detail::for_each_hit(state().scene, shape, motion, filter, detail::keeping_first(first));
}

template <int D, class T>
  requires Space<D, T>
void World<D, T>::sweep_all(const Shape<D, T>& shape, const Vec<D, T>& motion,
                            std::vector<BodySweepHit<D, T>>& out, const QueryFilter& filter) const {
  out.clear();
  detail::for_each_hit(state().scene, shape, motion, filter, [&](const BodySweepHit<D, T>& hit) {
    out.push_back(hit);
    return T(1);
  });
  std::ranges::sort(out, {}, detail::by_time_then_id);
}

#define CHOQUE_QUERIES(D, T)                                                                      \
  template void World<D, T>::overlapping(const Shape<D, T>&, std::vector<BodyHit>&,               \
                                         const QueryFilter&) const;                               \
  template void World<D, T>::overlapping(const Vec<D, T>&, std::vector<BodyHit>&,                 \
                                         const QueryFilter&) const;                               \
  template void World<D, T>::find_nearest(const Shape<D, T>&, const QueryFilter&, T,              \
                                          std::optional<BodySeparation<D, T>>&) const;            \
  template void World<D, T>::find_first(const Ray<D, T>&, const QueryFilter&,                     \
                                        std::optional<BodyRayHit<D, T>>&) const;                  \
  template void World<D, T>::find_any(const Ray<D, T>&, const QueryFilter&,                       \
                                      std::optional<BodyRayHit<D, T>>&) const;                    \
  template void World<D, T>::raycast_all(const Ray<D, T>&, std::vector<BodyRayHit<D, T>>&,        \
                                         const QueryFilter&) const;                               \
  template void World<D, T>::find_first(const Shape<D, T>&, const Vec<D, T>&, const QueryFilter&, \
                                        std::optional<BodySweepHit<D, T>>&) const;                \
  template void World<D, T>::sweep_all(const Shape<D, T>&, const Vec<D, T>&,                      \
                                       std::vector<BodySweepHit<D, T>>&, const QueryFilter&)      \
      const;
CHOQUE_FOR_EACH_SPACE(CHOQUE_QUERIES)

}  // namespace choque
