#include <algorithm>

#include "choque/query/contact.hpp"
#include "math/instantiate.hpp"
#include "query/composite/merge.hpp"
#include "query/composite/surface_contacts.hpp"
#include "query/convex/shape_pairs.hpp"
#include "query/half_space/half_space.hpp"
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

template <class A, class B, int D, class T>
CHOQUE_FLATTEN CHOQUE_NOINLINE void convex_manifold(const A& a, const B& b, double margin,
                                                    std::optional<Manifold<D, T>>& out) {
  with_contact(a, b, margin, [&](const auto&... found) { fill(out.emplace(), found..., margin); });
}

template <int D, class T>
CHOQUE_NOINLINE void deepest_manifold(ShapeRef<D, T> a, ShapeRef<D, T> b, double margin,
                                      std::optional<Manifold<D, T>>& out) {
  if (has_half_space(a, b)) return HalfSpacePair<D, T>(a, b).manifold(margin, out);
  const TwoShapes<D, T> shapes(a, b);
  const SurfaceContacts<D, T> contacts(shapes, margin);
  if (contacts.empty()) return;
  ManifoldPoints<D> points;
  const SurfacePlane<D> deepest = contacts.deepest(&points);
  write(deepest, points, shapes, out.emplace());
}

/// Clears `out`, and fills it if both shapes are convex.
template <int D, class T>
bool list_convex(ShapeRef<D, T> a, ShapeRef<D, T> b, T margin, std::vector<Manifold<D, T>>& out) {
  out.clear();
  if (!is_one_piece(a) || !is_one_piece(b)) return false;
  std::optional<Manifold<D, T>> only;
  ManifoldQueries<D, T>::manifold(a, b, margin, only);
  if (only) out.push_back(*only);
  return true;
}

template <int D, class T>
void sort_by_parts(std::vector<Manifold<D, T>>& all) {
  std::ranges::sort(all, {},
                    [](const Manifold<D, T>& each) { return std::pair(each.part_a, each.part_b); });
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
void ManifoldQueries<D, T>::manifold(ShapeRef<D, T> a, ShapeRef<D, T> b, T margin,
                                     std::optional<Manifold<D, T>>& out) {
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
  if (list_convex(a, b, margin, out)) return;
  if (has_half_space(a, b)) {
    HalfSpacePair<D, T>(a, b).manifolds(usable_margin(margin), out);
    return sort_by_parts(out);
  }
  const TwoShapes<D, T> shapes(a, b);
  const SurfaceContacts<D, T> contacts(shapes, usable_margin(margin));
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
  if (list_convex(a, b, margin, out)) return;
  if (has_half_space(a, b))
    return HalfSpacePair<D, T>(a, b).merged_manifold(usable_margin(margin), out);
  Merge<D, T>::append({a, b}, usable_margin(margin), out);
  sort_by_parts(out);
}

CHOQUE_INSTANTIATE(struct ManifoldQueries);

}  // namespace choque::detail
