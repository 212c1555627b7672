#pragma once

#include <array>
#include <glm/gtc/quaternion.hpp>

#include "choque/math/vec.hpp"

namespace choque {
namespace detail {

template <int D, class T>
  requires Space<D, T>
struct Rotations {
  static void from_matrix(const Mat<D, T>& matrix, Mat<D, T>& out);
  static void compose(const Mat<D, T>& second, const Mat<D, T>& first, Mat<D, T>& out);
  static void between(const Vec<D, T>& from, const Vec<D, T>& to, Mat<D, T>& out);
  static void interpolate(const Mat<D, T>& from, const Mat<D, T>& to, T t, Mat<D, T>& out);
};

template <std::floating_point T>
struct Angles {
  static void from_angle(T radians, Mat<2, T>& out);
  static T angle(const Mat<2, T>& matrix);
  static void from_euler(const Vec<3, T>& angles, Mat<3, T>& out);
  static void to_euler(const Mat<3, T>& matrix, Vec<3, T>& out);
};

template <std::floating_point T>
struct Quaternions {
  static void from_axis_angle(const Vec<3, T>& axis, T radians, Mat<3, T>& out);
  static void from_wxyz(const std::array<double, 4>& quaternion, Mat<3, T>& out);
  static void to_wxyz(const Mat<3, T>& matrix, std::array<T, 4>& out);
};

}  // namespace detail

/// A rotation about the origin, held as an orthonormal matrix.
///
/// Factories normalise their input. Input that names no rotation, such as a zero quaternion, gives
/// a matrix of NaN: `validate` reports it, and queries on it find no hit.
template <int D, class T = float>
  requires Space<D, T>
class Rotation {
 public:
  /// The identity.
  Rotation() = default;

  /// Turns +x towards +y by `radians`.
  [[nodiscard]] static CHOQUE_INLINE Rotation from_angle(T radians)
    requires(D == 2)
  {
    Rotation made;
    detail::Angles<T>::from_angle(radians, made.matrix_);
    return made;
  }

  /// Turns counter-clockwise by `radians`, as seen from the tip of `axis`.
  [[nodiscard]] static CHOQUE_INLINE Rotation from_axis_angle(const Vec<3, T>& axis, T radians)
    requires(D == 3)
  {
    Rotation made;
    detail::Quaternions<T>::from_axis_angle(axis, radians, made.matrix_);
    return made;
  }

  /// Turns about x, then y, then z, by these radians. The three axes stay fixed.
  [[nodiscard]] static CHOQUE_INLINE Rotation from_euler(const Vec<3, T>& angles)
    requires(D == 3)
  {
    Rotation made;
    detail::Angles<T>::from_euler(angles, made.matrix_);
    return made;
  }

  /// The least turn that takes the direction of `from` to that of `to`. Opposite directions give a
  /// half turn. A zero vector names no rotation.
  [[nodiscard]] static CHOQUE_INLINE Rotation between(const Vec<D, T>& from, const Vec<D, T>& to) {
    Rotation made;
    detail::Rotations<D, T>::between(from, to, made.matrix_);
    return made;
  }

  /// The rotation of a quaternion of any non-zero length.
  template <std::floating_point U = T, glm::qualifier Q = glm::defaultp>
  [[nodiscard]] static CHOQUE_INLINE Rotation from_quat(const glm::qua<U, Q>& quat)
    requires(D == 3)
  {
    Rotation made;
    detail::Quaternions<T>::from_wxyz({static_cast<double>(quat.w), static_cast<double>(quat.x),
                                       static_cast<double>(quat.y), static_cast<double>(quat.z)},
                                      made.matrix_);
    return made;
  }

  /// The rotation nearest to a matrix, which may be scaled or have drifted. One that mirrors or
  /// flattens names no rotation. The `matrix()` of a rotation gives that rotation back exactly.
  [[nodiscard]] static CHOQUE_INLINE Rotation from_matrix(const Mat<D, T>& matrix) {
    Rotation made;
    detail::Rotations<D, T>::from_matrix(matrix, made.matrix_);
    return made;
  }

  /// The unit quaternion whose `w` is not negative.
  [[nodiscard]] CHOQUE_INLINE glm::qua<T, glm::defaultp> to_quat() const
    requires(D == 3)
  {
    std::array<T, 4> wxyz{};
    detail::Quaternions<T>::to_wxyz(matrix_, wxyz);
    glm::qua<T, glm::defaultp> quat{};
    quat.w = wxyz[0];
    quat.x = wxyz[1];
    quat.y = wxyz[2];
    quat.z = wxyz[3];
    return quat;
  }

  /// Angles that `from_euler` turns into this rotation. That about y is within a right angle of 0.
  [[nodiscard]] CHOQUE_INLINE Vec<3, T> to_euler() const
    requires(D == 3)
  {
    Vec<3, T> angles{};
    detail::Angles<T>::to_euler(matrix_, angles);
    return angles;
  }

  /// In radians, from -pi to pi.
  [[nodiscard]] T angle() const
    requires(D == 2)
  {
    return detail::Angles<T>::angle(matrix_);
  }

  /// The matrix, whose columns are the rotated x, y and z axes.
  [[nodiscard]] const Mat<D, T>& matrix() const { return matrix_; }

  /// Rotates a point or a direction.
  [[nodiscard]] CHOQUE_INLINE Vec<D, T> operator*(const Vec<D, T>& point) const {
    return matrix_ * point;
  }

  /// Rotates by `first`, then by this. The product is renormalised, so long chains do not drift.
  [[nodiscard]] CHOQUE_INLINE Rotation operator*(const Rotation& first) const {
    Rotation both;
    detail::Rotations<D, T>::compose(matrix_, first.matrix_, both.matrix_);
    return both;
  }

  /// Whether the matrices are equal, entry by entry.
  [[nodiscard]] bool operator==(const Rotation& other) const { return matrix_ == other.matrix_; }

 private:
  template <int E, class U>
  friend Rotation<E, U> inverse(const Rotation<E, U>& rotation);
  template <int E, class U>
  friend Rotation<E, U> interpolated(const Rotation<E, U>& from, const Rotation<E, U>& to,
                                     std::type_identity_t<U> t);

  Mat<D, T> matrix_{T(1)};
};

/// The rotation that undoes `rotation`.
template <int D, class T>
[[nodiscard]] CHOQUE_INLINE Rotation<D, T> inverse(const Rotation<D, T>& rotation) {
  Rotation<D, T> back;
  back.matrix_ = glm::transpose(rotation.matrix_);
  return back;
}

/// The rotation at `t` of a steady turn, the short way, from `from` at 0 to `to` at 1. Both ends
/// are exact, and `t` may lie beyond them. A half turn takes one of its two ways, the same for any
/// `t`.
template <int D, class T>
[[nodiscard]] CHOQUE_INLINE Rotation<D, T> interpolated(const Rotation<D, T>& from,
                                                        const Rotation<D, T>& to,
                                                        std::type_identity_t<T> t) {
  Rotation<D, T> made;
  detail::Rotations<D, T>::interpolate(from.matrix_, to.matrix_, t, made.matrix_);
  return made;
}

}  // namespace choque
