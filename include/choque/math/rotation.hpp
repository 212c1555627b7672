#pragma once

#include <glm/gtc/quaternion.hpp>

#include "choque/math/vec.hpp"

namespace choque {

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
  [[nodiscard]] static Rotation from_angle(T radians)
    requires(D == 2);

  /// Turns counter-clockwise by `radians`, as seen from the tip of `axis`.
  [[nodiscard]] static Rotation from_axis_angle(const Vec<3, T>& axis, T radians)
    requires(D == 3);

  /// The rotation of a quaternion of any non-zero length.
  template <std::floating_point U = T, glm::qualifier Q = glm::defaultp>
  [[nodiscard]] static Rotation from_quat(const glm::qua<U, Q>& quat)
    requires(D == 3)
  {
    return from_parts(static_cast<double>(quat.w), Vec<3, double>(quat.x, quat.y, quat.z));
  }

  /// The matrix, whose columns are the rotated x, y and z axes.
  [[nodiscard]] const Mat<D, T>& matrix() const { return matrix_; }

  /// Rotates a point or a direction.
  [[nodiscard]] Vec<D, T> operator*(const Vec<D, T>& point) const { return matrix_ * point; }

  /// Rotates by `first`, then by this. The product is renormalised, so long chains do not drift.
  [[nodiscard]] Rotation operator*(const Rotation& first) const;

  /// Whether the matrices are equal, entry by entry.
  [[nodiscard]] bool operator==(const Rotation& other) const { return matrix_ == other.matrix_; }

 private:
  friend detail::Access;

  explicit Rotation(const Mat<D, T>& matrix) : matrix_(matrix) {}
  static Rotation from_parts(double real, const Vec<3, double>& imaginary)
    requires(D == 3);

  Mat<D, T> matrix_{T(1)};
};

/// The rotation that undoes `rotation`.
template <int D, class T>
[[nodiscard]] Rotation<D, T> inverse(const Rotation<D, T>& rotation);

}  // namespace choque
