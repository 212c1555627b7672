#pragma once

#include "query/ray/ray.hpp"
#include "shapes/pieces.hpp"

namespace choque::detail {

/// A ray that meets a compound exactly on a seam takes the normal of the skin there.
template <int D, class T>
PieceHit<D> on_skin(const Pieces<D, T>& pieces, const HalfLine<D>& ray, const PieceHit<D>& hit) {
  if (hit.entering.t == 0 || pieces.exposure(hit.part, hit.entering.normal) == Exposure::Open)
    return hit;
  const Core<D> spot = point_core(ray.origin + ray.direction * hit.entering.t);
  const double slack = Rounding::of<T>(pieces.origin()).slack(pieces[hit.part], spot);
  PieceHit<D> open = hit;
  double steepest = 0;
  pieces.skin_near(spot, slack, [&](const Patch<D>& patch) {
    if (!patch.holds(spot.position, slack)) return true;
    const bool own = same_normal(patch.normal, hit.entering.normal);
    if (const double slope = glm::dot(patch.normal, ray.direction); own || slope < steepest) {
      steepest = slope;
      open = own ? hit : PieceHit<D>{{hit.entering.t, patch.normal}, patch.part};
    }
    return !own;
  });
  return open;
}

}  // namespace choque::detail
