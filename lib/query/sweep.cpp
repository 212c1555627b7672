#include "choque/query/cast.hpp"
#include "math/instantiate.hpp"
#include "query/composite/fill.hpp"
#include "query/composite/piece_sweep.hpp"
#include "query/half_space/half_space.hpp"
#include "query/sweep/impact.hpp"

namespace choque::detail {
namespace {

template <int D, class T>
CHOQUE_NOINLINE void sweep_composite(ShapeRef<D, T> a, const Point<D>& motion, ShapeRef<D, T> b,
                                     std::optional<SweepHit<D, T>>& out) {
  const auto burial = burial_of(a, b);
  out = burial ? hit_of(*burial, motion) : sweep_pieces(TwoShapes<D, T>(a, b), motion);
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
void CastQueries<D, T>::sweep(ShapeRef<D, T> a, const Vec<D, T>& motion, ShapeRef<D, T> b,
                              std::optional<SweepHit<D, T>>& out) {
  if (has_half_space(a, b)) return HalfSpacePair<D, T>(a, b).sweep(Point<D>(motion), out);
  if (!is_one_piece(a) || !is_one_piece(b)) return sweep_composite(a, Point<D>(motion), b, out);
  const Point<D> origin = anchor_of(a);
  const Core<D> mover = core_of(a, origin);
  const Core<D> target = core_of(b, origin);
  const Sweep<D> sweep{Point<D>(motion), 1, Rounding::of<T>(origin)};
  if (Impact<D> impact; first_impact(mover, target, sweep, impact))
    out = {static_cast<T>(impact.t),
           Vec<D, T>(point_of_impact(mover, target, sweep, impact) + origin),
           Vec<D, T>(impact.normal)};
}

#define CHOQUE_SWEEP(D, T)                                                                 \
  template void CastQueries<D, T>::sweep(ShapeRef<D, T>, const Vec<D, T>&, ShapeRef<D, T>, \
                                         std::optional<SweepHit<D, T>>&);
CHOQUE_FOR_EACH_SPACE(CHOQUE_SWEEP)

}  // namespace choque::detail
