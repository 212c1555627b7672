#include "query/composite/merge.hpp"

#include "math/few.hpp"
#include "math/instantiate.hpp"
#include "query/composite/fill.hpp"
#include "query/convex/point_within.hpp"
#include "query/half_space/half_space.hpp"

namespace choque::detail {
namespace {

/// Each normal costs a pass over the contacts. Normals past this many get a
/// manifold for each piece.
constexpr std::size_t max_groups = 32;

template <int D, class T>
class Merger {
 public:
  explicit Merger(const ContactSet<D, T>& contacts)
      : shapes_(contacts.shapes()), margin_(contacts.margin()), contacts_(contacts) {}

  void run(typename Merge<D, T>::Visitor visit) {
    const auto report = [&](const SurfacePlane<D>& plane, const ManifoldPoints<D>& points) {
      Manifold<D, T> made;
      write(plane, points, shapes_, made);
      visit(made);
    };
    contacts_.for_each([&](const SurfaceContact<D>& contact) {
      const SurfacePlane<D> plane{contact.push, contact.pair.part_a, contact.pair.part_b};
      if (!starts_manifold(contact) || join_group(plane)) return;
      ManifoldPoints<D> points;
      const double depth = contacts_.measure(contact, points);
      report({{plane.push.normal, depth}, plane.part_a, plane.part_b}, points);
    });
    if (count_ == 0 && !contacts_.empty()) {
      // A gap to an internal edge is left to the neighbouring body.
      const SurfacePlane<D> deepest = contacts_.deepest(nullptr);
      if (deepest.push.depth >= -shapes_.slack(shapes_.pair(deepest.part_a, deepest.part_b)))
        join_group(deepest);
    }
    const double most = contacts_.greatest_depth();
    for (SurfacePlane<D> group : std::span(groups_.data(), count_)) {
      group.push.depth = lesser(group.push.depth, most);
      const double slack = shapes_.slack(shapes_.pair(group.part_a, group.part_b));
      ManifoldPoints<D> points;
      if (!add_corners(group, slack, points)) {
        Patch<D> all(group.push.normal, slack);
        const double alone = add_pieces(group, slack, all);
        // A round cap's points may all be a little shallower than its piece.
        if (all.lacks(group.push.depth, false))
          group.push.depth = greater(all.greatest_depth(), lesser(alone, group.push.depth));
        all.clamp_depths(-infinity, group.push.depth);
        points = all.merged(shapes_.centres());
      }
      report(group, points);
    }
  }

 private:
  /// A contact on an internal edge that only a radius or the margin reaches starts none, since the
  /// piece across that edge is nearer.
  [[nodiscard]] bool starts_manifold(const SurfaceContact<D>& contact) const {
    return contact.source == NormalSource::OwnPush || !contact.piece.cores_apart ||
           contacts_.is_deepest_alone(contact);
  }

  bool join_group(const SurfacePlane<D>& plane) {
    for (SurfacePlane<D>& group : std::span(groups_.data(), count_)) {
      if (!same_normal(group.push.normal, plane.push.normal)) continue;
      if (plane.comes_before(group)) group = plane;
      return true;
    }
    if (count_ == max_groups) return false;
    groups_[count_++] = plane;
    return true;
  }

  /// If a convex shape has the surface under each of its corners that is near enough, those are the
  /// points, just as on one large face.
  bool add_corners(const SurfacePlane<D>& group, double slack, ManifoldPoints<D>& out) const {
    if (shapes_.a.is_composite() && shapes_.b.is_composite()) return false;
    const bool of_b = shapes_.a.is_composite();
    const Source<D, T>& ground = of_b ? shapes_.a : shapes_.b;
    const Core<D>& convex = (of_b ? shapes_.b : shapes_.a).enclosure();
    const Core<D> piece = ground[of_b ? group.part_a : group.part_b];
    const Point<D> up = of_b ? group.push.normal : -group.push.normal;
    const double level = piece.support_height(up) + piece.radius;
    if (std::abs(push_along(up, piece, convex).depth - group.push.depth) > slack) return false;

    points_under<D>({up, level}, !of_b, convex, group.push.depth, margin_, slack, out);
    return std::ranges::all_of(out.span(), [&](const ManifoldPoint<D>& point) {
      return is_on(ground, point.position + up * (point.depth / 2), up, slack);
    });
  }

  static bool is_on(const Source<D, T>& ground, const Point<D>& point, const Point<D>& up,
                    double slack) {
    const Core<D> spot = point_core(point);
    bool found = false;
    ground.near(spot, slack, [&](PieceId part) {
      const Core<D> piece = ground[part];
      found = ground.is_in_focus(part) && is_within(piece, point, slack);
      found = found && push_along(up, piece, spot).depth <= same_normal_angle * piece.reach + slack;
      return !found;
    });
    return found;
  }

  /// The corners that a convex shape turns towards the other. Points near one take its id, as they
  /// would from `add_corners`, so nothing changes when a corner trembles over an edge of the
  /// ground.
  struct Corners {
    struct Corner {
      Point<D> place;
      std::uint32_t id;
    };

    Few<Corner, Face::max_corners> all;
    double snap = 0;
  };

