#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "choque/math/ray.hpp"
#include "choque/shapes/shape.hpp"

namespace choque {

/// Where a ray first meets a shape.
template <int D, class T = float>
  requires Space<D, T>
struct RayHit {
  T t = 0;                 ///< In units of the ray's direction; 0 if the ray starts inside.
  Vec<D, T> point{T(0)};   ///< `origin + t * direction`.
  Vec<D, T> normal{T(0)};  ///< Unit and outward. For a ray that starts inside, against the ray.
  std::uint32_t part = 0;  ///< The part or triangle hit; 0 for a convex shape.

  /// Whether all fields are equal.
  bool operator==(const RayHit&) const = default;
};

/// Where a moving shape first runs into another.
template <int D, class T = float>
  requires Space<D, T>
struct SweepHit {
  T t = 0;                   ///< The share of the motion that is free, in [0, 1].
  Vec<D, T> point{T(0)};     ///< A point at which the shapes then touch.
  Vec<D, T> normal{T(0)};    ///< Unit, from the moving shape to the other.
  std::uint32_t part_a = 0;  ///< The moving shape's part or triangle; 0 if it is convex.
  std::uint32_t part_b = 0;  ///< The other shape's part or triangle; 0 if it is convex.

  /// Whether all fields are equal.
  bool operator==(const SweepHit&) const = default;
};

namespace detail {

template <int D, class T>
  requires Space<D, T>
struct CastQueries {
  static void raycast(ShapeRef<D, T> shape, const Ray<D, T>& ray, std::optional<RayHit<D, T>>& out);
  static void raycast_all(ShapeRef<D, T> shape, const Ray<D, T>& ray,
                          std::vector<RayHit<D, T>>& out);
  static void sweep(ShapeRef<D, T> a, const Vec<D, T>& motion, ShapeRef<D, T> b,
                    std::optional<SweepHit<D, T>>& out);
  static void sweep_turning(ShapeRef<D, T> a, const Pose<D, T>& from, const Pose<D, T>& to,
                            ShapeRef<D, T> b, std::optional<SweepHit<D, T>>& out);
};

}  // namespace detail

/// The first point of a shape on a ray. Grazing counts.
template <ShapeArg S>
[[nodiscard]] CHOQUE_INLINE std::optional<Like<RayHit, S>> raycast(const S& shape,
                                                                   const Like<Ray, S>& ray) {
  std::optional<Like<RayHit, S>> hit;
  Like<detail::CastQueries, S>::raycast(detail::ref(shape), ray, hit);
  return hit;
}

/// Replaces the contents of `out` with a hit for each place where a ray enters a solid or crosses a
/// mesh, nearest first. A seam or a shared edge counts once.
template <ShapeArg S>
void raycast_all(const S& shape, const Like<Ray, S>& ray, std::vector<Like<RayHit, S>>& out) {
  Like<detail::CastQueries, S>::raycast_all(detail::ref(shape), ray, out);
}

/// The first impact as `a` moves by `motion` and `b` stays still.
///
/// It misses if one plane separates the shapes throughout, touching allowed, so a shape can slide
/// over a floor and onto the next tile. Shapes that start overlapped hit at `t = 0` only if the
/// motion takes them further in.
template <ShapeArg A, ShapeArg B>
[[nodiscard]] CHOQUE_INLINE std::optional<Like<SweepHit, A>> sweep(const A& a,
                                                                   const VecOf<A>& motion,
                                                                   const B& b) {
  std::optional<Like<SweepHit, A>> hit;
  Like<detail::CastQueries, A>::sweep(detail::ref(a), motion, detail::ref_like<A>(b), hit);
  return hit;
}

/// The first impact as `a`, placed by a pose, goes from `from` to `to`, and `b` stays still. The
/// pose's position moves in a line, and its rotation turns steadily the short way.
///
/// As in `sweep`, sliding along a surface is no impact. None is missed that goes deeper than a few
/// millionths of the pair's size. A shape that brushes past for so long that the search runs out of
/// steps counts as hitting there. Between two half-spaces the turn is ignored.
template <ShapeArg A, ShapeArg B>
[[nodiscard]] CHOQUE_INLINE std::optional<Like<SweepHit, A>> sweep_turning(
    const A& a, const Like<Pose, A>& from, const Like<Pose, A>& to, const B& b) {
  std::optional<Like<SweepHit, A>> hit;
  Like<detail::CastQueries, A>::sweep_turning(detail::ref(a), from, to, detail::ref_like<A>(b),
                                              hit);
  return hit;
}

}  // namespace choque
