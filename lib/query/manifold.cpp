#include <algorithm>

#include "choque/query/contact.hpp"
#include "math/instantiate.hpp"
#include "query/composite/contact_set.hpp"
#include "query/composite/fill.hpp"
#include "query/composite/merge.hpp"
#include "query/convex/shape_pairs.hpp"
#include "query/half_space/half_space.hpp"
#include "query/manifold/contact_points.hpp"

namespace choque::detail {
namespace {

template <int D, class T>
void fill(Manifold<D, T>& out, const PairContact<D>& pair, const AnyCore auto& a,
          const AnyCore auto& b, const Point<D>& origin, double margin) {
  ManifoldPoints<D> found;
  if (are_finite(a, b)) {
    contact_points(a, b, pair, margin, Rounding::of<T>(Point<D>(0)).slack(a, b), found);
  } else {
    found.add({Point<D>(0), pair.push.depth, 0});
  }
  write(pair.push, found, origin, out);
}

template <class A, class B, int D, class T>
CHOQUE_FLATTEN CHOQUE_NOINLINE void convex_manifold(const A& a, const B& b, double margin,
                                                    std::optional<Manifold<D, T>>& out) {
  with_contact(a, b, margin, [&](const auto&... found) { fill(out.emplace(), found..., margin); });
}

template <int D, class T>
CHOQUE_FLATTEN CHOQUE_NOINLINE void half_space_manifold(ShapeRef<D, T> a, ShapeRef<D, T> b,
                                                        double margin,
                                                        std::optional<Manifold<D, T>>& out) {
  const bool convex = with_plane_and_piece(
      a, b, [&](const Plane<D>& plane, bool plane_is_b, const auto& core, const Point<D>& origin) {
        const double depth = depth_under(plane, core);
        if (!(depth >= -margin)) return;
        ManifoldPoints<D> points;
        points_under(plane, plane_is_b, core, depth, margin, slack_under<T>(plane, core), points);
        write({(plane_is_b ? -plane.normal : plane.normal) + 0.0, depth}, points, origin,
              out.emplace());
      });
  if (!convex) HalfSpacePair<D, T>(a, b).manifold(margin, out);
}

template <int D, class T>
CHOQUE_NOINLINE void deepest_manifold(ShapeRef<D, T> a, ShapeRef<D, T> b, double margin,
                                      std::optional<Manifold<D, T>>& out) {
  if (with_buried_manifold(a, b, margin, [&](const Manifold<D, T>& only) { out = only; })) return;
  const TwoShapes<D, T> shapes(a, b);
  const auto contacts = ContactSet<D, T>::around_deepest(shapes, margin);
  if (contacts.empty()) return;
  ManifoldPoints<D> points;
  const SurfacePlane<D> deepest = contacts.deepest(&points);
  write(deepest, points, shapes, out.emplace());
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
void ManifoldQueries<D, T>::manifold(ShapeRef<D, T> a, ShapeRef<D, T> b, T margin,
                                     std::optional<Manifold<D, T>>& out) {
  if (has_half_space(a, b)) return half_space_manifold(a, b, usable_margin(margin), out);
  if (!is_one_piece(a) || !is_one_piece(b))
    return deepest_manifold(a, b, usable_margin(margin), out);
  with_concrete_pair(a, b, [&](const auto& x, const auto& y) {
    convex_manifold(x, y, usable_margin(margin), out);
  });
}

template <int D, class T>
  requires Space<D, T>
void ManifoldQueries<D, T>::manifolds(ShapeRef<D, T> a, ShapeRef<D, T> b, T margin,
                                      std::vector<Manifold<D, T>>& out) {
  if ((is_convex(a) && is_convex(b)) || is_buried(a, b)) return merged_manifolds(a, b, margin, out);
  out.clear();
  if (has_half_space(a, b)) {
    HalfSpacePair<D, T>(a, b).manifolds(usable_margin(margin), out);
    return sort_by_parts(out);
  }
  const TwoShapes<D, T> shapes(a, b);
  const ContactSet<D, T> contacts(shapes, usable_margin(margin));
  contacts.for_each([&](const SurfaceContact<D>& contact) {
    ManifoldPoints<D> points;
    const double depth = contacts.measure(contact, points);
    write({{contact.push.normal, depth}, contact.pair.part_a, contact.pair.part_b}, points, shapes,
          out.emplace_back());
  });
  sort_by_parts(out);
}

template <int D, class T>
  requires Space<D, T>
void ManifoldQueries<D, T>::merged_manifolds(ShapeRef<D, T> a, ShapeRef<D, T> b, T margin,
                                             std::vector<Manifold<D, T>>& out) {
  out.clear();
  Merge<D, T>::for_each(a, b, usable_margin(margin),
                        [&](const Manifold<D, T>& each) { out.push_back(each); });
  sort_by_parts(out);
}

CHOQUE_INSTANTIATE(struct ManifoldQueries);

}  // namespace choque::detail
