#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <vector>

#include "choque/batch/any_batch.hpp"
#include "choque/batch/frustum.hpp"
#include "choque/batch/hit_mask.hpp"
#include "choque/query/cast.hpp"
#include "choque/query/contact.hpp"
#include "choque/simd/isa.hpp"

/// @file
/// Queries over whole arrays. Each gives the single query's verdict for each element, and the same
/// bits on every instruction set. Once its output has room, none allocates.

namespace choque {

/// The first element of a batch on a ray.
template <int D, class T = float>
  requires Space<D, T>
struct BatchRayHit : RayHit<D, T> {
  std::size_t index = 0;  ///< The element hit.

  /// Whether all fields are equal.
  bool operator==(const BatchRayHit&) const = default;
};

/// What `collide` says of one element of a batch.
template <int D, class T = float>
  requires Space<D, T>
struct BatchContact : Contact<D, T> {
  std::size_t index = 0;  ///< The element.

  /// Whether all fields are equal.
  bool operator==(const BatchContact&) const = default;
};

namespace detail {

template <int D, class T>
  requires Space<D, T>
struct BatchQueries {
  using Ref = BatchRef<D, T>;

  static std::size_t overlaps(ShapeRef<D, T> query, const Ref& batch, HitMask& hits, Isa isa);
  static Result<std::size_t> overlaps_each(const Ref& a, const Ref& b, HitMask& hits, Isa isa);
  static Result<std::size_t> overlaps_swept(ShapeRef<D, T> target, const Ref& spheres,
                                            const VecView<D, T>& motions, HitMask& hits, Isa isa);
  static std::size_t contains(const Ref& batch, const Vec<D, T>& point, HitMask& hits, Isa isa);
};

template <int D, class T>
  requires Space<D, T>
struct BatchContacts {
  using Ref = BatchRef<D, T>;
  using List = std::vector<BatchContact<D, T>>;

