#include "choque/query/cast.hpp"
#include "math/instantiate.hpp"
#include "query/closed_forms.hpp"
#include "query/composite/seams.hpp"
#include "query/ray/ray.hpp"

namespace choque::detail {
namespace {

template <int D>
struct PieceHit {
  Entering<D> entering;
  std::uint32_t part;
};

/// A ray that meets a compound exactly on a seam must not get the seam's normal.
template <int D, class T>
PieceHit<D> off_the_seam(const Pieces<D, T>& pieces, const HalfLine<D>& ray,
                         const PieceHit<D>& hit) {
  const Point<D> point = ray.origin + ray.direction * hit.entering.t;
  const double slack = Rounding::of<T>(pieces.origin()).slack(pieces[hit.part], point_core(point));
  const auto is_hidden = [&](const PieceHit<D>& candidate) {
    return Seams<D, T>::covering(pieces, candidate.part, point, candidate.entering.normal, slack)
        .has_value();
  };
  PieceHit<D> open = hit;
  if (!is_hidden(hit)) return open;
  pieces.near(point_core(point), slack, [&](std::uint32_t part) {
    const MaybeEntering<D> other = cast_ray(ray, pieces[part]);
    if (!other || other->t > hit.entering.t + slack || is_hidden({*other, part})) return true;
    open = {{hit.entering.t, other->normal}, part};
    return false;
  });
  return open;
}

template <int D, class T>
std::optional<PieceHit<D>> first_piece(const Pieces<D, T>& pieces, const HalfLine<D>& ray,
                                       double limit) {
  std::optional<PieceHit<D>> first;
  pieces.along(point_core(ray.origin), ray.direction, limit, [&](std::uint32_t part) {
    const MaybeEntering<D> hit = cast_ray(ray, pieces[part]);
    if (hit && (!first || std::pair(hit->t, part) < std::pair(first->entering.t, first->part)))
      first = {*hit, part};
    return first ? std::min(first->entering.t, limit) : limit;
  });
  if (first && first->entering.t > 0 && pieces.kind() == ShapeKind::Compound)
    return off_the_seam(pieces, ray, *first);
  return first;
}

/// `t` comes back in units of the ray's own direction.
template <int D, class T>
std::optional<PieceHit<D>> first_hit(ShapeRef<D, T> shape, const Ray<D, T>& ray) {
  const Point<D> direction(ray.direction);
  if (const std::optional<Aabb<D, T>> box = aligned_box(shape)) {
    const MaybeEntering<D> hit = cast_at_slabs<D>({Point<D>(ray.origin), direction},
                                                  {Point<D>(box->min), Point<D>(box->max)}, 0);
    return hit ? std::optional(PieceHit<D>{*hit, 0}) : std::nullopt;
  }
  const Point<D> origin = anchor_of(shape);
  const HalfLine<D> line{Point<D>(ray.origin) - origin, unit_or(direction, Point<D>(0))};
  const double speed = line.direction == Point<D>(0) ? 1 : glm::dot(line.direction, direction);
  std::optional<PieceHit<D>> hit =
      first_piece(Pieces<D, T>(shape, origin), line, ray.max_t * speed);
  if (hit) hit->entering.t /= speed;
  return hit;
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
void CastQueries<D, T>::raycast(ShapeRef<D, T> shape, const Ray<D, T>& ray,
                                std::optional<RayHit<D, T>>& out) {
  if (!is_finite(ray.origin) || !is_finite(ray.direction)) return;
  const std::optional<PieceHit<D>> hit = first_hit(shape, ray);
  if (!hit) return;
  const auto t = static_cast<T>(hit->entering.t);
  if (!(t <= ray.max_t && std::isfinite(t))) return;
  const Point<D> point = Point<D>(ray.origin) + Point<D>(ray.direction) * hit->entering.t;
  out = {t, Vec<D, T>(point), Vec<D, T>(hit->entering.normal), hit->part};
}

#define CHOQUE_RAYCAST(D, T)                                                 \
  template void CastQueries<D, T>::raycast(ShapeRef<D, T>, const Ray<D, T>&, \
                                           std::optional<RayHit<D, T>>&);
CHOQUE_FOR_EACH_SPACE(CHOQUE_RAYCAST)

}  // namespace choque::detail
