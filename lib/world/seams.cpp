#include "world/seams.hpp"

#include "math/instantiate.hpp"
#include "query/composite/piece_pairs.hpp"
#include "query/manifold/contact_points.hpp"
#include "shapes/features.hpp"

namespace choque::detail {

/// One piece of the ground and one of the mover. Normals point out of the ground.
template <int D, class T>
  requires Space<D, T>
class Seams<D, T>::Contact {
 public:
  Contact(const Seams& seams, std::uint32_t ground_part, std::uint32_t mover_part)
      : origin(anchor_of(ref(seams.mover_.placed))),
        ground(part_of(seams.ground_, ground_part)),
        mover(part_of(seams.mover_, mover_part)),
        slack(Rounding::of<T>(origin).slack(ground, mover)),
        seams_(seams) {}

  [[nodiscard]] bool is_hidden_at(const Point<D>& point, const Point<D>& normal) const {
    bool hidden = false;
    neighbours_at(point, [&](const Core<D>& neighbour, double tolerance) {
      hidden = hidden || rises(neighbour, point, normal, 4 * tolerance);
    });
    return hidden;
  }

  /// Only a point at the top of the ground says anything of the normal.
  [[nodiscard]] bool is_at_top(const Point<D>& point, const Point<D>& normal) const {
    bool held = false;
    bool below = false;
    pieces_at(seams_.ground_, point, [&](const Core<D>& piece, double /*tolerance*/) {
      held = true;
      below = below || rises(piece, point, normal, slack);
    });
    return held && !below;
  }

  /// Skip a plane that has the mover's centre behind it: that is the far side of the ground, and
  /// not a seam.
  [[nodiscard]] std::optional<Push<D>> open_push(const Point<D>& point,
                                                 const Point<D>& hidden) const {
    std::optional<Push<D>> least;
    const auto offer = [&](const Point<D>& normal) {
      const Push<D> push = push_along(normal, ground, mover);
      const Interval<double> extent = mover.project(normal);
      if (normal == Point<D>(0) || same_normal(normal, hidden) ||
          push.depth > (extent.max - extent.min) / 2 + slack ||
          (least && push.depth >= least->depth))
        return;
      const double rise = ground.project(normal).max - glm::dot(point, normal);
      if (!is_covered(point + normal * rise, normal)) least = push;
    };
    for_each_face_normal(ground, offer);
    if (least) return least;
    // A round piece has no faces.
    neighbours_at(point, [&](const Core<D>& neighbour, double /*tolerance*/) {
      const Push<D> own = signed_push(neighbour, mover);
      if (push_along(own.normal, ground, mover).depth <= own.depth + slack) offer(own.normal);
    });
    return least;
  }

  Point<D> origin;
  Core<D> ground;
  Core<D> mover;
  double slack;

 private:
  [[nodiscard]] Core<D> part_of(const Body<D, T>& body, std::uint32_t part) const {
    const Pieces<D, T> pieces(ref(body.placed), origin);
    return pieces[pieces.piece(part)];
  }

  /// Whether another body lies on a face, at a point of it.
  [[nodiscard]] bool is_covered(const Point<D>& point, const Point<D>& normal) const {
    bool covered = false;
    neighbours_at(point, [&](const Core<D>& neighbour, double tolerance) {
      PairContact<D> unused;
      covered = covered ||
                contact(neighbour, point_core(point + normal * (8 * tolerance)), tolerance, unused);
    });
    return covered;
  }

  static bool rises(const Core<D>& piece, const Point<D>& point, const Point<D>& normal,
                    double tolerance) {
    return piece.project(normal).max > glm::dot(point, normal) + tolerance;
  }

  /// Visits the pieces of a body that hold a point, each with the rounding there.
  void pieces_at(const Body<D, T>& body, const Point<D>& point,
                 Callback<bool, const Core<D>&, double> visit) const {
    const Core<D> spot = point_core(point);
    const Pieces<D, T> pieces(ref(body.placed), origin, glm::length(point) + mover.scale());
    pieces.near(spot, 2 * slack, [&](std::uint32_t index) {
      const Core<D> piece = pieces[index];
      const double tolerance = slack + Rounding::of<T>(origin).slack(piece, spot);
      if (PairContact<D> unused; contact(piece, spot, tolerance, unused)) visit(piece, tolerance);
    });
  }

