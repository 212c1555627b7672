#pragma once

#include <array>

#include "choque/math/aabb.hpp"
#include "choque/math/pose.hpp"
#include "choque/math/vec.hpp"

namespace choque {

/// A solid ball; in 2D, a disc. Radius 0 makes a point.
template <int D, class T = float>
  requires Space<D, T>
struct Sphere {
  Vec<D, T> center{T(0)};  ///< The centre.
  T radius = 0;            ///< Not negative.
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
};

/// Every point within `radius` of the segment from `a` to `b`. Radius 0 makes a segment.
template <int D, class T = float>
  requires Space<D, T>
struct Capsule {
  Vec<D, T> a{T(0)};  ///< The centre of one cap.
  Vec<D, T> b{T(0)};  ///< The centre of the other.
  T radius = 0;       ///< Not negative.
};

/// A filled triangle of either winding. In 3D it is flat and two-sided. Its area may be zero.
template <int D, class T = float>
  requires Space<D, T>
struct Triangle {
  Vec<D, T> a{T(0)};  ///< A corner.
  Vec<D, T> b{T(0)};  ///< A corner.
  Vec<D, T> c{T(0)};  ///< A corner.
};

/// A solid round cylinder with flat caps. Radius 0 makes a segment.
template <std::floating_point T = float>
struct Cylinder {
  Vec<3, T> a{T(0)};  ///< The centre of one cap.
  Vec<3, T> b{T(0)};  ///< The centre of the other. It differs from `a`, unless the radius is 0.
  T radius = 0;       ///< Not negative.
};

/// A solid round cone. Radius 0 makes a segment.
template <std::floating_point T = float>
struct Cone {
  Vec<3, T> base{T(0)};  ///< The centre of its base.
  Vec<3, T> tip{T(0)};   ///< It differs from `base`, unless the radius is 0.
  T radius = 0;          ///< Of its base; not negative.
};

/// Every point `x` with `dot(normal, x) <= offset`: an endless floor or wall, solid
/// all the way down.
template <int D, class T = float>
  requires Space<D, T>
struct HalfSpace {
  Vec<D, T> normal{Vec<3, T>(0, 1, 0)};  ///< Outward, and of any length but 0.
  T offset = 0;                          ///< With a unit normal, the height of its boundary.
};

}  // namespace choque
