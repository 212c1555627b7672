#include <algorithm>

#include "choque/query/cast.hpp"
#include "math/instantiate.hpp"
#include "query/composite/fill.hpp"
#include "query/ray/mesh_ray.hpp"
#include "query/ray/on_surface.hpp"

namespace choque::detail {
namespace {

template <int D, class T>
void sort_by_time(std::vector<RayHit<D, T>>& hits) {
  std::ranges::sort(hits, {}, [](const RayHit<D, T>& hit) { return std::pair(hit.t, hit.part); });
}

/// Each place where the ray enters a part from outside all of them.
template <int D, class T>
void list_entries(const Compound<D, T>& compound, const Ray<D, T>& ray,
                  std::vector<RayHit<D, T>>& out) {
  const Point<D> origin = anchor_of(compound);
  const Source<D, T> pieces(ref(compound), origin);
  const HalfLine<D> line{Point<D>(ray.origin) - origin,
                         unit_or(Point<D>(ray.direction), Point<D>(0))};
  const double speed =
      line.direction == Point<D>(0) ? 1 : glm::dot(line.direction, Point<D>(ray.direction));
  pieces.along(point_core(line.origin), line.direction, ray.max_t * speed, [&](PieceId part) {
    if (const MaybeEntering<D> hit = cast_ray(line, pieces[part]))
      out.push_back({static_cast<T>(hit->t), {}, {}, pieces.part(part)});
    return ray.max_t * speed;
  });
  sort_by_time(out);

  double inside_until = -infinity;
  std::size_t count = 0;
  for (const RayHit<D, T> listed : out) {
    const Core<D> piece = pieces[listed.part];
    PieceHit<D> hit{cast_ray(line, piece).value_or(Entering<D>{listed.t, line.backwards()}),
                    listed.part};
    const Point<D> entry = line.origin + line.direction * hit.entering.t;
    const double slack = Rounding::of<T>(origin).slack(piece, point_core(entry));
    const bool from_outside = hit.entering.t > inside_until + slack;
    const double beyond = 4 * (piece.reach + piece.radius);
    const MaybeEntering<D> back =
        cast_ray<D>({entry + line.direction * beyond, -line.direction}, piece);
    inside_until = greater(inside_until, hit.entering.t + (back ? beyond - back->t : 0));
    if (!from_outside) continue;
    hit = on_surface(pieces, line, hit);
    std::optional<RayHit<D, T>> found;
    report(ray, {hit.entering.t / speed, hit.entering.normal}, hit.part, found);
    if (found) out[count++] = *found;
  }
  out.resize(count);
}

template <AnyShape S, class T>
  requires(!std::same_as<S, Compound<3, T>>)
void list_entries(const S& surface, const Ray<3, T>& ray, std::vector<RayHit<3, T>>& out) {
  const Source<3, T> pieces(ref(surface), Point<3>(0));
  all_triangles(ref(surface), ray, [&](const PieceHit<3>& hit) {
    std::optional<RayHit<3, T>> found;
    report(ray, hit.entering, hit.part, found);
    const bool leaves_fill =
        found && has_fill(ref(surface)) &&
        glm::dot(Fill<T>::outwards(ref(surface), found->part), Point<3>(ray.direction)) > 0;
    if (found && !leaves_fill) out.push_back(*found);
  });
  if (has_fill(ref(surface))) {
    if (const auto first = raycast(surface, ray); first && first->t == 0) out.push_back(*first);
  }
  sort_by_time(out);
  const auto same_place = [&](const RayHit<3, T>& a, const RayHit<3, T>& b) {
    const double rounding =
        product_error<T> * b.t * max_abs(ray.direction) +
        Rounding::weld<T>(pieces.triangle(pieces.id_of(b.part)).reach, max_abs(b.point));
    // Along a slanting ray, that much across the surface is a longer way.
    return max_abs(a.point - b.point) *
               greater<double>(
                   std::abs(glm::dot(unit_or(Point<3>(ray.direction)), Point<3>(b.normal))),
                   well_conditioned) <=
           rounding;
  };
  out.resize(out.size() - std::ranges::unique(out, same_place).size());
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
void CastQueries<D, T>::raycast_all(ShapeRef<D, T> shape, const Ray<D, T>& ray,
                                    std::vector<RayHit<D, T>>& out) {
  out.clear();
  if (is_one_piece(shape) || shape.kind == ShapeKind::HalfSpace) {
    std::optional<RayHit<D, T>> only;
    raycast(shape, ray, only);
    if (only) out.push_back(*only);
  } else if (is_finite(ray.origin) && is_finite(ray.direction)) {
    visit_composite(shape, [&](const auto& composite) { list_entries(composite, ray, out); });
  }
}

#define CHOQUE_RAYCAST_ALL(D, T)                                                 \
  template void CastQueries<D, T>::raycast_all(ShapeRef<D, T>, const Ray<D, T>&, \
                                               std::vector<RayHit<D, T>>&);
CHOQUE_FOR_EACH_SPACE(CHOQUE_RAYCAST_ALL)

}  // namespace choque::detail
