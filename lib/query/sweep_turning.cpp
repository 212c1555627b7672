#include <tuple>

#include "choque/query/cast.hpp"
#include "choque/shapes/properties.hpp"
#include "math/instantiate.hpp"
#include "query/composite/surface_contacts.hpp"
#include "query/half_space/half_space.hpp"
#include "query/sweep/turning.hpp"

namespace choque::detail {
namespace {

/// How far from `origin` a shape reaches. A half-space leaves that to the other shape.
template <int D, class T>
double reach_from(ShapeRef<D, T> shape, const Point<D>& origin) {
  const Core<D> whole = Pieces<D, T>(shape, origin).enclosure();
  return shape.kind == ShapeKind::HalfSpace
             ? 0
             : glm::length(whole.position) + whole.reach + whole.radius;
}

/// Takes each piece of the mover past the pieces of the target that are near its path.
template <int D, class T>
class TurningSweep {
 public:
  TurningSweep(ShapeRef<D, T> a, const Pose<D, T>& from, const Turn<D>& turn, ShapeRef<D, T> b)
      : turn_(turn),
        origin_(from.position),
        axes_(from.rotation.matrix()),
        rounding_(Rounding::of<T>(origin_)),
        mover_(
            a, Point<D>(0),
            a.kind == ShapeKind::HalfSpace ? reach_from(b, origin_) + glm::length(turn.travel) : 0),
        target_(b, origin_,
                b.kind == ShapeKind::HalfSpace
                    ? reach_from(a, Point<D>(0)) + glm::length(turn.travel)
                    : 0) {}

  /// A mover that starts sunk in a floor may go on over the floor's other pieces at that depth.
  void allow_for(const TwoShapes<D, T>& start) {
    const SurfaceContacts<D, T> contacts(start, 0);
    for (const SurfacePlane<D>& plane : contacts.planes()) sunk_.add(plane);
  }

  void run(std::optional<SweepHit<D, T>>& out) {
    mover_.for_each([&](std::uint32_t part_a) {
      Core<D> a = mover_[part_a];
      a.place(axes_, Point<D>(0));
      // A ball that follows the chord of the piece's arc, widened by how far the arc strays from
      // it.
      const double stray = glm::length(turn_.swing(a.position)) * turn_.angle * turn_.angle / 8;
      const Point<D> chord = turn_.rotation_at(1) * a.position + turn_.travel - a.position;
      const double radius = a.reach + a.radius + stray;
      target_.along(point_core(a.position, radius + rounding_.slack(a, a)), chord, limit_,
                    [&](std::uint32_t part_b) {
                      test({part_a, part_b, a, target_[part_b]}, out);
                      return limit_;
                    });
    });
  }

 private:
  [[nodiscard]] double depth_allowed(const PiecePair<D>& pair) const {
    double depth = 0;
    for (const auto& [push, part_a, part_b] : sunk_.span()) {
      const double level = target_[part_b].project(push.normal).min;
      if (pair.b.project(push.normal).min >= level - rounding_.slack(pair.a, pair.b))
        depth = greater(depth, push.depth);
    }
    return depth;
  }

  void test(const PiecePair<D>& pair, std::optional<SweepHit<D, T>>& out) {
    const auto found =
        first_turning_impact(pair.a, pair.b, turn_, rounding_, depth_allowed(pair), limit_);
    if (!found) return;
    const auto& [t, normal, point, found_at] = *found;
    // A one-sided triangle is not hit from behind.
    if (target_.one_sided() && glm::dot(normal, pair.b.face_normal(0)) > resting_sine) return;
    if (mover_.one_sided() &&
        glm::dot(normal, turn_.rotation_at(t) * pair.a.face_normal(0)) < -resting_sine)
      return;
    limit_ = found_at;
    const SweepHit<D, T> hit{static_cast<T>(t), Vec<D, T>(origin_ + point), Vec<D, T>(normal),
                             mover_.part(pair.part_a), target_.part(pair.part_b)};
    if (!out ||
        std::tie(hit.t, hit.part_a, hit.part_b) < std::tie(out->t, out->part_a, out->part_b))
      out = hit;
  }

  const Turn<D>& turn_;
  Point<D> origin_;
  Basis<D> axes_;
  Rounding rounding_;
  Pieces<D, T> mover_;
  Pieces<D, T> target_;
  SurfacePlanes<D> sunk_;
  double limit_ = 1;
};

}  // namespace

template <int D, class T>
  requires Space<D, T>
void CastQueries<D, T>::sweep_turning(ShapeRef<D, T> a, const Pose<D, T>& from,
                                      const Pose<D, T>& to, ShapeRef<D, T> b,
                                      std::optional<SweepHit<D, T>>& out) {
  const Turn<D> turn =
      Turn<D>::between(Basis<D>(from.rotation.matrix()), Basis<D>(to.rotation.matrix()),
                       Point<D>(to.position) - Point<D>(from.position));
  if (!(turn.angle + sum_abs(turn.travel) < 1e60)) return;
  const Shape<D, T> start = Properties<D, T>::transformed(a, from);
  if (from.rotation == to.rotation ||
      (a.kind == ShapeKind::HalfSpace && b.kind == ShapeKind::HalfSpace))
    return sweep(ref(start), Vec<D, T>(turn.travel), b, out);
  TurningSweep<D, T> search(a, from, turn, b);
  if (!is_one_piece(b) && !has_half_space(a, b)) search.allow_for({ref(start), b});
  search.run(out);
}

#define CHOQUE_SWEEP_TURNING(D, T)                                                  \
  template void CastQueries<D, T>::sweep_turning(ShapeRef<D, T>, const Pose<D, T>&, \
                                                 const Pose<D, T>&, ShapeRef<D, T>, \
                                                 std::optional<SweepHit<D, T>>&);
CHOQUE_FOR_EACH_SPACE(CHOQUE_SWEEP_TURNING)

}  // namespace choque::detail
