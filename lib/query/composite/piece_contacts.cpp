#include "query/composite/piece_contacts.hpp"

#include "math/instantiate.hpp"
#include "piece/features.hpp"
#include "query/manifold/contact_points.hpp"
#include "query/surface/surface.hpp"

namespace choque::detail {
namespace {

/// Lowers `least` to the push along each open face of `piece`. `sign` turns a normal into a's.
template <int D, class T>
void try_faces(const Source<D, T>& source, PieceId id, const Core<D>& piece, const Core<D>& other,
               double reach, double sign, const Sweep<D>* sweep, Push<D>& least) {
  const Sides sides = source.sides(id);
  if (sides == Sides::Solid && (source.size() == 1 || !is_flat_sided(piece))) return;
  const PieceSurface<D, T> surface(source, id, piece);
  for (std::uint32_t face = 0; face < (sides == Sides::Front ? 1 : piece.face_count()); ++face) {
    const auto [normal, level] = face_plane(piece, face);
    if (normal == Point<D>(0) || (sweep != nullptr && !sweep->leads_into(normal * sign))) continue;
    const double depth = level + other.support_height(-normal) + other.radius;
    if (depth < least.depth && (sides != Sides::Solid || surface.is_open_near(face, other, reach)))
      least = {normal * sign, depth};
  }
}

/// The contact runs from the convex shape to the triangle. But GJK rounds differently in each
/// order, so it gets the pair in the user's order, as it does from `overlaps` and `distance`.
template <class T>
CHOQUE_NOINLINE bool meet_generally(const Core<3>& convex, const Source<3, T>& mesh, bool mesh_is_a,
                                    PieceId piece, double margin, Outcome outcome,
                                    PairContact<3>& out) {
  const Core<3> triangle = mesh[piece];
  if (!are_finite(convex, triangle) ||
      !general_contact(mesh_is_a ? triangle : convex, mesh_is_a ? convex : triangle, margin,
                       outcome == Outcome::Apart, out))
    return false;
  if (mesh_is_a) out = out.reversed();
  return true;
}

/// What games do most: a convex shape and a triangle of a two-sided mesh, with both forms known.
/// The depth is minus infinity if they are not within the margin.
template <AnyCore C, class T>
CHOQUE_FLATTEN Exposure meet_triangle(const C& convex, const Core<3>& whole,
                                      const Source<3, T>& mesh, bool mesh_is_a, PieceId piece,
                                      double margin, PieceContact<3>& out) {
  TriangleCore<3> triangle = mesh.triangle(piece);
  const Outcome outcome = try_fast_path(convex, triangle, margin, out.alone);
  if (outcome == Outcome::Beyond ||
      (outcome != Outcome::Found &&
       !meet_generally(whole, mesh, mesh_is_a, piece, margin, outcome, out.alone))) {
    out.alone.push.depth = -infinity;
    return Exposure::Hidden;
  }
  const Exposure exposure = mesh.exposure(piece, -out.alone.push.normal);
  out.part_a = 0;
  out.part_b = piece;
  out.exposed = exposure == Exposure::Open;
  out.cores_apart = out.alone.push.depth < convex.radius;
  out.open = out.alone.push;
  if (exposure == Exposure::Hidden) {
    const Point<3> front = triangle.face_normal(0);
    const double level = glm::dot(triangle.position, front);
    out.open = shorter_push(front, convex.project(front), {level, level});
    if (front == Point<3>(0)) out.open.depth = infinity;
  }
  return exposure;
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
bool Surfaces<D, T>::expose(const TwoShapes<D, T>& shapes, const PiecePair<D>& pair,
                            const PairContact<D>& contact) {
  using enum Exposure;
  const Point<D>& normal = contact.push.normal;
  const Exposure of_a = shapes.a.exposure(pair.part_a, normal);
  const Exposure of_b = shapes.b.exposure(pair.part_b, -normal);
  if (of_a == Hidden || of_b == Hidden) return false;
  if (of_a == Open && of_b == Open) return true;

  const double slack = shapes.slack(pair);
  ManifoldPoints<D> points;
  contact_points(pair.a, pair.b, contact, greater(-contact.push.depth, 0.0), slack, points);
  const double error = slack + curved_error(pair.a, pair.b);
  const PieceSurface<D, T> a(shapes.a, pair.part_a, pair.a);
  const PieceSurface<D, T> b(shapes.b, pair.part_b, pair.b);
  const auto is_open = [&](const PieceSurface<D, T>& surface, const Point<D>& outwards,
                           const ManifoldPoint<D>& point) {
    const auto on_piece = [&](const ManifoldPoint<D>& each) {
      return each.position + outwards * (each.depth / 2);
    };
    // Points also spread over a face that is only nearly level. The normal belongs to its top.
    const auto is_higher = [&](const ManifoldPoint<D>& other) {
      return glm::dot(on_piece(other) - on_piece(point), outwards) > of_both(error);
    };
    return std::ranges::none_of(points.span(), is_higher) &&
           surface.is_open_at(on_piece(point), outwards, error);
  };
  return std::ranges::any_of(points.span(), [&](const ManifoldPoint<D>& point) {
    return (of_a == Open || is_open(a, normal, point)) &&
           (of_b == Open || is_open(b, -normal, point));
  });
}

template <int D, class T>
  requires Space<D, T>
Push<D> Surfaces<D, T>::least_open_face(const TwoShapes<D, T>& shapes, const PiecePair<D>& pair,
                                        double gap, const Sweep<D>* sweep) {
  Push<D> least{unit_axis<D>(0), infinity};
  const double slack = shapes.slack(pair);
  try_faces(shapes.a, pair.part_a, pair.a, pair.b, gap + slack, 1, sweep, least);
  try_faces(shapes.b, pair.part_b, pair.b, pair.a, gap + slack, -1, sweep, least);
  return least;
}

template <int D, class T>
  requires Space<D, T>
void PieceContacts<D, T>::search(bool from_first, Visitor visit) const {
  if (!shapes_.finite()) return;
  std::size_t skip = from_first ? 0 : kept_.size();
  const auto report = [&](PieceContact<D>& found, const auto& judge) {
    if (skip > 0) {
      --skip;
    } else {
      judge();
      visit(found);
    }
  };
  const auto judge_pair = [&](PieceContact<D>& found, const PiecePair<D>& pair) {
    found.cores_apart = found.alone.push.depth < pair.a.radius + pair.b.radius;
    found.exposed = Surfaces<D, T>::expose(shapes_, pair, found.alone);
    found.open = found.alone.push;
    if (found.exposed) return;
    // Then a neighbour is nearer, and its normal serves. That saves the search for an open face.
    found.open.depth = infinity;
    if (!found.cores_apart) found.open = Surfaces<D, T>::least_open_face(shapes_, pair, 0);
  };
  if constexpr (D == 3) {
    const bool mesh_is_a = shapes_.a.is_composite();
    const Source<3, T>& mesh = mesh_is_a ? shapes_.a : shapes_.b;
    const Source<3, T>& other = mesh_is_a ? shapes_.b : shapes_.a;
    if (mesh.is_surface() && !mesh.is_one_sided(0) && !other.is_composite() &&
        are_finite(mesh.enclosure(), other.enclosure())) {
      return other.enclosure().visit([&](const auto& convex) {
        mesh.near(other.enclosure(), margin_, [&](PieceId piece) {
          PieceContact<3> found;
          const Exposure exposure =
              meet_triangle(convex, other.enclosure(), mesh, mesh_is_a, piece, margin_, found);
          if (found.alone.push.depth == -infinity) return;
          if (mesh_is_a) {
            found.alone = found.alone.reversed();
            found.open = found.open.reversed();
            std::swap(found.part_a, found.part_b);
          }
          report(found, [&] {
            if (exposure == Exposure::Unknown)
              judge_pair(found, shapes_.pair(found.part_a, found.part_b));
          });
        });
      });
    }
  }
  shapes_.for_each_near(margin_, [&](const PiecePair<D>& pair) {
    PieceContact<D> found{{}, {}, pair.part_a, pair.part_b, false, false};
    if (shapes_.face_each_other(pair) && contact(pair.a, pair.b, margin_, found.alone))
      report(found, [&] { judge_pair(found, pair); });
    return true;
  });
}

CHOQUE_INSTANTIATE(struct Surfaces);
CHOQUE_INSTANTIATE(class PieceContacts);

}  // namespace choque::detail
