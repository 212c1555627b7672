#include "choque/query/distance.hpp"

#include "choque/query/contact.hpp"
#include "math/instantiate.hpp"
#include "query/composite/fill.hpp"
#include "query/composite/point_depth.hpp"
#include "query/composite/separation.hpp"
#include "query/convex/shape_pairs.hpp"
#include "query/half_space/half_space.hpp"

namespace choque::detail {
namespace {

template <int D, class T>
Separation<D, T> between(ShapeRef<D, T> a, ShapeRef<D, T> b) {
  if (has_half_space(a, b)) {
    const HalfSpacePair<D, T> pair(a, b);
    if (std::isnan(pair.depth())) return undefined<D, T>();
    return separation_of<D, T>(pair.closest(), pair.origin(), pair.contact().part_a,
                               pair.contact().part_b);
  }
  if (!is_one_piece(a) || !is_one_piece(b)) {
    const auto burial = burial_of(a, b);
    if (!burial) return between_pieces(TwoShapes<D, T>(a, b));
    return {0, burial->point, burial->point, burial->contact.part_a, burial->contact.part_b};
  }
  const Point<D> origin = anchor_of(a);
  const Core<D> first = core_of(a, origin);
  const Core<D> second = core_of(b, origin);
  if (!are_finite(first, second)) return undefined<D, T>();
  const auto verdict =
      with_kernel_pair(a, b, []<class A, class B>(const A& x, const B& y) -> std::optional<bool> {
        if constexpr (HasKernel<A, B>) return kernel_overlap(x, y);
        return std::nullopt;
      });
  return separation_of<D, T>(closest(first, second, verdict), origin);
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
void DistanceQueries<D, T>::distance(ShapeRef<D, T> a, ShapeRef<D, T> b, Separation<D, T>& out) {
  out = between(a, b);
}

template <int D, class T>
  requires Space<D, T>
void DistanceQueries<D, T>::closest_point(ShapeRef<D, T> shape, const Vec<D, T>& point,
                                          Vec<D, T>& out) {
  const Separation<D, T> found = between(shape, ref(Sphere<D, T>{point, 0}));
  out = found.distance == 0 ? point : found.point_a;
  if (shape.kind == ShapeKind::Aabb && found.distance > 0) out = clamped(point, as<Aabb>(shape));
}

template <int D, class T>
  requires Space<D, T>
bool DistanceQueries<D, T>::contains(ShapeRef<D, T> shape, const Vec<D, T>& point) {
  if (shape.kind == ShapeKind::Aabb) return choque::contains(as<Aabb>(shape), point);
  if (shape.kind == ShapeKind::Box) {
    return simd::overlap(std::bit_cast<simd::PointLanes<D, T>>(point), lanes_of(as<Box>(shape))) !=
           0;
  }
  if constexpr (D == 3) {
    if (shape.kind == ShapeKind::Mesh && Fill<T>::holds(shape, point)) return true;
  }
  // [contains-by-overlap]
  return ContactQueries<D, T>::overlaps(shape, ref(Sphere<D, T>{point, 0}));
  // [contains-by-overlap]
}

template <int D, class T>
  requires Space<D, T>
T DistanceQueries<D, T>::signed_distance(ShapeRef<D, T> shape, const Vec<D, T>& point) {
  const Sphere<D, T> spot{point, 0};
  if (shape.kind == ShapeKind::HalfSpace)
    return static_cast<T>(0 - HalfSpacePair<D, T>(shape, ref(spot)).depth());
  if (is_surface(shape.kind)) {
    const T apart = between_pieces(TwoShapes<D, T>(shape, ref(spot))).distance;
    return apart > 0 && contains(shape, point) ? -apart : apart;
  }
  const T outside = between(shape, ref(spot)).distance;
  if (outside != 0) return outside;
  if (!is_one_piece(shape))
    return static_cast<T>(0 - depth_of_point(TwoShapes<D, T>(shape, ref(spot))));
  const Point<D> origin = anchor_of(shape);
  return static_cast<T>(
      lesser(-signed_push(core_of(shape, origin), core_of(ref(spot), origin)).depth, 0.0));
}

CHOQUE_INSTANTIATE(struct DistanceQueries);

}  // namespace choque::detail
