#include "query/composite/fill.hpp"

#include "math/instantiate.hpp"
#include "query/composite/way_out.hpp"
#include "query/half_space/half_space.hpp"
#include "shapes/shells/winding.hpp"

namespace choque::detail {
namespace {

/// A push through the nearest side may bury a large shape's other end, in a valley or a corner.
constexpr int max_pushes = 8;

template <std::floating_point T>
bool holds_local(const MeshData<T>& mesh, const Point<3>& point) {
  return !mesh.interior.facing.empty() && contains(mesh.box, Vec<3, T>(point)) &&
         winds_round(mesh, mesh.tree, point, mesh.interior.watertight,
                     [&](std::uint32_t slot) { return mesh.interior.facing[slot]; });
}

template <std::floating_point T>
bool holds_local(const HeightGrid<T>& grid, const Point<3>& point) {
  return grid.is_over(point);
}

/// From the surface to a shape, neither of which is a half-space.
template <std::floating_point T>
std::optional<Burial<3, T>> burial_in(ShapeRef<3, T> surface, ShapeRef<3, T> shape) {
  const TwoShapes<3, T> start(surface, shape);
  std::optional<Burial<3, T>> found;
  Point<3> push(0);
  for (int round = 0; round < max_pushes; ++round) {
    const TwoShapes<3, T> shapes = start.with_b_moved(push);
    const std::optional<PieceId> piece = Fill<T>::buried_piece(surface, shapes);
    if (!piece) break;
    const Core<3> centre = point_core(centre_of(shapes.b[*piece]));
    Closest<3> side{infinity, {}, {}};
    PieceId nearest = 0;
    shapes.a.nearest(centre, infinity, [&](PieceId triangle) {
      if (const Closest<3> each = closest(shapes.a[triangle], centre);
          each.distance < side.distance)
        std::tie(side, nearest) = std::pair(each, triangle);
      return side.distance;
    });
    const double slack = shapes.slack(shapes.pair(nearest, *piece));
    const Point<3> normal = side.distance > clear_of(slack)
                                ? unit_or(side.on_a - side.on_b)
                                : Fill<T>::outwards(surface, shapes.a.part(nearest));
    if (!found)
      found = {{Vec<3, T>(normal), 0, shapes.a.part(nearest), shapes.b.part(*piece)},
               Vec<3, T>(centre.position + shapes.origin),
               false};
    const double depth =
        push_along(normal, point_core(side.on_a), shapes.b[shapes.b.extreme(-normal)]).depth;
    if (!(depth > slack)) break;
    push += normal * depth;
  }
  if (!found) return found;

  // Its centre is out, so the triangles alone can do the rest.
  const TwoShapes<3, T> shapes = start.with_b_moved(push);
  double left = 0;
  const PieceContacts<3, T> contacts(shapes, 0, [&](const PieceContact<3>& each) {
    left =
        greater(left, each.alone.push.depth - shapes.slack(shapes.pair(each.part_a, each.part_b)));
  });
  if (left > 0) {
    const Push<3> rest = WayOut<3, T>::shortest(shapes, contacts);
    push += rest.normal * rest.depth;
  }
  found->contact.normal = Vec<3, T>(unit_or(push, Point<3>(found->contact.normal)));
  found->contact.depth = static_cast<T>(glm::length(push));
  return found;
}

}  // namespace

template <std::floating_point T>
bool Fill<T>::holds(ShapeRef<3, T> surface, const Vec<3, T>& point) {
  return visit_surface(surface, [&](const auto& each) {
    return holds_local(*Access::data(each).geometry,
                       (Point<3>(point) - Point<3>(each.pose().position)) *
                           Basis<3>(each.pose().rotation.matrix()) / Access::data(each).scale);
  });
}

template <std::floating_point T>
std::optional<PieceId> Fill<T>::buried_piece(ShapeRef<3, T> surface,
                                             const TwoShapes<3, T>& shapes) {
  if (!shapes.finite()) return std::nullopt;
  std::optional<PieceId> found;
  const auto look_at = [&](PieceId piece) {
    const Core<3> core = shapes.b[piece];
    const Core<3> centre = point_core(centre_of(core));
    bool inside = holds(surface, Vec<3, T>(centre.position + shapes.origin));
    if (!inside) {
      // Within rounding of the surface, its triangles could not tell the sides apart.
      const double slack = of_both(shapes.rounding.slack(core, shapes.a.enclosure()));
      shapes.a.near(centre, slack, [&](PieceId triangle) {
        PairContact<3> unused;
        inside = contact(shapes.a[triangle], centre,
                         lesser(slack, core.inner_radius() + core.radius), unused);
        return !inside;
      });
    }
    if (inside) found = piece;
    return !inside;
  };
  const Core<3>& whole = shapes.a.enclosure();
  const Point<3> down = depths_of(surface);
  const double depth = push_along(down, shapes.b.enclosure(), whole).depth;
  if (down == Point<3>(0) || !(depth > 0)) {
    shapes.b.near(whole, 0, look_at);
  } else {
    shapes.b.along(whole, down * depth, 1,
                   [&](PieceId piece) { return found || !look_at(piece) ? -1.0 : 1.0; });
  }
  return found;
}

template <std::floating_point T>
Point<3> Fill<T>::outwards(ShapeRef<3, T> surface, std::uint32_t triangle) {
  const Source<3, T> triangles(surface, anchor_of(surface));
  const PieceId id = triangles.id_of(triangle);
  const bool inside_out =
      surface.kind == ShapeKind::Mesh &&
      interior_of(as_3d<Mesh>(surface)).facing[static_cast<std::size_t>(id)] < 0;
  return unit_or(triangles.triangle(id).face_normal(inside_out ? 1 : 0));
}

template <std::floating_point T>
bool Fill<T>::is_buried(ShapeRef<3, T> a, ShapeRef<3, T> b) {
  return !has_half_space(a, b) &&
         ((has_fill(a) && buried_piece(a, {a, b})) || (has_fill(b) && buried_piece(b, {b, a})));
}

template <std::floating_point T>
std::optional<Burial<3, T>> Fill<T>::burial(ShapeRef<3, T> a, ShapeRef<3, T> b) {
  if (has_half_space(a, b)) return std::nullopt;
  if (const auto b_in_a = has_fill(a) ? burial_in(a, b) : std::nullopt) return b_in_a;
  const auto a_in_b = has_fill(b) ? burial_in(b, a) : std::nullopt;
  if (!a_in_b) return std::nullopt;
  return Burial<3, T>{reversed(a_in_b->contact), a_in_b->point, true};
}

template <std::floating_point T>
Manifold<3, T> Fill<T>::manifold(ShapeRef<3, T> a, ShapeRef<3, T> b, const Burial<3, T>& burial,
                                 double margin) {
  const ShapeRef<3, T> shape = burial.a_is_buried ? a : b;
  const Point<3> up = Point<3>(burial.contact.normal) * (burial.a_is_buried ? -1.0 : 1.0);
  const Source<3, T> pieces(shape, anchor_of(shape));
  const double level = burial.contact.depth + pieces[pieces.extreme(-up)].project(up).min;
  Patch<3> all(up, Rounding::of<T>(pieces.origin()).slack(pieces.enclosure(), pieces.enclosure()));
  pieces.for_each([&](PieceId id) {
    const Core<3> piece = pieces[id];
    const double depth = lesser(level - piece.project(up).min, double{burial.contact.depth});
    const double slack = slack_under<T, 3>({up, level}, piece);
    if (depth < -margin - slack) return;
    ManifoldPoints<3> points;
    points_under<3>({up, level}, burial.a_is_buried, piece, greater(depth, -margin), margin, slack,
                    points);
    for (ManifoldPoint<3> point : points.span()) {
      if (pieces.is_composite())
        point.id = crossing_id({point.id, point.id}, {pieces.part(id), ~0U});
      all.add(point);
    }
  });
  const Point<3> centre = centre_of(pieces.enclosure());
  Manifold<3, T> made{burial.contact};
  write({Point<3>(made.normal), made.depth}, all.merged({centre, centre}), pieces.origin(), made);
  return made;
}

CHOQUE_INSTANTIATE_3D(struct Fill);

}  // namespace choque::detail
