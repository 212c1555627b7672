#include <algorithm>
#include <utility>

#include "math/instantiate.hpp"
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

// The next three are the free queries, but a volume answers for its inside as a solid shape does.

template <int D, class T>
Separation<D, T> distance_to(const Body<D, T>& body, const Shape<D, T>& shape) {
  if (const auto held = held_by(body, shape))
    return {0, held->point, held->point, held->contact.part_b, held->contact.part_a};
  return distance(shape, body.placed);
}

template <int D, class T>
std::optional<RayHit<D, T>> cast_at(const Body<D, T>& body, const Ray<D, T>& ray) {
  if constexpr (D == 3) {
    if (volume_of(body) != nullptr && contains(body.placed, ray.origin))
      return RayHit<D, T>{0, ray.origin, Vec<D, T>(unit_or(-Point<D>(ray.direction)))};
  }
  return raycast(body.placed, ray);
}

template <int D, class T>
std::optional<SweepHit<D, T>> sweep_at(const Body<D, T>& body, const Shape<D, T>& shape,
                                       const Vec<D, T>& motion) {
  const auto held = held_by(body, shape);
  if (!held) return sweep(shape, motion, body.placed);
  const Contact<D, T> contact = reversed(held->contact);
  if (!(glm::dot(motion, contact.normal) > 0)) return std::nullopt;
  return SweepHit<D, T>{0, held->point, contact.normal, contact.part_a, contact.part_b};
}

/// `take(hit)` returns the `t` beyond which hits no longer matter.
template <int D, class T>
void for_each_hit(const Scene<D, T>& scene, Ray<D, T> ray, const QueryFilter& filter,
                  const std::invocable<BodyRayHit<D, T>> auto& take) {
  const Aabb<D, T> start{ray.origin, ray.origin};
  scene.along(grown(start, share_of_noise(start)), ray.direction, ray.max_t,
              [&](const Body<D, T>& body) {
                if (!body.passes(filter)) return ray.max_t;
                if (const auto hit = cast_at(body, ray))
                  ray.max_t = take(BodyRayHit<D, T>{*hit, body.hit()});
                return ray.max_t;
              });
}

template <int D, class T>
void for_each_hit(const Scene<D, T>& scene, const Shape<D, T>& shape, const Vec<D, T>& motion,
                  const QueryFilter& filter, const std::invocable<BodySweepHit<D, T>> auto& take) {
  T limit = 1;
  scene.along(safe_bounds(shape), motion, limit, [&](const Body<D, T>& body) {
    if (const auto hit = body.passes(filter) ? sweep_at(body, shape, motion) : std::nullopt)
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
  detail::list_bodies(state().scene, detail::safe_bounds(shape), filter, out,
                      [&](const detail::Body<D, T>& body) {
                        return overlaps(shape, body.placed) || detail::held_by(body, shape);
                      });
}

template <int D, class T>
  requires Space<D, T>
void World<D, T>::overlapping(const Vec<D, T>& point, std::vector<BodyHit>& out,
                              const QueryFilter& filter) const {
  detail::list_bodies(
      state().scene, {point, point}, filter, out,
      [&](const detail::Body<D, T>& body) { return choque::contains(body.placed, point); });
}

template <int D, class T>
  requires Space<D, T>
void World<D, T>::find_nearest(const Shape<D, T>& shape, const QueryFilter& filter, T within,
                               std::optional<BodySeparation<D, T>>& found) const {
  if (!(within >= 0)) return;
  const detail::Scene<D, T>& scene = state().scene;
  const Aabb<D, T> box = detail::safe_bounds(shape);
  const auto squared_limit = [&] { return detail::at_least<T>(double{within} * within); };
  const auto measure = [&](std::uint32_t index, T = 0) {
    const detail::Body<D, T>& body = scene.bodies[index];
    if (!body.passes(filter)) return squared_limit();
    const Separation<D, T> gap = detail::distance_to(body, shape);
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
}

template <int D, class T>
  requires Space<D, T>
void World<D, T>::find_any(const Ray<D, T>& ray, const QueryFilter& filter,
                           std::optional<BodyRayHit<D, T>>& found) const {
  detail::for_each_hit(state().scene, ray, filter, [&](const BodyRayHit<D, T>& hit) {
    found = hit;
    return T(-1);
  });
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
