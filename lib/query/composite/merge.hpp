#pragma once

#include <vector>

#include "choque/query/contact.hpp"
#include "query/composite/surface_contacts.hpp"

namespace choque::detail {

template <int D, class T>
inline void write(const SurfacePlane<D>& plane, const ManifoldPoints<D>& points,
                  const TwoShapes<D, T>& shapes, Manifold<D, T>& out) {
  out.normal = Vec<D, T>(plane.push.normal);
  out.depth = static_cast<T>(plane.push.depth);
  out.part_a = shapes.a.part(plane.part_a);
  out.part_b = shapes.b.part(plane.part_b);
  for (const ManifoldPoint<D>& point : points.span())
    out.points.push_back(
        {Vec<D, T>(point.position + shapes.origin), static_cast<T>(point.depth), point.id});
}

template <int D, class T>
  requires Space<D, T>
struct Merge {
  /// Adds one manifold for each distinct normal.
  static void append(const TwoShapes<D, T>& shapes, double margin,
                     std::vector<Manifold<D, T>>& out);
};

}  // namespace choque::detail
