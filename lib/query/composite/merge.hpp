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
  /// Fills an empty list with one manifold for each distinct normal, in order of their parts.
  static void append(const ContactSet<D, T>& contacts, std::vector<Manifold<D, T>>& out);
};

}  // namespace choque::detail
