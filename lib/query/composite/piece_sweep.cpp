#include "query/composite/piece_sweep.hpp"

#include "math/instantiate.hpp"
#include "piece/features.hpp"
#include "query/composite/contact_set.hpp"
#include "query/convex/pair.hpp"

namespace choque::detail {
namespace {

/// Rounding may tilt a small piece's normal, but by no more than this many times a large one's.
/// Without a limit, a point that rests on a floor could be swept straight through it.
constexpr double most_tilt = 100;

template <int D, class T>
class Sweeper {
 public:
  /// `sunk` are the planes that the mover starts in, none of which it moves further into.
  Sweeper(const TwoShapes<D, T>& shapes, const Point<D>& motion,
          std::span<const SurfacePlane<D>> sunk)
      : shapes_(shapes), sweep_{motion, 1, shapes.rounding}, sunk_(sunk) {}

  std::optional<PieceImpact<D>> run() {
    assert(shapes_.finite());
    const auto search = [&](const Source<D, T>& pieces, const Core<D>& core, bool pieces_move,
                            const auto& found) {
      pieces.along(core, pieces_move ? -sweep_.motion : sweep_.motion, sweep_.limit, found);
    };
    shapes_.search_pairs(1.0, search, [&](const PiecePair<D>& pair) {
      test(pair);
      return sweep_.limit;
    });
    if (first_ && sunk_.empty()) first_->normal = surface_normal(*first_).value_or(first_->normal);
    return first_;
  }

 private:
  void test(const PiecePair<D>& pair) {
    const double slack = shapes_.slack(pair);
    if (leaves_one_sided(pair)) return;
    for (const SurfacePlane<D>& plane : sunk_) {
      if (push_along(plane.push.normal, pair.a, pair.b).depth <= plane.push.depth + slack) return;
    }
    const bool thin = shapes_.is_thin(pair, slack);
    PieceImpact<D> found;
    if (!(thin ? thin_impact(pair, slack, found.impact)
               : first_impact(pair.a, pair.b, sweep_, found.impact)))
      return;
    found.normal = found.impact.normal;
    found.part_a = pair.part_a;
    found.part_b = pair.part_b;
    if (first_ && std::tuple(first_->impact.t, first_->part_a, first_->part_b) <
                      std::tuple(found.impact.t, pair.part_a, pair.part_b))
      return;
    if ((shapes_.a.is_one_sided(pair.part_a) || shapes_.b.is_one_sided(pair.part_b)) &&
        !shapes_.face_each_other(
            {pair.part_a, pair.part_b, pair.a.moved(sweep_.motion * found.impact.t), pair.b}))
      return;
    if (thin && grazes_surface(found, slack)) return;
    if (!sunk_.empty()) {
      const std::optional<Point<D>> normal = surface_normal(found);
      if (!normal) return;
      found.normal = *normal;
    }
    first_ = found;
    sweep_.limit = found.impact.t;
  }

  /// A thin piece is thickened, so it cannot enter a seam. One that starts in the mouth of a seam
  /// would be pushed along it, and meets the open face there instead.
  bool thin_impact(const PiecePair<D>& pair, double slack, Impact<D>& out) const {
    Core<D> thick = pair.a;
    thick.radius += least_thickness * slack;
    if (first_impact(thick, pair.b, sweep_, out)) return true;
    if (!touch(thick, pair.b)) return false;
    const double gap = of_both(least_thickness * slack);
    const Push<D> face = Surfaces<D, T>::least_open_face(shapes_, pair, gap, &sweep_);
    out = {0, face.normal, std::nullopt};
    return face.depth <= gap;
  }

  [[nodiscard]] bool leaves_one_sided(const PiecePair<D>& pair) const {
    return (shapes_.b.is_one_sided(pair.part_b) && sweep_.leads_into(pair.b.face_normal(0))) ||
           (shapes_.a.is_one_sided(pair.part_a) && sweep_.leads_into(-pair.a.face_normal(0)));
  }

  [[nodiscard]] TwoShapes<D, T> arrived(const PieceImpact<D>& found) const {
    TwoShapes<D, T> shapes = shapes_;
    shapes.a.move(sweep_.motion * found.impact.t);
    return shapes;
  }