  /// The same for every other static body.
  void neighbours_at(const Point<D>& point, Callback<bool, const Core<D>&, double> visit) const {
    const Scene<D, T>& scene = seams_.scene_;
    const Aabb<D, T> box =
        safe_bounds<T>(grown(Aabb<D, double>{point + origin, point + origin}, 2 * slack));
    scene.near(scene.statics, box, scene.layers_met_by(seams_.mover_), [&](const Body<D, T>& body) {
      if (&body != &seams_.ground_) pieces_at(body, point, visit);
    });
    scene.half_spaces_near(box, scene.layers_met_by(seams_.mover_), [&](const Body<D, T>& body) {
      if (body.is(BodyKind::Static)) pieces_at(body, point, visit);
    });
  }

  const Seams& seams_;
};

template <int D, class T>
  requires Space<D, T>
Seams<D, T>::Seams(const Scene<D, T>& scene, const Body<D, T>& a, const Body<D, T>& b)
    : scene_(scene),
      ground_is_a_(a.is(BodyKind::Static)),
      ground_(ground_is_a_ ? a : b),
      mover_(ground_is_a_ ? b : a) {}

template <int D, class T>
  requires Space<D, T>
bool Seams<D, T>::possible() const {
  if (!ground_.is(BodyKind::Static) || !mover_.is(BodyKind::Dynamic) ||
      scene_.statics.size() + scene_.half_spaces.size() < 2)
    return false;
  // A half-space has no edges to hide, and meets all the ground at once.
  if (!ground_.is_in_tree() || !mover_.is_in_tree()) return false;
  const Aabb<D, T> shared{max_each(ground_.box.min, mover_.box.min),
                          min_each(ground_.box.max, mover_.box.max)};
  bool found = false;
  scene_.statics.overlapping(shared, scene_.layers_met_by(mover_), [&](std::uint32_t index) {
    found = index != ground_.id.index && overlaps(shared, scene_.bodies[index].box);
    return !found;
  });
  scene_.half_spaces_near(shared, scene_.layers_met_by(mover_), [&](const Body<D, T>& body) {
    found = found || body.is(BodyKind::Static);
  });
  return found;
}

template <int D, class T>
  requires Space<D, T>
bool Seams<D, T>::mend(Manifold<D, T>& manifold, double margin) const {
  const Contact pair(*this, ground_is_a_ ? manifold.part_a : manifold.part_b,
                     ground_is_a_ ? manifold.part_b : manifold.part_a);
  const Point<D> normal = unit_or(Point<D>(manifold.normal)) * (ground_is_a_ ? 1.0 : -1.0);
  std::optional<Point<D>> hidden;
  for (const ContactPoint<D, T>& point : manifold.points) {
    const Point<D> on_ground =
        Point<D>(point.position) - pair.origin + normal * (double{point.depth} / 2);
    if (!pair.is_at_top(on_ground, normal)) continue;
    if (!pair.is_hidden_at(on_ground, normal)) return true;
    hidden = on_ground;
  }
  const std::optional<Push<D>> open = hidden ? pair.open_push(*hidden, normal) : std::nullopt;
  if (!open || open->depth < manifold.depth - 2 * pair.slack) return true;
  if (manifold.depth < 0) return false;

  PairContact<D> mended{{open->normal, greater(open->depth, 0.0)}, {}, {}};
  if (!ground_is_a_) mended = mended.reversed();
  ManifoldPoints<D> points;
  contact_points(ground_is_a_ ? pair.ground : pair.mover, ground_is_a_ ? pair.mover : pair.ground,
                 mended, margin, pair.slack, points);
  manifold.normal = Vec<D, T>(mended.push.normal);
  manifold.depth = static_cast<T>(mended.push.depth);
  manifold.points = {};
  for (const ManifoldPoint<D>& point : points.span())
    manifold.points.push_back(
        {Vec<D, T>(point.position + pair.origin), static_cast<T>(point.depth), point.id});
  return true;
}

CHOQUE_INSTANTIATE(class Seams);

}  // namespace choque::detail
