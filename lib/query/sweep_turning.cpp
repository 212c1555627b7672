#include <tuple>

#include "choque/query/cast.hpp"
#include "choque/shapes/properties.hpp"
#include "math/instantiate.hpp"
#include "piece/features.hpp"
#include "query/composite/contact_set.hpp"
#include "query/composite/fill.hpp"
#include "query/half_space/half_space.hpp"
#include "query/surface/surface.hpp"
#include "query/sweep/turning.hpp"

namespace choque::detail {
namespace {

/// How far from `origin` a shape reaches. A half-space leaves that to the other shape.
template <int D, class T>
double reach_from(ShapeRef<D, T> shape, const Point<D>& origin) {
  const Core<D> whole = Source<D, T>(shape, origin).enclosure();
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
    const ContactSet<D, T> contacts(start, 0);
    for (const SurfacePlane<D>& plane : contacts.planes()) {
      // A thin mover on a seam gets sideways contacts, which are not planes that it rests on.
      if (is_open(start, plane)) sunk_.add(plane);
    }
  }

  void run(std::optional<SweepHit<D, T>>& out) {
    mover_.for_each([&](PieceId part_a) { search(part_a, mover_piece(part_a), {0, 1}, out); });
  }

 private:
  /// So many halvings bring the stray of any turn below the mover's reach times `well_conditioned`.
  static constexpr double shortest_span = 0x1p-12;

  static bool is_open(const TwoShapes<D, T>& start, const SurfacePlane<D>& plane) {
    const PiecePair<D> pair = start.pair(plane.part_a, plane.part_b);
    return !start.is_thin(pair, start.slack(pair)) || plane.push.depth > start.slack(pair) ||
           Surfaces<D, T>::expose(start, pair, {plane.push, {}, {}});
  }

  /// A box along the piece, grown by `stray` across the axis. A turn moves nothing along its axis.
  [[nodiscard]] Core<D> box_around(const Core<D>& piece, double stray, double graze) const {
    Point<D> longest(0);
    for (int axis = 0; axis < D; ++axis) {
      const Point<D> span =
          turn_.swing(piece.support(unit_axis<D>(axis)) - piece.support(unit_axis<D>(axis, -1)));
      if (length_squared(span) > length_squared(longest)) longest = span;
    }
    BoxForm<D> box{Basis<D>(1), Point<D>(0)};
    if constexpr (D == 3) {
      box.axes[2] = turn_.axis;
      longest = rejection(longest, turn_.axis);
    }
    box.axes[0] = unit_or(longest, unit_or(perpendicular(box.axes[D - 1])));
    box.axes[1] = turn_.swing(box.axes[0]);
    Point<D> centre(0);
    for (int axis = 0; axis < D; ++axis) {
      const auto [least, most] = piece.project(box.axes[axis]);
      centre += box.axes[axis] * ((least + most) / 2);
      box.half[axis] = (most - least) / 2 + graze + (axis < 2 ? stray : 0);
    }
    return {centre, 0, glm::length(box.half), box};
  }

  /// Finds the pieces near the path over a span of time. The mover is taken as it is turned
  /// halfway, along the chord of its arc, and is grown by how far it strays from that. Where a
  /// shorter span would keep it clear of small pieces, as it does a long beam above a field, the
  /// span is halved.
  void search(PieceId part_a, const Core<D>& a, Interval<double> span,
              std::optional<SweepHit<D, T>>& out) {
    if (span.min >= limit_) return;
    const double length = span.max - span.min;
    const double halfway = span.min + length / 2;
    const double angle = turn_.angle * length;
    const double bow = glm::length(turn_.swing(a.position)) * angle * angle / 8;
    const double stray = bow + a.reach * lesser(angle / 2, 2.0);
    Core<D> turned = turn_.place_at(a, halfway);
    turned.position = turn_.place_at(a, span.min).position;
    const Point<D> chord = turn_.place_at(a, span.max).position - turned.position;
    const double graze = turning_graze(a, a.moved(chord), turn_, rounding_);
    const auto along = [&](double growth, PieceNarrower visit) {
      target_.along(box_around(turned, growth, graze), chord,
                    lesser((limit_ - span.min) / length, 1.0), visit);
    };
    const auto reach_of_first = [&](double growth) {
      std::optional<double> reach;
      along(growth, [&](PieceId part_b) {
        reach = target_[part_b].reach;
        return -1.0;
      });
      return reach;
    };
    const double piece_reach =
        target_.size() > 1 ? reach_of_first(stray).value_or(infinity) : infinity;
    if (length > shortest_span && piece_reach < stray && !reach_of_first(piece_reach)) {
      search(part_a, a, {span.min, halfway}, out);
      return search(part_a, a, {halfway, span.max}, out);
    }
    along(stray, [&](PieceId part_b) {
      test({part_a, part_b, a, target_[part_b]}, out);
      return lesser((limit_ - span.min) / length, 1.0);
    });
  }