  [[nodiscard]] Corners corners_of(const Point<D>& normal, double slack, Patch<D>& patch) const {
    Corners corners;
    const bool of_b = shapes_.a.is_composite();
    const Source<D, T>& convex = of_b ? shapes_.b : shapes_.a;
    if (convex.is_composite()) return corners;
    if constexpr (D == 2) {
      const Segment<2> edge = supporting_feature(convex.enclosure(), of_b ? -normal : normal);
      for (std::size_t i = 0; i < 2; ++i)
        corners.all.add({edge.ends[i], vertex_id(of_b, edge.vertices[i])});
      corners.snap = id_snap * glm::distance(edge.ends[0], edge.ends[1]);
    } else {
      const Face face = supporting_feature(convex.enclosure(), of_b ? -normal : normal, slack);
      for (std::size_t i = 0; i < face.count; ++i)
        corners.all.add({face.corners[i], vertex_id(of_b, face.vertices[i])});
      corners.snap = id_snap * face.shortest_side;
      if (face.count > 2) patch.align_with(face.corners[1] - face.corners[0]);
    }
    return corners;
  }

  /// The plane through the top of a triangle that touches with only an edge or a corner.
  [[nodiscard]] std::optional<Plane<D>> ridge_of(const SurfaceContact<D>& contact) const {
    for (const bool of_b : {false, true}) {
      const Core<D>& piece = of_b ? contact.pair.b : contact.pair.a;
      const Point<D> up = of_b ? -contact.push.normal : contact.push.normal;
      if ((of_b ? shapes_.b.sides(contact.pair.part_b) : shapes_.a.sides(contact.pair.part_a)) !=
              Sides::Solid &&
          std::abs(glm::dot(piece.face_normal(0), up)) < resting_cosine)
        return Plane<D>{up, piece.support_height(up) - level_share * piece.reach};
    }
    return std::nullopt;
  }

  void for_each_point(const SurfaceContact<D>& contact, bool is_measured, const Corners& corners,
                      const std::invocable<ManifoldPoint<D>> auto& visit) const {
    Patch<D> points(contact.push.normal, shapes_.slack(contact.pair));
    if (is_measured) {
      contacts_.measure(contact, points);
    } else {
      contacts_.clip(contact, points);
    }
    for (ManifoldPoint<D> point : points.span()) {
      // A vertex of a convex shape is the same over any piece.
      const bool is_vertex = (point.id & crossing_flag) == 0;
      const bool of_b = (point.id & vertex_id(true, 0)) != 0;
      if (!is_vertex || (of_b ? shapes_.b : shapes_.a).is_composite())
        point.id =
            crossing_id({point.id, point.id},
                        {is_vertex && of_b ? 0 : 2 * shapes_.a.part(contact.pair.part_a),
                         is_vertex && !of_b ? 1 : 2 * shapes_.b.part(contact.pair.part_b) + 1});
      for (const auto& [place, id] : corners.all) {
        if (length_squared(rejection(place - point.position, contact.push.normal)) <
            corners.snap * corners.snap)
          point.id = id;
      }
      visit(point);
    }
  }

  /// Faces come first. A ridge beside one, such as the wall under a roof, repeats that face's
  /// points under other ids and has more below them. So it then adds only what is new along its
  /// top. Returns the greatest depth of the group's pieces, taken alone.
  double add_pieces(const SurfacePlane<D>& group, double slack, Patch<D>& out) const {
    double alone = -infinity;
    const Corners corners = corners_of(group.push.normal, slack, out);
    for (const bool ridges : {false, true}) {
      const bool has_faces = !out.empty();
      contacts_.for_each([&](const SurfaceContact<D>& contact) {
        if (!same_normal(contact.push.normal, group.push.normal)) return;
        const std::optional<Plane<D>> ridge = ridge_of(contact);
        if (ridge.has_value() != ridges) return;
        const bool is_measured = starts_manifold(contact) || (contact.pair.part_a == group.part_a &&
                                                              contact.pair.part_b == group.part_b);
        if (is_measured) alone = greater(alone, contact.piece.alone.push.depth);
        for_each_point(contact, is_measured, corners, [&](const ManifoldPoint<D>& point) {
          if (!ridge || !has_faces) {
            out.add(point);
          } else if (glm::dot(point.position, ridge->normal) + point.depth / 2 >= ridge->offset ||
                     out.lacks(point.depth, false)) {
            out.add_or_deepen(point, id_snap * lesser(contact.pair.a.reach, contact.pair.b.reach));
          }
        });
      });
    }
    return alone;
  }

  const TwoShapes<D, T>& shapes_;
  double margin_;
  const ContactSet<D, T>& contacts_;
  std::array<SurfacePlane<D>, max_groups> groups_;
  std::size_t count_ = 0;
};

}  // namespace

template <int D, class T>
  requires Space<D, T>
void Merge<D, T>::for_each(const ContactSet<D, T>& contacts, Visitor visit) {
  Merger<D, T>(contacts).run(visit);
}

template <int D, class T>
  requires Space<D, T>
void Merge<D, T>::for_each(ShapeRef<D, T> a, ShapeRef<D, T> b, double margin, Visitor visit) {
  std::optional<Manifold<D, T>> only(nothing());
  if (is_convex(a) && is_convex(b)) {
    ManifoldQueries<D, T>::manifold(a, b, static_cast<T>(margin), only);
  } else if (has_half_space(a, b)) {
    only = HalfSpacePair<D, T>(a, b).merged_manifold(margin);
  } else if (!with_buried_manifold(a, b, margin, visit)) {
    const TwoShapes<D, T> shapes(a, b);
    for_each(ContactSet<D, T>(shapes, margin), visit);
  }
  if (only) visit(*only);
}

CHOQUE_INSTANTIATE(struct Merge);

}  // namespace choque::detail
