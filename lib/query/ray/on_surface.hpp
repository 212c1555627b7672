#pragma once

#include "piece/tolerance.hpp"
#include "query/ray/ray.hpp"
#include "query/surface/surface.hpp"

namespace choque::detail {

/// A ray that lands exactly on a seam may enter a piece by an internal face. It then takes the open
/// face there that it meets most squarely.
template <int D, class T>
PieceHit<D> on_surface(const Source<D, T>& source, const HalfLine<D>& ray, const PieceHit<D>& hit) {
  const auto& [t, normal] = hit.entering;
  if (t == 0 || source.size() == 1) return hit;
  const Core<D> spot = point_core(ray.origin + ray.direction * t);
  const Core<D> own = source[hit.part];
  const double slack = Rounding::of<T>(source.origin()).slack(own, spot);
  if (PieceSurface<D, T>(source, hit.part, own).is_open_at(spot.position, normal, slack))
    return hit;

  PieceHit<D> open = hit;
  double steepest = 0;
  source.near(spot, slack, [&](PieceId id) {
    const Core<D> piece = source[id];
    const std::uint32_t faces = source.is_one_sided(id) ? 1 : piece.face_count();
    for (std::uint32_t face = 0; is_flat_sided(piece) && face < faces; ++face) {
      const Point<D> outwards = piece.face_normal(face);
      const bool is_own = same_normal(outwards, normal);
      const double slope = is_own ? -infinity : glm::dot(outwards, ray.direction);
      if (slope < steepest &&
          PieceSurface<D, T>(source, id, piece).is_open_near(face, spot, slack)) {
        steepest = slope;
        open = is_own ? hit : PieceHit<D>{{t, outwards}, id};
      }
    }
  });
  return open;
}

/// The first piece on a ray whose direction is unit, within the distance `limit`.
template <int D, class T>
std::optional<PieceHit<D>> first_piece(const Source<D, T>& pieces, const HalfLine<D>& ray,
                                       double limit) {
  std::optional<PieceHit<D>> first;
  pieces.along(point_core(ray.origin), ray.direction, limit, [&](PieceId part) {
    const Core<D> piece = pieces[part];
    const bool from_behind =
        pieces.is_one_sided(part) && glm::dot(piece.face_normal(0), ray.direction) >= 0;
    const MaybeEntering<D> hit = from_behind ? std::nullopt : cast_ray(ray, piece);
    if (hit && (!first || std::pair(hit->t, part) < std::pair(first->entering.t, first->part)))
      first = {*hit, part};
    return first ? std::min(first->entering.t, limit) : limit;
  });
  return first && pieces.is_composite() ? on_surface(pieces, ray, *first) : first;
}

}  // namespace choque::detail
