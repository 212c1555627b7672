#pragma once

#include <optional>

#include "choque/query/cast.hpp"
#include "source/piece_store.hpp"

/// Rays against convex shapes. Each form has a `cast_at`, whose ray is relative to the core's
/// position, and whose `margin` widens the shape for the verdict only.
namespace choque::detail {

/// A ray without an end. `direction` has a safe length, or is zero for a ray that is only its
/// origin.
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

template <int D>
MaybeEntering<D> cast_at(const HalfLine<D>& ray, const HullCore<D>& core, double margin);

template <int D>
MaybeEntering<D> cast_at(const HalfLine<D>& ray, const CustomCore<D>& core, double margin);

/// The normal where a ray hits the edges of a core that has no thickness there. At a corner it is
/// that of a side which has the whole core behind it.
template <int D>
Point<D> rim_normal(const HalfLine<D>& ray, double t, const Core<D>& core);

}  // namespace choque::detail
