#include "math/instantiate.hpp"
#include "piece/features.hpp"
#include "query/convex/pair.hpp"
#include "query/ray/round.hpp"
#include "query/ray/triangle.hpp"

namespace choque::detail {

template <int D>
Point<D> rim_normal(const HalfLine<D>& ray, double t, const Core<D>& core) {
  const Point<D> back = ray.backwards();
  if (t == 0) return back;
  const Core<D> seen_from_hit = core.moved(-core.position - ray.origin - ray.direction * t);
  Point<D> best = back;
  double least = infinity;
  const auto consider = [&](const Point<D>& normal) {
    const double protrusion = seen_from_hit.support_height(normal);
    if (protrusion >= least - noise(seen_from_hit, point_core(ray.origin))) return;
    least = protrusion;
    best = normal;
  };
  for_each_edge(core, [&](const Point<D>& edge) {
    if (edge == Point<D>(0)) return;
    const Point<D> across = rejection(rejection(back, edge), edge);
    if (max_abs(across) > product_error<double>) consider(unit_or(across));
  });
  consider(back);
  for_each_face_normal(core, [&](const Point<D>& normal) {
    if (glm::dot(normal, back) >= 0) consider(normal);
  });
  return best;
}

template <int D>
MaybeEntering<D> cast_at_sides(const HalfLine<D>& ray, const TriangleCore<D>& triangle,
                               double margin) {
  if (touch(triangle.erased(), point_core(ray.origin + triangle.position)))
    return Entering<D>{0, ray.backwards()};
  const auto& corners = triangle.form.corners;
  MaybeEntering<D> first;
  for (std::size_t i = 0; i < 3; ++i)
    first = earlier(first, cast_at_capsule<D>({ray.origin - corners[i], ray.direction},
                                              corners[(i + 1) % 3] - corners[i], 0, margin));
  if (first) first->normal = rim_normal(ray, first->t, triangle.erased());
  return first;
}

#define CHOQUE_RIMS(D)                                                      \
  template Point<D> rim_normal(const HalfLine<D>&, double, const Core<D>&); \
  template MaybeEntering<D> cast_at_sides(const HalfLine<D>&, const TriangleCore<D>&, double);
CHOQUE_FOR_EACH_DIMENSION(CHOQUE_RIMS)

}  // namespace choque::detail
