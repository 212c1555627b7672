#pragma once

#include <glm/mat4x4.hpp>
#include <type_traits>

#include "choque/math/ray.hpp"
#include "choque/math/rotation.hpp"
#include "choque/math/vec.hpp"

namespace choque {

template <int D, class T = float>
  requires Space<D, T>
struct Pose;

namespace detail {

template <int D, class T>
  requires Space<D, T>
struct Poses {
  /// Rounds once, where `Pose * point` rounds each product.
  static void place(const Pose<D, T>& pose, const Vec<D, T>& point, Vec<D, T>& out);
  static void lerp(const Vec<D, T>& from, const Vec<D, T>& to, T t, Vec<D, T>& out);
  static bool is_affine(const Mat<D + 1, T>& matrix);
};

}  // namespace detail

/// A rigid placement: rotate about the origin, then translate.
template <int D, class T>
  requires Space<D, T>
struct Pose {
  Vec<D, T> position{T(0)};   ///< Where the origin goes.
  Rotation<D, T> rotation{};  ///< Applied before the translation.

  /// The pose of a homogeneous matrix, without its scale, as in `Rotation::from_matrix`. One that
  /// mirrors, flattens or projects gives a rotation of NaN.
  [[nodiscard]] static CHOQUE_INLINE Pose from_matrix(const Mat<D + 1, T>& matrix) {
    const Mat<D, T> linear =
        detail::Poses<D, T>::is_affine(matrix) ? Mat<D, T>(matrix) : Mat<D, T>(T(0));
    return {Vec<D, T>(matrix[D]), Rotation<D, T>::from_matrix(linear)};
  }

  /// As a homogeneous matrix: GLM's 3 by 3 in 2D, and 4 by 4 in 3D.
  [[nodiscard]] CHOQUE_INLINE Mat<D + 1, T> matrix() const {
    Mat<D + 1, T> whole(rotation.matrix());
    whole[D] = Vec<D + 1, T>(position, T(1));
    return whole;
  }

  /// Places a point.
  [[nodiscard]] CHOQUE_INLINE Vec<D, T> operator*(const Vec<D, T>& point) const {
    return rotation * point + position;
  }

  /// Applies `first`, then this.
  [[nodiscard]] CHOQUE_INLINE Pose operator*(const Pose& first) const {
    Pose both{position, rotation * first.rotation};
    detail::Poses<D, T>::place(*this, first.position, both.position);
    return both;
  }

  /// Whether all fields are equal.
  bool operator==(const Pose&) const = default;
};

/// The pose that undoes `pose`.
template <int D, class T>
[[nodiscard]] CHOQUE_INLINE Pose<D, T> inverse(const Pose<D, T>& pose) {
  const Pose<D, T> turn_back{Vec<D, T>(T(0)), inverse(pose.rotation)};
  Pose<D, T> back = turn_back;
  detail::Poses<D, T>::place(turn_back, -pose.position, back.position);
  return back;
}

/// The pose at `t` as the position moves in a line and the rotation turns steadily, the short way.
/// It is the motion of `sweep_turning`.
template <int D, class T>
[[nodiscard]] CHOQUE_INLINE Pose<D, T> interpolated(const Pose<D, T>& from, const Pose<D, T>& to,
                                                    std::type_identity_t<T> t) {
  Pose<D, T> made{from.position, interpolated(from.rotation, to.rotation, t)};
  detail::Poses<D, T>::lerp(from.position, to.position, t, made.position);
  return made;
}

/// The ray after `pose` is applied to it. Its points keep their `t`.
template <int D, class T>
[[nodiscard]] CHOQUE_INLINE Ray<D, T> transformed(const Ray<D, T>& ray,
                                                  const std::type_identity_t<Pose<D, T>>& pose) {
  Ray<D, T> moved = ray;
  detail::Poses<D, T>::place(pose, ray.origin, moved.origin);
  detail::Poses<D, T>::place({Vec<D, T>(T(0)), pose.rotation}, ray.direction, moved.direction);
  return moved;
}

}  // namespace choque
