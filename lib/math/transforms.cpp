#include <cmath>

#include "choque/math/pose.hpp"
#include "choque/math/rotation.hpp"
#include "math/geometry.hpp"
#include "math/instantiate.hpp"

namespace choque::detail {

template <int D, class T>
  requires Space<D, T>
void Rotations<D, T>::from_angle(T radians, Mat<D, T>& out)
  requires(D == 2)
{
  const double cosine = std::cos(double{radians});
  const double sine = std::sin(double{radians});
  out = Mat<D, T>(Basis<2>(cosine, sine, -sine, cosine));
}

template <int D, class T>
  requires Space<D, T>
void Rotations<D, T>::from_axis_angle(const Vec<3, T>& axis, T radians, Mat<D, T>& out)
  requires(D == 3)
{
  // No turn needs no axis; any other turn about a zero axis is meaningless.
  const Point<3> no_axis(radians == 0 && is_finite(axis) ? 0 : std::nan(""));
  const double half = double{radians} / 2;
  const Point<3> imaginary = unit_or(Point<3>(axis), no_axis) * std::sin(half);
  from_wxyz({std::cos(half), imaginary.x, imaginary.y, imaginary.z}, out);
}

template <int D, class T>
  requires Space<D, T>
void Rotations<D, T>::from_wxyz(const std::array<double, 4>& quaternion, Mat<D, T>& out)
  requires(D == 3)
{
  const Point<3> imaginary(quaternion[1], quaternion[2], quaternion[3]);
  const double largest = std::max(std::abs(quaternion[0]), max_abs(imaginary));
  const double w = quaternion[0] / largest;
  const Point<3> v = imaginary / largest;
  const double scale = 2 / (w * w + length_squared(v));
  Basis<3> matrix(1);
  for (int axis = 0; axis < 3; ++axis) {
    const Point<3> turn = glm::cross(v, matrix[axis]);
    matrix[axis] += (turn * w + glm::cross(v, turn)) * scale;
  }
  out = Mat<D, T>(matrix);
}

template <int D, class T>
  requires Space<D, T>
void Rotations<D, T>::compose(const Mat<D, T>& second, const Mat<D, T>& first, Mat<D, T>& out) {
  if (const Mat<D, T> identity(1); first == identity || second == identity) {
    out = first == identity ? second : first;
    return;
  }
  // One Newton step towards the nearest orthonormal matrix.
  const Basis<D> product = Basis<D>(second) * Basis<D>(first);
  const Basis<D> excess = glm::transpose(product) * product - Basis<D>(1);
  out = Mat<D, T>(product - product * excess * 0.5);
}

template <int D, class T>
  requires Space<D, T>
void Poses<D, T>::place(const Pose<D, T>& pose, const Vec<D, T>& point, Vec<D, T>& out) {
  out = placed(point, pose);
}

CHOQUE_INSTANTIATE(struct Rotations);
CHOQUE_INSTANTIATE(struct Poses);

}  // namespace choque::detail
