#pragma once

#include "piece/core.hpp"
#include "shapes/moments.hpp"
#include "shapes/posed.hpp"

namespace choque::detail {

template <int D, class T>
inline HullCore<D> core_of(const Convex<D, T>& convex, const Point<D>& origin) {
  const Hull<D>& hull = Access::data(convex);
  Basis<D> axes(convex.pose().rotation.matrix());
  return {Point<D>(convex.pose().position) - origin + axes * hull.center,
          0,
          hull.outer_radius,
          {axes, &hull}};
}

/// With a factor for each of its own axes.
template <int D, class T>
Result<Convex<D, T>> stretched(const Convex<D, T>& convex, const Point<D>& factors);

template <int D, class T>
Result<Convex<D, T>> resized(const Convex<D, T>& convex, T factor) {
  return stretched(convex, Point<D>(factor));
}

template <int D>
void add_moments(const HullCore<D>& core, Moments<D>& sum) {
  const HullForm<D>& form = core.form;
  for (std::uint32_t face = 0; face < form.face_count(); ++face) {
    if constexpr (D == 2) {
      sum.add_simplex(core.position, {form.vertex(face), form.vertex(form.hull->after(face))});
    } else {
      const std::span<const std::uint32_t> ring = form.hull->face_vertices[face];
      for (std::size_t i = 2; i < ring.size(); ++i)
        sum.add_simplex(core.position,
                        {form.vertex(ring[0]), form.vertex(ring[i - 1]), form.vertex(ring[i])});
    }
  }
}

template <int D, class T>
void add_moments(const Convex<D, T>& convex, const Point<D>& origin, Moments<D>& sum) {
  add_moments(core_of(convex, origin), sum);
}

}  // namespace choque::detail
