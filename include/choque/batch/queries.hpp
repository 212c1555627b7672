#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <optional>
#include <span>

#include "choque/batch/batch.hpp"
#include "choque/batch/hit_mask.hpp"
#include "choque/batch/views.hpp"
#include "choque/query/cast.hpp"
#include "choque/simd/isa.hpp"

/// @file
/// Queries over whole arrays. Each gives exactly what the single query gives for each element, on
/// every instruction set. Spheres and `Aabb`s against each other, a `Sphere` or a `Box` against
/// boxes, points and rays run on SIMD; other pairs are tested one by one.

namespace choque {

/// The first element of a batch on a ray.
template <int D, class T = float>
  requires Space<D, T>
struct BatchRayHit : RayHit<D, T> {
  std::size_t index = 0;  ///< The element hit.
};

namespace detail {

/// Any batch or view, by reference.
template <int D, class T>
  requires Space<D, T>
struct BatchRef {
  ShapeKind kind;
  std::size_t size;
  std::array<const T*, BoxBatch<D, T>::column_count> columns;

  void attach(std::size_t first, std::span<const std::span<const T>> spans) {
    for (const std::span<const T> column : spans) {
      size = (std::min)(size, column.size());
      columns[first++] = column.data();
    }
  }
};

template <BatchShape S>
Like<BatchRef, S> batch_ref(const Batch<S>& batch) {
  Like<BatchRef, S> ref;
  ref.kind = detail::ref(S{}).kind;
  ref.size = batch.size();
  for (std::size_t i = 0; i < Batch<S>::column_count; ++i)
    ref.columns[i] = batch.data() + i * batch.capacity();
  return ref;
}

template <int D, class T>
BatchRef<D, T> batch_ref(const SphereView<D, T>& view) {
  BatchRef<D, T> ref{ShapeKind::Sphere, view.radius.size(), {}};
  ref.attach(0, view.center);
  ref.attach(view.center.size(), {&view.radius, 1});
  return ref;
}

template <int D, class T>
BatchRef<D, T> batch_ref(const AabbView<D, T>& view) {
  BatchRef<D, T> ref{ShapeKind::Aabb, view.min[0].size(), {}};
  ref.attach(0, view.min);
  ref.attach(view.min.size(), view.max);
  return ref;
}

template <int D, class T>
Sphere<D, T> sphere_like(const BatchRef<D, T>& batch);

template <int D, class T>
  requires Space<D, T>
struct BatchQueries {
  using Ref = BatchRef<D, T>;

  static std::size_t overlaps(ShapeRef<D, T> query, const Ref& batch, HitMask& hits, Isa isa);
  static Result<std::size_t> overlaps_each(const Ref& a, const Ref& b, HitMask& hits, Isa isa);
  static Result<std::size_t> overlaps_swept(ShapeRef<D, T> target, const Ref& spheres,
                                            const VecView<D, T>& motions, HitMask& hits, Isa isa);
  static std::size_t contains(const Ref& batch, const Vec<D, T>& point, HitMask& hits, Isa isa);
  static void raycast(const Ref& batch, const Ray<D, T>& ray, Isa isa,
                      std::optional<BatchRayHit<D, T>>& first);
};

}  // namespace detail

/// A `Batch` or a view.
template <class B>
concept AnyBatch = requires(const B& batch) { detail::batch_ref(batch); };

namespace detail {

/// A shape type with the dimension and scalar of a batch.
template <AnyBatch B>
using SpaceOf = decltype(detail::sphere_like(detail::batch_ref(std::declval<const B&>())));

}  // namespace detail

/// Marks each element that overlaps `query`, and returns how many do.
template <AnyShape S, AnyBatch B>
std::size_t overlaps(const S& query, const B& batch, HitMask& hits, Isa isa = Isa::best()) {
  using Space = detail::SpaceOf<B>;
  return Like<detail::BatchQueries, Space>::overlaps(detail::ref_like<Space>(query),
                                                     detail::batch_ref(batch), hits, isa);
}

/// Marks each `i` at which `a[i]` overlaps `b[i]`, and returns how many there are.
/// Batches of different sizes are an error, which leaves `hits` as it was.
template <AnyBatch A, AnyBatch B>
  requires std::same_as<detail::SpaceOf<A>, detail::SpaceOf<B>>
Result<std::size_t> overlaps_each(const A& a, const B& b, HitMask& hits, Isa isa = Isa::best()) {
  return Like<detail::BatchQueries, detail::SpaceOf<A>>::overlaps_each(
      detail::batch_ref(a), detail::batch_ref(b), hits, isa);
}

/// Marks each sphere that touches `target` at any time as it moves by its motion, and returns how
/// many do. `target` is a `Sphere` or an `Aabb`. For the time of a hit, call `sweep` on it.
/// A number of motions other than the number of spheres is an error, which leaves `hits` as it was.
template <AnyShape S, AnyBatch B>
  requires(std::same_as<S, Like<Sphere, S>> || std::same_as<S, Like<Aabb, S>>) &&
          (std::same_as<B, Batch<Like<Sphere, S>>> || std::same_as<B, Like<SphereView, S>>)
Result<std::size_t> overlaps_swept(const S& target, const B& spheres,
                                   const VecView<dimension_of<S>, ScalarOf<S>>& motions,
                                   HitMask& hits, Isa isa = Isa::best()) {
  return Like<detail::BatchQueries, S>::overlaps_swept(
      detail::ref(target), detail::batch_ref(spheres), motions, hits, isa);
}

/// Marks each element that contains `point`, and returns how many do.
template <AnyBatch B>
std::size_t contains(const B& batch, const VecOf<detail::SpaceOf<B>>& point, HitMask& hits,
                     Isa isa = Isa::best()) {
  return Like<detail::BatchQueries, detail::SpaceOf<B>>::contains(detail::batch_ref(batch), point,
                                                                  hits, isa);
}

/// The first element on a ray. Ties go to the lowest index.
template <AnyBatch B>
[[nodiscard]] CHOQUE_INLINE std::optional<Like<BatchRayHit, detail::SpaceOf<B>>> raycast(
    const B& batch, const Like<Ray, detail::SpaceOf<B>>& ray, Isa isa = Isa::best()) {
  std::optional<Like<BatchRayHit, detail::SpaceOf<B>>> first;
  Like<detail::BatchQueries, detail::SpaceOf<B>>::raycast(detail::batch_ref(batch), ray, isa,
                                                          first);
  return first;
}

}  // namespace choque
