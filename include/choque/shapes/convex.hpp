#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "choque/math/points.hpp"
#include "choque/math/result.hpp"
#include "choque/shapes/posed.hpp"

#ifdef Convex
#error \
    "choque: Convex is a macro here, as X11's X.h makes it. Write #undef Convex after including X11."
#undef Convex  // so that the line above is the only error
#endif

namespace choque {

template <int D, class T = float>
  requires Space<D, T>
class Convex;

namespace detail {

template <int D>
struct Hull;

template <std::floating_point T>
struct Polygons {
  static Result<Convex<2, T>> from_outline(const PointsArg<2, T>& points);
};

template <int D, class T>
  requires Space<D, T>
struct Simplifier {
  static Result<Convex<D, T>> simplified(const Convex<D, T>& convex, std::size_t max_vertices);
};

}  // namespace detail

/// A solid convex polygon or polyhedron. Cheap to copy.
template <int D, class T>
  requires Space<D, T>
class Convex : public Posed<D, T, detail::Hull<D>> {
 public:
  /// The convex hull of points in any order. Points that are repeated, inside, or within rounding
  /// of a flat side are dropped. Too few, all-flat or non-finite points are an error. The order of
  /// its corners and faces depends only on which corners it has.
  [[nodiscard]] static Result<Convex> hull(const PointsArg<D, T>& points);

  /// The polygon with this outline, in either winding. A concave outline is an error.
  [[nodiscard]] static Result<Convex> from_outline(const PointsArg<D, T>& points)
    requires(D == 2)
  {
    return detail::Polygons<T>::from_outline(points);
  }

  /// The corners in world space, counter-clockwise in 2D.
  [[nodiscard]] std::vector<Vec<D, T>> vertices() const;

  /// How many flat sides it has. Coplanar triangles count as one: a cube has 6.
  [[nodiscard]] std::size_t face_count() const;

  /// How many edges it has: 12 for a cube. In 2D the edges are the faces.
  [[nodiscard]] std::size_t edge_count() const;

  /// Each face as indices into `vertices()`, counter-clockwise as seen from outside.
  [[nodiscard]] std::vector<std::vector<std::uint32_t>> faces() const;

  /// Each edge as two indices into `vertices()`.
  [[nodiscard]] std::vector<std::array<std::uint32_t, 2>> edges() const;

 private:
  friend detail::Access;

  explicit Convex(std::shared_ptr<const detail::Hull<D>> hull) : Convex::Posed(std::move(hull)) {}
};

/// A hull of at most `max_vertices` corners that encloses `convex`, under the same pose. One with
/// few enough comes back as it is. Fewer than 3 in 2D, or 4 in 3D, is an error.
template <int D, class T>
[[nodiscard]] Result<Convex<D, T>> simplified(const Convex<D, T>& convex,
                                              std::size_t max_vertices) {
  return detail::Simplifier<D, T>::simplified(convex, max_vertices);
}

/// @cond
template <int D, class T>
Result<Convex<D, T>> simplified(const Result<Convex<D, T>>& convex, std::size_t /*max_vertices*/) {
  return *detail::unwrapped(convex);
}
/// @endcond

}  // namespace choque
