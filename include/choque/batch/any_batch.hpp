#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <ranges>
#include <span>
#include <utility>

#include "choque/batch/batch.hpp"
#include "choque/batch/views.hpp"

namespace choque {
namespace detail {

/// Any batch or view, by reference.
template <int D, class T>
  requires Space<D, T>
struct BatchRef {
  static_assert(IsBuilt<D, T>::value);

  ShapeKind kind;
  std::size_t size;
  std::array<const T*, static_cast<std::size_t>(D*(D + 2))> columns;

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
BatchRef<D, T> batch_ref(const CapsuleView<D, T>& view) {
  BatchRef<D, T> ref{ShapeKind::Capsule, view.radius.size(), {}};
  ref.attach(0, view.a);
  ref.attach(view.a.size(), view.b);
  ref.attach(2 * view.a.size(), {&view.radius, 1});
  return ref;
}

template <int D, class T>
BatchRef<D, T> batch_ref(const BoxView<D, T>& view) {
  constexpr auto dimension = static_cast<std::size_t>(D);
  BatchRef<D, T> ref{ShapeKind::Box, view.center[0].size(), {}};
  ref.attach(0, view.center);
  ref.attach(dimension, view.half_extents);
  for (std::size_t axis = 0; axis < dimension; ++axis)
    ref.attach((2 + axis) * dimension, view.rotation[axis]);
  return ref;
}

template <class R>
concept ListOfShapes = AnyShape<std::ranges::range_value_t<R>> &&
                       !requires(const R& list) { detail::batch_ref(list); };

template <class B>
auto batch_arg(const B& batch) -> decltype(detail::batch_ref(batch)) {
  return detail::batch_ref(batch);
}

template <ListOfShapes R>
Like<BatchRef, std::ranges::range_value_t<R>> batch_arg(const R& /*list*/) {
  static_assert(!ListOfShapes<R>,
                "choque: a list of shapes is no batch: copy it into a Batch, such as SphereBatch");
  return {};
}

template <int D, class T>
Sphere<D, T> sphere_like(const BatchRef<D, T>& batch);

}  // namespace detail

/// A `Batch` or a view.
template <class B>
concept AnyBatch = requires(const B& batch) { detail::batch_ref(batch); };

/// A parameter that takes `AnyBatch`. It also matches a plain list of shapes, so that the compiler
/// can say in one line that this is no batch.
template <class B>
concept BatchArg = requires(const B& batch) { detail::batch_arg(batch); };

namespace detail {

/// A shape type with the dimension and scalar of a batch.
template <BatchArg B>
using SpaceOf = decltype(detail::sphere_like(detail::batch_arg(std::declval<const B&>())));

/// A batch that must have the dimension and scalar of the shape type `S`.
template <ShapeArg S, BatchArg B>
Like<BatchRef, S> batch_like(const B& batch) {
  require_same_space<S, SpaceOf<B>>();
  if constexpr (std::same_as<RefOf<S>, RefOf<SpaceOf<B>>>) return detail::batch_arg(batch);
  return {};
}

}  // namespace detail
}  // namespace choque
