#include "choque/query/cast.hpp"
#include "math/instantiate.hpp"
#include "query/composite/fill.hpp"
#include "query/convex/shape_pairs.hpp"
#include "query/half_space/half_space.hpp"
#include "query/ray/mesh_ray.hpp"
#include "query/ray/on_surface.hpp"
#include "query/ray/slabs.hpp"
#include "query/ray/taper.hpp"
#include "query/ray/triangle.hpp"

namespace choque::detail {
namespace {

/// `t` comes back in units of the ray's own direction.
template <int D, class T>
std::optional<PieceHit<D>> first_hit(ShapeRef<D, T> shape, const Ray<D, T>& ray) {
  Point<D> direction(ray.direction);
  if (const std::optional<Aabb<D, T>> box = aligned_box(shape)) {
    const MaybeEntering<D> hit = cast_at_slabs<D>({Point<D>(ray.origin), direction},
                                                  {Point<D>(box->min), Point<D>(box->max)}, 0);
    return hit ? std::optional(PieceHit<D>{*hit, 0}) : std::nullopt;
  }
  const Point<D> origin = anchor_of(shape);
  const HalfLine<D> line{Point<D>(ray.origin) - origin, unit_or(direction, Point<D>(0))};
  const double speed = line.direction == Point<D>(0) ? 1 : glm::dot(line.direction, direction);
  std::optional<PieceHit<D>> hit =
      first_piece(Source<D, T>(shape, origin), line, ray.max_t * speed);
  if (hit) hit->entering.t /= speed;
  return hit;
}

template <int D, class T>
CHOQUE_NOINLINE void cast_generally(ShapeRef<D, T> shape, const Ray<D, T>& ray,
                                    std::optional<RayHit<D, T>>& out) {
  if (!is_finite(ray.origin) || !is_finite(ray.direction)) return;
  if (const std::optional<PieceHit<D>> hit = first_hit(shape, ray))
    report(ray, hit->entering, hit->part, out);
}

/// A box alone has no neighbour, whose seam with it a ray could slip through, so it has no margin.
template <int D, class T>
Verdict try_slabs(const Aabb<D, T>& box, const Ray<D, T>& ray, Entering<D>& out) {
  return try_slabs<D>(Point<D>(ray.origin), Point<D>(ray.direction),
                      {Point<D>(box.min), Point<D>(box.max)}, 0, out);
}

template <int D, class T>
Verdict try_slabs(const Box<D, T>& box, const Ray<D, T>& ray, Entering<D>& out) {
  if (box.rotation == Rotation<D, T>())
    return try_slabs(Aabb<D, T>::from_center(box.center, box.half_extents), ray, out);
  const BoxCore<D> core = core_of(box, Point<D>(ray.origin));
  const Verdict verdict =
      try_slabs(core.form.to_local(-core.position), core.form.to_local(Point<D>(ray.direction)),
                {-core.form.half, core.form.half}, 0, out);
  if (verdict == Verdict::Hit) out.normal = core.form.axes * out.normal;
  return verdict;
}

template <AnyShape S, int D, class T>
CHOQUE_FLATTEN CHOQUE_NOINLINE void cast_at_convex(const S& shape, const Ray<D, T>& ray,
                                                   std::optional<RayHit<D, T>>& out) {
  if constexpr (Entering<D> entering; requires { try_slabs(shape, ray, entering); }) {
    const Verdict verdict = try_slabs(shape, ray, entering);
    if (verdict == Verdict::Hit) report(ray, entering, 0, out);
    if (verdict == Verdict::Undecided) cast_generally(ref(shape), ray, out);
  } else {
    auto core = core_of(shape, Point<D>(ray.origin));
    HalfLine<D> line{-core.position, Point<D>(ray.direction)};
    if (const double speed = sum_abs(line.direction);
        !(speed > least_safe_length && speed + core.scale() < greatest_safe_length))
      return cast_generally(ref(shape), ray, out);
    if (const MaybeEntering<D> hit = cast_at(line, core, formula_error<double> * core.scale()))
      report(ray, *hit, 0, out);
  }
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
void CastQueries<D, T>::raycast(ShapeRef<D, T> shape, const Ray<D, T>& ray,
                                std::optional<RayHit<D, T>>& out) {
  if constexpr (D == 3) {
    if (is_surface(shape.kind)) {
      first_triangle(shape, ray, out);
      if (has_fill(shape) && !(out && out->t == 0) && is_finite(ray.direction) &&
          Fill<T>::holds(shape, ray.origin))
        report<3, T>(ray, {0, unit_or(-Point<3>(ray.direction))}, out ? out->part : 0, out);
      return;
    }
  }
  if (shape.kind == ShapeKind::HalfSpace)
    return HalfSpacePair<D, T>::raycast(as<HalfSpace>(shape), ray, out);
  if (!is_one_piece(shape)) return cast_generally(shape, ray, out);
  visit_convex(shape, [&](const auto& convex) { cast_at_convex(convex, ray, out); });
}

#define CHOQUE_RAYCAST(D, T)                                                 \
  template void CastQueries<D, T>::raycast(ShapeRef<D, T>, const Ray<D, T>&, \
                                           std::optional<RayHit<D, T>>&);
CHOQUE_FOR_EACH_SPACE(CHOQUE_RAYCAST)

}  // namespace choque::detail
