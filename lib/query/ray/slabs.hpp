#pragma once

#include "piece/push.hpp"
#include "piece/tolerance.hpp"
#include "query/ray/ray.hpp"

namespace choque::detail {

/// Clips a ray to all the sides of an aligned box at once: the slab test of Kay and Kajiya (1986).
/// It leaves a ray that starts inside or runs along a side to `cast_at_slabs`.
template <int D>
inline Verdict try_slabs(const Point<D>& origin, const Point<D>& direction,
                         const Aabb<D, double>& box, double margin, Entering<D>& out) {
  const Point<D> to_min = (box.min - origin - margin) / direction;
  const Point<D> to_max = (box.max - origin + margin) / direction;
  // A ray parallel to a side, and anything that is not finite, end here.
  if (!(sum_abs(to_min) + sum_abs(to_max) < infinity)) return Verdict::Undecided;
  const Point<D> near = min_each(to_min, to_max);
  const Point<D> far = max_each(to_min, to_max);
  const double enter = greater(greater(near[0], near[1]), near[D - 1]);
  const double leave = lesser(lesser(far[0], far[1]), far[D - 1]);
  if (greater(enter, 0.0) > leave) return Verdict::Miss;
  if (!(enter > 0)) return Verdict::Undecided;
  // Written without a choice of axis, since a branch on it would be mispredicted.
  double open = 1;
  for (int axis = 0; axis < D; ++axis) {
    const double side = open * static_cast<int>(near[axis] >= enter);
    open -= side;
    out.normal[axis] = std::copysign(side, -direction[axis]) + 0.0;
  }
  out.t = margin > 0 ? lesser(enter - margin / glm::dot(out.normal, direction), leave) : enter;
  return Verdict::Hit;
}

}  // namespace choque::detail
