#pragma once

#include <array>

#include "choque/math/aabb.hpp"
#include "choque/math/pose.hpp"
#include "choque/math/vec.hpp"

namespace choque {
namespace detail {

template <int D, class T>
  requires Space<D, T>
struct Simplices {
  static T offset_through(const Vec<D, T>& point, const Vec<D, T>& normal);
  static void barycentric(const std::array<Vec<D, T>, 3>& corners, const Vec<D, T>& point,
                          Vec<3, T>& out);
};

}  // namespace detail

/// A solid ball; in 2D, a disc. Radius 0 makes a point.
template <int D, class T = float>
  requires Space<D, T>
struct Sphere {
  Vec<D, T> center{T(0)};  ///< The centre.
  T radius = 0;            ///< Not negative.

  /// The smallest sphere that contains the points. None, or one that is not finite, is an error.
  [[nodiscard]] static Result<Sphere> around(const PointsArg<D, T>& points) {
    return detail::Fit<Sphere, D, T>::around(points);
  }

  /// Whether all fields are equal.
  bool operator==(const Sphere&) const = default;
};

/// A disc in `float`. For `double`, write `Sphere<2, double>`.
using Circle = Sphere<2>;

/// A solid box that may be rotated about its centre. A half extent of 0 makes it flat.
template <int D, class T = float>
  requires Space<D, T>
struct Box {
  Vec<D, T> center{T(0)};        ///< The centre.
  Vec<D, T> half_extents{T(0)};  ///< Half its size along each of its own axes; not negative.
  Rotation<D, T> rotation{};     ///< Turns x, y and z into its own axes.

  /// The corners in world space, counter-clockwise in 2D.
  [[nodiscard]] CHOQUE_INLINE std::array<Vec<D, T>, (1U << D)> vertices() const {
    auto corners = Aabb<D, T>{-half_extents, half_extents}.vertices();
    for (Vec<D, T>& corner : corners)
      detail::Poses<D, T>::place({center, rotation}, corner, corner);
    return corners;
  }

  /// A tight box that contains the points, and is no larger than their `Aabb`. In 2D it is the
  /// smallest. No points, or one that is not finite, is an error.
  [[nodiscard]] static Result<Box> around(const PointsArg<D, T>& points) {
    return detail::Fit<Box, D, T>::around(points);
  }

  /// Whether all fields are equal.
  bool operator==(const Box&) const = default;
};

/// Every point within `radius` of the segment from `a` to `b`. Radius 0 makes a segment.
template <int D, class T = float>
  requires Space<D, T>
struct Capsule {
  Vec<D, T> a{T(0)};  ///< The centre of one cap.
  Vec<D, T> b{T(0)};  ///< The centre of the other.
  T radius = 0;       ///< Not negative.

  /// A tight capsule that contains the points, and is no larger than their `Sphere`. No points, or
  /// one that is not finite, is an error.
  [[nodiscard]] static Result<Capsule> around(const PointsArg<D, T>& points) {
    return detail::Fit<Capsule, D, T>::around(points);
  }

  /// Whether all fields are equal.
  bool operator==(const Capsule&) const = default;
};

/// A filled triangle of either winding. In 3D it is flat and two-sided. Its area may be zero.
template <int D, class T = float>
  requires Space<D, T>
struct Triangle {
  Vec<D, T> a{T(0)};  ///< A corner.
  Vec<D, T> b{T(0)};  ///< A corner.
  Vec<D, T> c{T(0)};  ///< A corner.

  /// Whether all fields are equal.
  bool operator==(const Triangle&) const = default;
};

/// The weights of `a`, `b` and `c` that give the projection of `point` onto a triangle's plane.
/// They sum to 1, and one is negative outside the triangle. One that is flat to within rounding
/// counts as its longest edge, and one that is a single point gives (1, 0, 0).
template <int D, class T>
[[nodiscard]] CHOQUE_INLINE Vec<3, T> barycentric(const Triangle<D, T>& triangle,
                                                  const VecArg<D, T>& point) {
  Vec<3, T> weights{};
  detail::Simplices<D, T>::barycentric({triangle.a, triangle.b, triangle.c}, point, weights);
  return weights;
}

/// A solid round cylinder with flat caps. Radius 0 makes a segment.
template <std::floating_point T = float>
struct Cylinder {
  Vec<3, T> a{T(0)};  ///< The centre of one cap.
  Vec<3, T> b{T(0)};  ///< The centre of the other. It differs from `a`, unless the radius is 0.
  T radius = 0;       ///< Not negative.

  /// Whether all fields are equal.
  bool operator==(const Cylinder&) const = default;
};

/// A solid round cone. Radius 0 makes a segment.
template <std::floating_point T = float>
struct Cone {
  Vec<3, T> base{T(0)};  ///< The centre of its base.
  Vec<3, T> tip{T(0)};   ///< It differs from `base`, unless the radius is 0.
  T radius = 0;          ///< Of its base; not negative.

  /// Whether all fields are equal.
  bool operator==(const Cone&) const = default;
};

/// Every point `x` with `dot(normal, x) <= offset`: an endless floor or wall, solid
/// all the way down.
template <int D, class T = float>
  requires Space<D, T>
struct HalfSpace {
  Vec<D, T> normal{Vec<3, T>(0, 1, 0)};  ///< Outward, and of any length but 0.
  T offset = 0;                          ///< With a unit normal, the height of its boundary.

  /// The half-space whose boundary passes through `point`, rounded so that it contains the point.
  [[nodiscard]] static CHOQUE_INLINE HalfSpace through(const Vec<D, T>& point,
                                                       const Vec<D, T>& outward) {
    return {outward, detail::Simplices<D, T>::offset_through(point, outward)};
  }

  /// Whether all fields are equal.
  bool operator==(const HalfSpace&) const = default;
};

}  // namespace choque
