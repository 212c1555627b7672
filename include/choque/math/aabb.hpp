#pragma once

#include <array>
#include <utility>

#include "choque/math/vec.hpp"

namespace choque {

/// An axis-aligned box. Its tests only compare coordinates, so they are exact.
template <int D, class T = float>
  requires Space<D, T>
struct Aabb {
  Vec<D, T> min{T(0)};  ///< The least coordinate on each axis.
  Vec<D, T> max{T(0)};  ///< The greatest coordinate on each axis; not less than `min`.

  /// The box that reaches from `corner` to `corner + size`. A size may be negative.
  [[nodiscard]] static CHOQUE_INLINE Aabb from_corner(const Vec<D, T>& corner,
                                                      const Vec<D, T>& size) {
    return between(corner, corner + size);
  }

  /// The box that reaches `half_extents` to either side of `center`.
  [[nodiscard]] static CHOQUE_INLINE Aabb from_center(const Vec<D, T>& center,
                                                      const Vec<D, T>& half_extents) {
    return between(center - half_extents, center + half_extents);
  }

  /// The corners, counter-clockwise in 2D.
  [[nodiscard]] CHOQUE_INLINE std::array<Vec<D, T>, (1U << D)> vertices() const {
    std::array<Vec<D, T>, (1U << D)> corners{};
    for (unsigned corner = 0; corner < corners.size(); ++corner) {
      const unsigned high_sides = corner ^ ((corner >> 1U) & 1U);
      for (int axis = 0; axis < D; ++axis)
        corners[corner][axis] = ((high_sides >> axis) & 1U) != 0 ? max[axis] : min[axis];
    }
    return corners;
  }

 private:
  /// A NaN stays where it is, so that the box hits nothing.
  static CHOQUE_INLINE Aabb between(const Vec<D, T>& from, const Vec<D, T>& to) {
    Aabb box{from, to};
    for (int axis = 0; axis < D; ++axis) {
      if (to[axis] < from[axis]) std::swap(box.min[axis], box.max[axis]);
    }
    return box;
  }
};

/// Whether two boxes share a point. Touching counts.
// [aabb-overlaps]
template <int D, class T>
[[nodiscard]] bool overlaps(const Aabb<D, T>& a, const Aabb<D, T>& b) {
  bool meet = true;
  for (int axis = 0; axis < D; ++axis) {
    meet &= a.min[axis] <= b.max[axis];
    meet &= b.min[axis] <= a.max[axis];
  }
  return meet;
}
// [aabb-overlaps]

/// Whether two boxes overlap by more than touching.
template <int D, class T>
[[nodiscard]] bool penetrates(const Aabb<D, T>& a, const Aabb<D, T>& b) {
  bool meet = true;
  for (int axis = 0; axis < D; ++axis) {
    meet &= a.min[axis] < b.max[axis];
    meet &= b.min[axis] < a.max[axis];
  }
  return meet;
}

/// Whether `point` is in the box or on its boundary.
// [aabb-contains]
template <int D, class T>
[[nodiscard]] bool contains(const Aabb<D, T>& box, const VecArg<D, T>& point) {
  return overlaps(box, Aabb<D, T>{point, point});
}
// [aabb-contains]

}  // namespace choque
