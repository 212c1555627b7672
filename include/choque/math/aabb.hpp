#pragma once

#include <array>
#include <optional>
#include <type_traits>
#include <utility>

#include "choque/math/points.hpp"
#include "choque/math/result.hpp"
#include "choque/math/vec.hpp"

namespace choque {
namespace detail {

/// Fits a shape of type `S` around points.
template <class S, int D, class T>
struct Fit {
  static_assert(IsBuilt<D, T>::value);

  static Result<S> around(const PointsArg<D, T>& points);
};

}  // namespace detail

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

  /// The smallest box that contains the points. None, or one that is not finite, is an error.
  [[nodiscard]] static Result<Aabb> around(const PointsArg<D, T>& points) {
    return detail::Fit<Aabb, D, T>::around(points);
  }

  /// The point halfway between `min` and `max`.
  [[nodiscard]] CHOQUE_INLINE Vec<D, T> center() const { return min / T(2) + max / T(2); }

  /// Its whole length along each axis.
  [[nodiscard]] CHOQUE_INLINE Vec<D, T> size() const { return max - min; }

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

  /// Whether all fields are equal.
  bool operator==(const Aabb&) const = default;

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

/// Whether every point of `inner` is in `outer` or on its boundary.
template <int D, class T>
[[nodiscard]] CHOQUE_INLINE bool encloses(const Aabb<D, T>& outer, const Aabb<D, T>& inner) {
  bool inside = true;
  for (int axis = 0; axis < D; ++axis) {
    inside &= outer.min[axis] <= inner.min[axis];
    inside &= inner.max[axis] <= outer.max[axis];
  }
  return inside;
}

/// The smallest box around both.
template <int D, class T>
[[nodiscard]] CHOQUE_INLINE Aabb<D, T> merged(Aabb<D, T> a, const Aabb<D, T>& b) {
  for (int axis = 0; axis < D; ++axis) {
    a.min[axis] = b.min[axis] < a.min[axis] ? b.min[axis] : a.min[axis];
    a.max[axis] = a.max[axis] < b.max[axis] ? b.max[axis] : a.max[axis];
  }
  return a;
}

/// What two boxes share, or nothing if they are apart. It is flat where they only touch.
template <int D, class T>
[[nodiscard]] CHOQUE_INLINE std::optional<Aabb<D, T>> intersection(Aabb<D, T> a,
                                                                   const Aabb<D, T>& b) {
  if (!choque::overlaps(a, b)) return std::nullopt;
  for (int axis = 0; axis < D; ++axis) {
    if (a.min[axis] < b.min[axis]) a.min[axis] = b.min[axis];
    if (b.max[axis] < a.max[axis]) a.max[axis] = b.max[axis];
  }
  return a;
}

/// The box with each side moved outwards, by a length for each axis. A negative one moves it
/// inwards. Sides that pass each other leave the box inverted, which `validate` reports.
template <int D, class T>
[[nodiscard]] CHOQUE_INLINE Aabb<D, T> grown(const Aabb<D, T>& box, const VecArg<D, T>& by) {
  return {box.min - by, box.max + by};
}

/// The same with one length for all axes.
template <int D, class T>
[[nodiscard]] CHOQUE_INLINE Aabb<D, T> grown(const Aabb<D, T>& box, std::type_identity_t<T> by) {
  return {box.min - by, box.max + by};
}

}  // namespace choque
