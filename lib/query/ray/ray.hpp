#pragma once

#include <optional>

#include "choque/query/cast.hpp"
#include "source/piece_store.hpp"

/// Rays against convex shapes, in closed form.
namespace choque::detail {

/// A ray without an end. `direction` is unit, or zero for a ray that is only its origin.
template <int D>
struct HalfLine {
  Point<D> origin;
  Point<D> direction;

  /// The normal given for a hit from inside.
  [[nodiscard]] Point<D> backwards() const { return unit_or(-direction); }
};

/// Where a ray enters a shape, in units of its direction.
template <int D>
struct Entering {
  double t;
  Point<D> normal;
};

template <int D>
struct PieceHit {
  Entering<D> entering;
  PieceId part;
};

template <int D>
using MaybeEntering = std::optional<Entering<D>>;

/// Sets `out` unless the hit is past the end of the ray.
template <int D, class T>
inline void report(const Ray<D, T>& ray, const Entering<D>& entering, PieceId part,
                   std::optional<RayHit<D, T>>& out) {
  const auto t = static_cast<T>(entering.t);
  if (!(t <= std::min(ray.max_t, std::numeric_limits<T>::max()))) return;
  const Point<D> point = Point<D>(ray.origin) + Point<D>(ray.direction) * entering.t;
  out = {t, Vec<D, T>(point), Vec<D, T>(entering.normal), static_cast<std::uint32_t>(part)};
}

/// Rays that miss by no more than the rounding of the arithmetic count as hits, so that none slips
/// between two triangles that share an edge.
template <int D>
MaybeEntering<D> cast_ray(const HalfLine<D>& ray, const Core<D>& core);

/// Against an aligned box that is `margin` larger for the verdict only. The direction may have any
/// length; with no margin, a ray along a side is decided exactly.
template <int D>
MaybeEntering<D> cast_at_slabs(const HalfLine<D>& ray, const Aabb<D, double>& box, double margin);

/// Against a cylinder or a cone, with the ray relative to the core's position.
MaybeEntering<3> cast_at(const HalfLine<3>& ray, const TaperCore& core, double margin);

/// Against any support map, with the ray relative to the core's position.
template <int D>
MaybeEntering<D> cast_at(const HalfLine<D>& ray, const CustomCore<D>& core, double margin);

/// Against a sphere, a capsule or a triangle, with the ray relative to the core's position.
template <int D, std::uint32_t N>
MaybeEntering<D> cast_at(const HalfLine<D>& ray, const BasicCore<D, SimplexForm<D, N>>& core,
                         double margin);

}  // namespace choque::detail
