#include "choque/query/cast.hpp"
#include "math/instantiate.hpp"
#include "query/composite/piece_sweep.hpp"
#include "query/half_space/half_space.hpp"
#include "query/sweep/impact.hpp"

namespace choque::detail {
namespace {

template <int D, class T>
SweepHit<D, T> hit_of(const Impact<D>& impact, const Point<D>& point, std::uint32_t part_a = 0,
                      std::uint32_t part_b = 0) {
  return {static_cast<T>(impact.t), Vec<D, T>(point), Vec<D, T>(impact.normal), part_a, part_b};
}

template <int D, class T>
CHOQUE_NOINLINE void sweep_pieces(const TwoShapes<D, T>& shapes, const Point<D>& path,
                                  std::optional<SweepHit<D, T>>& out) {
  if (!shapes.finite()) return;
  const std::optional<PieceImpact<D>> first = PieceSweeps<D, T>::first(shapes, path);
  if (!first) return;
  const Point<D> point = point_of_impact(shapes.a[first->part_a], shapes.b[first->part_b],
                                         Sweep<D>{path, 1, shapes.rounding}, first->impact);
  out = hit_of<D, T>({first->impact.t, first->normal, {}}, point + shapes.origin,
                     shapes.a.part(first->part_a), shapes.b.part(first->part_b));
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
void CastQueries<D, T>::sweep(ShapeRef<D, T> a, const Vec<D, T>& motion, ShapeRef<D, T> b,
                              std::optional<SweepHit<D, T>>& out) {
  if (has_half_space(a, b)) return HalfSpacePair<D, T>(a, b).sweep(Point<D>(motion), out);
  if (!is_one_piece(a) || !is_one_piece(b)) return sweep_pieces({a, b}, Point<D>(motion), out);
  const Point<D> origin = anchor_of(a);
  const Core<D> mover = core_of(a, origin);
  const Core<D> target = core_of(b, origin);
  const Sweep<D> sweep{Point<D>(motion), 1, Rounding::of<T>(origin)};
  if (Impact<D> impact; first_impact(mover, target, sweep, impact))
    out = hit_of<D, T>(impact, point_of_impact(mover, target, sweep, impact) + origin);
}

#define CHOQUE_SWEEP(D, T)                                                                 \
  template void CastQueries<D, T>::sweep(ShapeRef<D, T>, const Vec<D, T>&, ShapeRef<D, T>, \
                                         std::optional<SweepHit<D, T>>&);
CHOQUE_FOR_EACH_SPACE(CHOQUE_SWEEP)

}  // namespace choque::detail
