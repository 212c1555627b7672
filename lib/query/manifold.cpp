#include "math/instantiate.hpp"
#include "query/composite/seams.hpp"
#include "query/contact.hpp"
#include "query/convex/shape_pairs.hpp"
#include "query/manifold/contact_points.hpp"

namespace choque::detail {
namespace {

/// Built in place: copying what has just been written number by number stalls the CPU.
template <int D, class T>
void fill(Manifold<D, T>& out, const PairContact<D>& pair, const AnyCore auto& a,
          const AnyCore auto& b, const Point<D>& origin, double margin) {
  out.normal = Vec<D, T>(pair.push.normal);
  out.depth = static_cast<T>(pair.push.depth);
  if (!are_finite(a, b)) return out.points.push_back({Vec<D, T>(origin), out.depth, 0});
  ManifoldPoints<D> found;
  contact_points(a, b, pair, margin, Rounding::of<T>(Point<D>(0)).slack(a, b), found);
  for (const ManifoldPoint<D>& point : found.span())
    out.points.push_back(
        {Vec<D, T>(point.position + origin), static_cast<T>(point.depth), point.id});
}

template <int D, class T>
void fill(Manifold<D, T>& out, const PieceContact<D>& contact, const TwoShapes<D, T>& shapes,
          double margin) {
  fill(out, {contact.push, {}, {}}, shapes.a[contact.part_a], shapes.b[contact.part_b],
       shapes.origin, margin);
  out.part_a = contact.part_a;
  out.part_b = contact.part_b;
}

template <class A, class B, int D, class T>
CHOQUE_FLATTEN CHOQUE_NOINLINE void convex_manifold(const A& a, const B& b, double margin,
                                                    std::optional<Manifold<D, T>>& out) {
  with_contact(a, b, margin, [&](const auto&... found) { fill(out.emplace(), found..., margin); });
}

template <int D, class T>
CHOQUE_NOINLINE void deepest_manifold(const TwoShapes<D, T>& shapes, double margin,
                                      std::optional<Manifold<D, T>>& out) {
  PieceContacts<D> scratch;
  if (const auto deepest = Seams<D, T>::deepest_contact(shapes, margin, scratch))
    fill(out.emplace(), *deepest, shapes, margin);
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
void ManifoldQueries<D, T>::manifold(ShapeRef<D, T> a, ShapeRef<D, T> b, T margin,
                                     std::optional<Manifold<D, T>>& out) {
  if (!is_convex(a) || !is_convex(b)) return deepest_manifold({a, b}, usable_margin(margin), out);
  with_concrete_pair(a, b, [&](const auto& x, const auto& y) {
    convex_manifold(x, y, usable_margin(margin), out);
  });
}

template <int D, class T>
  requires Space<D, T>
void ManifoldQueries<D, T>::manifolds(ShapeRef<D, T> a, ShapeRef<D, T> b, T margin,
                                      std::vector<Manifold<D, T>>& out) {
  out.clear();
  if (is_convex(a) && is_convex(b)) {
    std::optional<Manifold<D, T>> only;
    manifold(a, b, margin, only);
    if (only) out.push_back(*only);
    return;
  }
  const TwoShapes<D, T> shapes(a, b);
  PieceContacts<D> contacts;
  Seams<D, T>::all_contacts(shapes, usable_margin(margin), contacts);
  for (const PieceContact<D>& contact : contacts)
    fill(out.emplace_back(), contact, shapes, usable_margin(margin));
}

CHOQUE_INSTANTIATE(struct ManifoldQueries);

}  // namespace choque::detail