  /// The deepest of the planes that the mover starts in and that the target's piece lies behind.
  [[nodiscard]] std::optional<Push<D>> plane_over(const PiecePair<D>& pair) const {
    for (const auto& [push, part_a, part_b] : sunk_.span()) {
      const double level = target_[part_b].project(push.normal).min;
      if (pair.b.project(push.normal).min >= level - rounding_.slack(pair.a, pair.b))
        return push_along(push.normal, mover_piece(part_a), target_[part_b]);
    }
    return std::nullopt;
  }

  [[nodiscard]] Core<D> mover_piece(PieceId part_a) const {
    Core<D> a = mover_[part_a];
    a.place(axes_, Point<D>(0));
    return a;
  }

  /// A thin piece could pass along a seam, and only graze the pieces on both sides. So it is
  /// thickened. That counts as an impact if it meets a plane of the real surface head on.
  [[nodiscard]] std::optional<TurningImpact<D>> impact_at_seam(const PiecePair<D>& pair) const {
    const double graze = turning_graze(pair.a, pair.b, turn_, rounding_);
    if (!fits_in_seam(mover_, target_, pair, graze)) return std::nullopt;
    Core<D> thick = pair.a;
    thick.radius += graze;
    std::optional<Push<D>> sunk = plane_over(pair);
    if (sunk) sunk->depth += graze;
    std::optional<TurningImpact<D>> found =
        first_turning_impact(thick, pair.b, turn_, rounding_, sunk, limit_);
    if (!found) return found;

    // It only brushes past if an open face stays between the two for the rest of the turn.
    const Core<D> arrived = turn_.place_at(pair.a, found->found_at);
    const PieceSurface<D, T> surface(target_, pair.part_b, pair.b);
    for (std::uint32_t face = 0; is_flat_sided(pair.b) && face < pair.b.face_count(); ++face) {
      const Plane<D> plane = face_plane(pair.b, face);
      if (plane.normal == Point<D>(0) || push_along(-plane.normal, arrived, pair.b).depth > graze ||
          !surface.is_open_near(face, arrived, of_both(graze)))
        continue;
      const Core<D> block =
          block_under(plane, arrived.position, pair.a.reach + pair.b.reach).erased();
      const Point<D> to_pivot = -turn_.travel * found->found_at;
      if (!first_turning_impact<D>(arrived.moved(to_pivot), block.moved(to_pivot),
                                   turn_.rest_after(found->found_at), rounding_, std::nullopt, 1))
        return std::nullopt;
      found->normal = -plane.normal;
    }
    return found;
  }

  void test(const PiecePair<D>& pair, std::optional<SweepHit<D, T>>& out) {
    auto found = first_turning_impact(pair.a, pair.b, turn_, rounding_, plane_over(pair), limit_);
    if (!found) found = impact_at_seam(pair);
    if (!found) return;
    const auto& [t, normal, point, found_at] = *found;
    // A one-sided triangle is not hit from behind.
    if (target_.is_one_sided(pair.part_b) && glm::dot(normal, pair.b.face_normal(0)) > resting_sine)
      return;
    if (mover_.is_one_sided(pair.part_a) &&
        glm::dot(normal, turn_.rotation_at(t) * pair.a.face_normal(0)) < -resting_sine)
      return;
    limit_ = lesser(limit_, found_at);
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
  Source<D, T> mover_;
  Source<D, T> target_;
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
  if (!(turn.angle + sum_abs(turn.travel) < greatest_safe_length)) return;
  const Shape<D, T> start = Properties<D, T>::transformed(a, from);
  if (from.rotation == to.rotation || is_buried(ref(start), b) ||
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
