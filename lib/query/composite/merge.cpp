#include "query/composite/merge.hpp"

#include "math/instantiate.hpp"
#include "piece/supporting_feature.hpp"
#include "query/clip/point_set.hpp"
#include "query/convex/pair.hpp"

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

  void append(std::vector<Manifold<D, T>>& out) {
    contacts_.for_each([&](const SurfaceContact<D>& contact) {
      const SurfacePlane<D> plane{contact.push, contact.pair.part_a, contact.pair.part_b};
      if (!starts_manifold(contact) || join_group(plane)) return;
      ManifoldPoints<D> points;
      const double depth = contacts_.measure(contact, points);
      write({{plane.push.normal, depth}, plane.part_a, plane.part_b}, points, shapes_,
            out.emplace_back());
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
      PointSet<D> all(group.push.normal, slack);
      if (!add_corners(group, slack, all)) add_pieces(group, all);
      const ManifoldPoints<D> points = all.widest();
      group.push.depth = std::ranges::max(points.span(), {}, &ManifoldPoint<D>::depth).depth;
      write(group, points, shapes_, out.emplace_back());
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
  bool add_corners(const SurfacePlane<D>& group, double slack, PointSet<D>& out) const {
    if (shapes_.a.is_composite() && shapes_.b.is_composite()) return false;
    const bool of_b = shapes_.a.is_composite();
    const Source<D, T>& ground = of_b ? shapes_.a : shapes_.b;
    const Core<D>& convex = (of_b ? shapes_.b : shapes_.a).enclosure();
    if (convex.template has_form<CustomForm<D>>()) return false;
    const Core<D> piece = ground[of_b ? group.part_a : group.part_b];
    const Point<D> up = of_b ? group.push.normal : -group.push.normal;
    const double level = piece.support_height(up) + piece.radius;
    if (std::abs(push_along(up, piece, convex).depth - group.push.depth) > slack) return false;

    PointSet<D> corners = out;
    const auto add = [&](const Point<D>& vertex, std::uint32_t index) {
      const double depth = level - glm::dot(vertex, up) + convex.radius;
      if (depth < -margin_ - slack) return true;
      const Point<D> foot = vertex + up * (depth - convex.radius);
      corners.add({foot - up * (depth / 2),
                   clamped(depth, lesser(-margin_, group.push.depth), group.push.depth),
                   vertex_id(of_b, index)});
      return is_on(ground, foot, up, slack);
    };
    if constexpr (D == 2) {
      const Segment<2> edge = supporting_feature(convex, -up);
      if (!add(edge.ends[0], edge.vertices[0]) || !add(edge.ends[1], edge.vertices[1]))
        return false;
    } else {
      const Face face = supporting_feature(convex, -up, slack);
      for (std::size_t i = 0; i < face.count; ++i) {
        if (!add(face.corners[i], face.vertices[i])) return false;
      }
    }
    if (!corners.empty()) out = corners;
    return !corners.empty();
  }

  static bool is_on(const Source<D, T>& ground, const Point<D>& point, const Point<D>& up,
                    double slack) {
    const Core<D> spot = point_core(point);
    bool found = false;
    ground.near(spot, slack, [&](PieceId part) {
      const Core<D> piece = ground[part];
      PairContact<D> unused;
      found = ground.is_in_focus(part) && contact(piece, spot, slack, unused);
      found = found && push_along(up, piece, spot).depth <= same_normal_angle * piece.reach + slack;
      return !found;
    });
    return found;
  }

  void add_pieces(const SurfacePlane<D>& group, PointSet<D>& out) const {
    contacts_.for_each([&](const SurfaceContact<D>& contact) {
      if (!same_normal(contact.push.normal, group.push.normal)) return;
      const auto& [part_a, part_b, a, b] = contact.pair;
      ManifoldPoints<D> points;
      if (starts_manifold(contact) || (part_a == group.part_a && part_b == group.part_b)) {
        contacts_.measure(contact, points);
      } else {
        contacts_.clip(contact, points);
      }
      for (ManifoldPoint<D> point : points.span()) {
        // A vertex of a convex shape is the same over any piece.
        const bool is_vertex = (point.id & crossing_flag) == 0;
        const bool of_b = (point.id & vertex_id(true, 0)) != 0;
        if (!is_vertex || (of_b ? shapes_.b : shapes_.a).is_composite())
          point.id = crossing_id({point.id, point.id},
                                 {is_vertex && of_b ? 0 : 2 * shapes_.a.part(part_a),
                                  is_vertex && !of_b ? 1 : 2 * shapes_.b.part(part_b) + 1});
        out.add(point);
      }
    });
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
void Merge<D, T>::append(const ContactSet<D, T>& contacts, std::vector<Manifold<D, T>>& out) {
  assert(out.empty());
  Merger<D, T>(contacts).append(out);
  sort_by_parts(out);
}

CHOQUE_INSTANTIATE(struct Merge);

}  // namespace choque::detail