  /// Whether a plane of the real surface parts two pieces all the way. A thin one has such a plane
  /// with each neighbour at a seam too, but those are hidden.
  [[nodiscard]] bool grazes_surface(const PieceImpact<D>& found, double slack) const {
    const TwoShapes<D, T> shapes = arrived(found);
    const PiecePair<D> pair = shapes.pair(found.part_a, found.part_b);
    bool grazes = false;
    const auto try_axis = [&](const Point<D>& axis) {
      for (const double sign : {1.0, -1.0}) {
        const Push<D> push = push_along(unit_or(axis * sign), pair.a, pair.b);
        const double at_end =
            push.depth + glm::dot(sweep_.motion, push.normal) * (1 - found.impact.t);
        grazes = grazes || (axis != Point<D>(0) && greater(push.depth, at_end) <= slack &&
                            Surfaces<D, T>::expose(shapes, pair, {push, {}, {}}));
      }
    };
    try_axis(found.normal);
    try_axis(rejection(found.normal, unit_or(sweep_.motion)));
    for (const Core<D>* core : {&pair.a, &pair.b}) {
      for_each_face_normal(*core, try_axis);
      if constexpr (D == 3)
        for_each_edge(*core, [&](const Point<3>& edge) {
          try_axis(common_normal(edge, unit_or(sweep_.motion)));
        });
    }
    return grazes;
  }

  /// Empty if the motion does not lead into the real surface there.
  [[nodiscard]] std::optional<Point<D>> surface_normal(const PieceImpact<D>& found) const {
    const TwoShapes<D, T> shapes = arrived(found);
    const PiecePair<D> pair = shapes.pair(found.part_a, found.part_b);
    if (Surfaces<D, T>::expose(shapes, pair, {push_along(found.normal, pair.a, pair.b), {}, {}}))
      return found.normal;
    const double gap = of_both(least_thickness * shapes.slack(pair));
    const Push<D> face = Surfaces<D, T>::least_open_face(shapes, pair, gap);
    if (sunk_.empty() && face.depth > gap)
      return neighbours_normal(shapes, gap).value_or(found.normal);
    if (face.depth == infinity) return found.normal;
    if (sweep_.leads_into(face.normal)) return face.normal;
    // It may pass under a face only as deep as it started.
    const bool too_deep = !sunk_.empty() && face.depth > sunk_.front().push.depth + gap;
    return too_deep ? std::optional(found.normal) : std::nullopt;
  }

  /// An edge that lands exactly on another meets the pieces on both its sides at once.
  [[nodiscard]] std::optional<Point<D>> neighbours_normal(const TwoShapes<D, T>& shapes,
                                                          double gap) const {
    const ContactSet<D, T> contacts(shapes, gap, Sinking::None);
    for (const SurfacePlane<D>& plane : contacts.planes()) {
      if (sweep_.leads_into(plane.push.normal)) return plane.push.normal;
    }
    return std::nullopt;
  }

  const TwoShapes<D, T>& shapes_;
  Sweep<D> sweep_;
  std::span<const SurfacePlane<D>> sunk_;
  std::optional<PieceImpact<D>> first_;
};

}  // namespace

template <int D, class T>
  requires Space<D, T>
std::optional<PieceImpact<D>> PieceSweeps<D, T>::first(const TwoShapes<D, T>& shapes,
                                                       const Point<D>& motion) {
  const double length = sum_abs(motion);
  if (!(length > 0 && length < infinity)) return std::nullopt;
  const bool has_seams = shapes.a.size() > 1 || shapes.b.size() > 1;
  if (!has_seams) return from_clear(shapes, motion);
  const ContactSet<D, T> start(shapes, 0);
  SurfacePlanes<D> sunk;
  for (const SurfacePlane<D>& plane : start.planes()) {
    const PiecePair<D> pair = shapes.pair(plane.part_a, plane.part_b);
    const double slack = shapes.slack(pair);
    // Rounding tilts the normal of a small piece by more than it does that of a large one.
    const double size = lesser(pair.a.reach + pair.a.radius, pair.b.reach + pair.b.radius);
    const double closing = glm::dot(motion, plane.push.normal);
    const bool leads_in = closing > length * clamped(slack / size, shapes.rounding.of_size,
                                                     most_tilt * shapes.rounding.of_size);
    if (leads_in && plane.push.depth > slack && shapes.is_in_focus(plane.part_a, plane.part_b))
      return {{{0, plane.push.normal, closest(pair.a, pair.b).on_b},
               plane.push.normal,
               plane.part_a,
               plane.part_b}};
    // A flat mover on a seam gets sideways contacts, which are not planes that it rests on.
    const bool rests = closing <= slack && !shapes.is_thin(pair, slack);
    if (!leads_in && (plane.push.depth > slack || rests)) sunk.add(plane);
  }
  return Sweeper<D, T>(shapes, motion, sunk.span()).run();
}

template <int D, class T>
  requires Space<D, T>
std::optional<PieceImpact<D>> PieceSweeps<D, T>::from_clear(const TwoShapes<D, T>& shapes,
                                                            const Point<D>& motion) {
  return Sweeper<D, T>(shapes, motion, {}).run();
}

CHOQUE_INSTANTIATE(struct PieceSweeps);

}  // namespace choque::detail
