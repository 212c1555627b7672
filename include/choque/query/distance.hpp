#pragma once

#include <concepts>
#include <cstdint>

#include "choque/shapes/shape.hpp"

namespace choque {

/// How far apart two shapes are, and where they are closest.
template <int D, class T = float>
  requires Space<D, T>
struct Separation {
  T distance = 0;            ///< 0 if they overlap; NaN if either holds a NaN.
  Vec<D, T> point_a{T(0)};   ///< On the first shape. If they overlap, a point that both contain.
  Vec<D, T> point_b{T(0)};   ///< On the second shape. If they overlap, a point that both contain.
  std::uint32_t part_a = 0;  ///< The first shape's part or triangle; 0 if it is convex.
  std::uint32_t part_b = 0;  ///< The second shape's part or triangle; 0 if it is convex.

  /// Whether all fields are equal.
  bool operator==(const Separation&) const = default;
};

namespace detail {

template <int D, class T>
  requires Space<D, T>
struct DistanceQueries {
  static void distance(ShapeRef<D, T> a, ShapeRef<D, T> b, Separation<D, T>& out);
  static void closest_point(ShapeRef<D, T> shape, const Vec<D, T>& point, Vec<D, T>& out);
  static T signed_distance(ShapeRef<D, T> shape, const Vec<D, T>& point);
  static bool contains(ShapeRef<D, T> shape, const Vec<D, T>& point);
};

}  // namespace detail

/// The distance between two shapes and their closest points. It is 0 exactly when `overlaps`.
template <ShapeArg A, ShapeArg B>
[[nodiscard]] CHOQUE_INLINE Like<Separation, A> distance(const A& a, const B& b) {
  Like<Separation, A> found;
  Like<detail::DistanceQueries, A>::distance(detail::ref(a), detail::ref_like<A>(b), found);
  return found;
}

/// The same. Without this overload, `glm::distance` would win for two shapes of one type.
template <ShapeArg S>
[[nodiscard]] CHOQUE_INLINE Like<Separation, S> distance(const S& a, const S& b) {
  Like<Separation, S> found;
  Like<detail::DistanceQueries, S>::distance(detail::ref(a), detail::ref(b), found);
  return found;
}

/// The point of a shape that is nearest to `point`: `point` itself if it is in a solid shape.
template <ShapeArg S>
[[nodiscard]] CHOQUE_INLINE VecOf<S> closest_point(const S& shape, const VecOf<S>& point) {
  VecOf<S> nearest{};
  Like<detail::DistanceQueries, S>::closest_point(detail::ref(shape), point, nearest);
  return nearest;
}

/// Whether `point` is in a shape or on its boundary. A closed `Mesh` counts as solid here.
template <ShapeArg S>
  requires(!std::same_as<S, Like<Aabb, S>>)
[[nodiscard]] bool contains(const S& shape, const VecOf<S>& point) {
  return Like<detail::DistanceQueries, S>::contains(detail::ref(shape), point);
}

/// The distance from `point` to the surface of a shape: negative where it `contains` the point.
template <ShapeArg S>
[[nodiscard]] ScalarOf<S> signed_distance(const S& shape, const VecOf<S>& point) {
  return Like<detail::DistanceQueries, S>::signed_distance(detail::ref(shape), point);
}

}  // namespace choque
