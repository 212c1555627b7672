#pragma once

#include <algorithm>
#include <vector>

#include "choque/query/contact.hpp"
#include "query/composite/contact_set.hpp"

namespace choque::detail {

template <int D, class T>
inline void write(const SurfacePlane<D>& plane, const ManifoldPoints<D>& points,
                  const TwoShapes<D, T>& shapes, Manifold<D, T>& out) {
  write(plane.push, points, shapes.origin, out);
  out.part_a = shapes.a.part(plane.part_a);
  out.part_b = shapes.b.part(plane.part_b);
}

template <int D, class T>
void sort_by_parts(std::vector<Manifold<D, T>>& all) {
  std::ranges::sort(all, {},
                    [](const Manifold<D, T>& each) { return std::pair(each.part_a, each.part_b); });
}

template <int D, class T>
  requires Space<D, T>
struct Merge {
  using Visitor = Callback<bool, const Manifold<D, T>&>;

  /// Visits one manifold for each distinct normal, in no order.
  static void for_each(const ContactSet<D, T>& contacts, Visitor visit);

  /// The same for any two shapes.
  static void for_each(ShapeRef<D, T> a, ShapeRef<D, T> b, double margin, Visitor visit);
};

}  // namespace choque::detail