  static std::size_t collide(ShapeRef<D, T> query, const Ref& batch, List& out, Isa isa);
  static Result<std::size_t> collide_each(const Ref& a, const Ref& b, List& out, Isa isa);
};

template <int D, class T>
  requires Space<D, T>
struct BatchRays {
  static void raycast(const BatchRef<D, T>& batch, const Ray<D, T>& ray, Isa isa,
                      std::optional<BatchRayHit<D, T>>& first);
  static std::size_t raycast_each(ShapeRef<D, T> shape, std::span<const Ray<D, T>> rays,
                                  std::vector<std::optional<RayHit<D, T>>>& out, Isa isa);
};

template <std::floating_point T>
struct BatchCulling {
  static std::size_t cull(const Frustum<T>& frustum, const BatchRef<3, T>& batch, HitMask& hits,
                          Isa isa);
};

}  // namespace detail

/// Marks each element that overlaps `query`, and returns how many do.
template <ShapeArg S, BatchArg B>
std::size_t overlaps(const S& query, const B& batch, HitMask& hits, Isa isa = Isa::best()) {
  using Space = detail::SpaceOf<B>;
  return Like<detail::BatchQueries, Space>::overlaps(detail::ref_like<Space>(query),
                                                     detail::batch_arg(batch), hits, isa);
}

/// Marks each `i` at which `a[i]` overlaps `b[i]`, and returns how many there are.
/// Batches of different sizes are an error, which leaves `hits` as it was.
template <BatchArg A, BatchArg B>
Result<std::size_t> overlaps_each(const A& a, const B& b, HitMask& hits, Isa isa = Isa::best()) {
  return Like<detail::BatchQueries, detail::SpaceOf<A>>::overlaps_each(
      detail::batch_arg(a), detail::batch_like<detail::SpaceOf<A>>(b), hits, isa);
}

/// Marks each sphere that touches `target` at any time as it moves by its motion, and returns how
/// many do. `target` is a `Sphere` or an `Aabb`. For the time of a hit, call `sweep` on it.
/// A number of motions other than the number of spheres is an error, which leaves `hits` as it was.
template <ShapeArg S, BatchArg B>
  requires(std::same_as<S, Like<Sphere, S>> || std::same_as<S, Like<Aabb, S>>) &&
          (!AnyBatch<B> || std::same_as<B, Batch<detail::SpaceOf<B>>> ||
           std::same_as<B, Like<SphereView, detail::SpaceOf<B>>>)
Result<std::size_t> overlaps_swept(const S& target, const B& spheres,
                                   const VecView<dimension_of<S>, ScalarOf<S>>& motions,
                                   HitMask& hits, Isa isa = Isa::best()) {
  return Like<detail::BatchQueries, S>::overlaps_swept(
      detail::ref(target), detail::batch_like<S>(spheres), motions, hits, isa);
}

/// Marks each element that contains `point`, and returns how many do.
template <BatchArg B>
std::size_t contains(const B& batch, const VecOf<detail::SpaceOf<B>>& point, HitMask& hits,
                     Isa isa = Isa::best()) {
  return Like<detail::BatchQueries, detail::SpaceOf<B>>::contains(detail::batch_arg(batch), point,
                                                                  hits, isa);
}

/// The first element on a ray. Ties go to the lowest index.
template <BatchArg B>
[[nodiscard]] CHOQUE_INLINE std::optional<Like<BatchRayHit, detail::SpaceOf<B>>> raycast(
    const B& batch, const Like<Ray, detail::SpaceOf<B>>& ray, Isa isa = Isa::best()) {
  std::optional<Like<BatchRayHit, detail::SpaceOf<B>>> first;
  Like<detail::BatchRays, detail::SpaceOf<B>>::raycast(detail::batch_arg(batch), ray, isa, first);
  return first;
}

/// Replaces the contents of `out` with the first hit of each ray on a shape, and returns how many
/// hit. At a mesh the rays go in packets of 8, so list those that run side by side together.
template <ShapeArg S>
std::size_t raycast_each(const S& shape, const std::type_identity_t<ListArg<Like<Ray, S>>>& rays,
                         std::vector<std::optional<Like<RayHit, S>>>& out, Isa isa = Isa::best()) {
  return Like<detail::BatchRays, S>::raycast_each(detail::ref(shape), rays.span(), out, isa);
}

/// Replaces the contents of `out` with the contact of `query` and each element that it overlaps, by
/// ascending index, and returns how many there are. The normals point from `query` to the elements.
/// The numbers are those of the single `collide`, to within the manual's accuracy.
template <ShapeArg S, BatchArg B>
std::size_t collide(const S& query, const B& batch,
                    std::vector<Like<BatchContact, detail::SpaceOf<B>>>& out,
                    Isa isa = Isa::best()) {
  using Space = detail::SpaceOf<B>;
  return Like<detail::BatchContacts, Space>::collide(detail::ref_like<Space>(query),
                                                     detail::batch_arg(batch), out, isa);
}

/// The same for each `a[i]` and `b[i]`. Batches of different sizes are an error, which leaves `out`
/// as it was.
template <BatchArg A, BatchArg B>
Result<std::size_t> collide_each(const A& a, const B& b,
                                 std::vector<Like<BatchContact, detail::SpaceOf<A>>>& out,
                                 Isa isa = Isa::best()) {
  return Like<detail::BatchContacts, detail::SpaceOf<A>>::collide_each(
      detail::batch_arg(a), detail::batch_like<detail::SpaceOf<A>>(b), out, isa);
}

/// Marks each element that overlaps all six half-spaces of a frustum, and returns how many do. So
/// it keeps all that is visible, and a few that lie just outside a corner.
template <std::floating_point T, BatchArg B>
std::size_t cull(const Frustum<T>& frustum, const B& batch, HitMask& hits, Isa isa = Isa::best()) {
  return detail::BatchCulling<T>::cull(frustum, detail::batch_like<Sphere<3, T>>(batch), hits, isa);
}

}  // namespace choque
