#include <algorithm>
#include <utility>

#include "choque/query/distance.hpp"
#include "math/instantiate.hpp"
#include "world/state.hpp"

namespace choque {
namespace detail {
namespace {

constexpr auto by_time_then_id = [](const auto& hit) { return std::pair(hit.t, hit.id); };

template <int D, class T>
std::vector<BodyHit> bodies_where(const WorldState<D, T>& world, const Aabb<D, T>& box,
                                  const QueryFilter& filter,
                                  const std::predicate<Shape<D, T>> auto& is_hit) {
  std::vector<BodyHit> hits;
  world.near(box, [&](const Body<D, T>& body) {
    if (body.passes(filter) && is_hit(body.placed)) hits.push_back(body.hit());
  });
  std::ranges::sort(hits, {}, &BodyHit::id);
  return hits;
}

/// `take(hit)` returns the `t` beyond which hits no longer matter.
template <int D, class T>
void for_each_ray_hit(const WorldState<D, T>& world, Ray<D, T> ray, const QueryFilter& filter,
                      const std::invocable<BodyRayHit<D, T>> auto& take) {
  const Aabb<D, T> start{ray.origin, ray.origin};
  world.along(grown(start, share_of_noise(start)), ray.direction, ray.max_t,
              [&](const Body<D, T>& body) {
                if (!body.passes(filter)) return ray.max_t;
                if (const auto hit = raycast(body.placed, ray))
                  ray.max_t = take(BodyRayHit<D, T>{*hit, body.hit()});
                return ray.max_t;
              });
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
std::optional<BodySweepHit<D, T>> WorldState<D, T>::sweep(
    const Shape<D, T>& shape, const Vec<D, T>& motion,
    Callback<bool, const Body<D, T>&> counts) const {
  std::optional<BodySweepHit<D, T>> first;
  along(safe_bounds(shape), motion, 1, [&](const Body<D, T>& body) {
    if (const auto hit = counts(body) ? choque::sweep(shape, motion, body.placed) : std::nullopt) {
      const BodySweepHit<D, T> found{*hit, body.hit()};
      if (!first || by_time_then_id(found) < by_time_then_id(*first)) first = found;
    }
    return first ? first->t : T(1);
  });
  return first;
}

}  // namespace detail

template <int D, class T>
  requires Space<D, T>
std::vector<BodyHit> World<D, T>::overlapping(const Shape<D, T>& shape,
                                              const QueryFilter& filter) const {
  return detail::bodies_where(state(), detail::safe_bounds(shape), filter,
                              [&](const Shape<D, T>& other) { return overlaps(shape, other); });
}

template <int D, class T>
  requires Space<D, T>
std::vector<BodyHit> World<D, T>::overlapping(const Vec<D, T>& point,
                                              const QueryFilter& filter) const {
  return detail::bodies_where(state(), {point, point}, filter, [&](const Shape<D, T>& other) {
    return choque::contains(other, point);
  });
}

template <int D, class T>
  requires Space<D, T>
void World<D, T>::find_first(const Ray<D, T>& ray, const QueryFilter& filter,
                             std::optional<BodyRayHit<D, T>>& first) const {
  detail::for_each_ray_hit(state(), ray, filter, [&](const BodyRayHit<D, T>& hit) {
    if (!first || detail::by_time_then_id(hit) < detail::by_time_then_id(*first)) first = hit;
    return first->t;
  });
}

template <int D, class T>
  requires Space<D, T>
void World<D, T>::find_any(const Ray<D, T>& ray, const QueryFilter& filter,
                           std::optional<BodyRayHit<D, T>>& found) const {
  detail::for_each_ray_hit(state(), ray, filter, [&](const BodyRayHit<D, T>& hit) {
    found = hit;
    return T(-1);
  });
}

template <int D, class T>
  requires Space<D, T>
std::vector<BodyRayHit<D, T>> World<D, T>::raycast_all(const Ray<D, T>& ray,
                                                       const QueryFilter& filter) const {
  std::vector<BodyRayHit<D, T>> hits;
  detail::for_each_ray_hit(state(), ray, filter, [&](const BodyRayHit<D, T>& hit) {
    hits.push_back(hit);
    return ray.max_t;
  });
  std::ranges::sort(hits, {}, detail::by_time_then_id);
  return hits;
}

template <int D, class T>
  requires Space<D, T>
void World<D, T>::find_first(const Shape<D, T>& shape, const Vec<D, T>& motion,
                             const QueryFilter& filter,
                             std::optional<BodySweepHit<D, T>>& first) const {
  first = state().sweep(shape, motion,
                        [&](const detail::Body<D, T>& body) { return body.passes(filter); });
}

#define CHOQUE_QUERIES(D, T)                                                                      \
  template struct detail::WorldState<D, T>;                                                       \
  template std::vector<BodyHit> World<D, T>::overlapping(const Shape<D, T>&, const QueryFilter&)  \
      const;                                                                                      \
  template std::vector<BodyHit> World<D, T>::overlapping(const Vec<D, T>&, const QueryFilter&)    \
      const;                                                                                      \
  template void World<D, T>::find_first(const Ray<D, T>&, const QueryFilter&,                     \
                                        std::optional<BodyRayHit<D, T>>&) const;                  \
  template void World<D, T>::find_any(const Ray<D, T>&, const QueryFilter&,                       \
                                      std::optional<BodyRayHit<D, T>>&) const;                    \
  template std::vector<BodyRayHit<D, T>> World<D, T>::raycast_all(const Ray<D, T>&,               \
                                                                  const QueryFilter&) const;      \
  template void World<D, T>::find_first(const Shape<D, T>&, const Vec<D, T>&, const QueryFilter&, \
                                        std::optional<BodySweepHit<D, T>>&) const;
CHOQUE_FOR_EACH_SPACE(CHOQUE_QUERIES)

}  // namespace choque
