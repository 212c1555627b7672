#include <cmath>

#include "choque/math/pose.hpp"
#include "choque/math/rotation.hpp"
#include "math/geometry.hpp"

namespace choque::detail {

template <std::floating_point T>
void Angles<T>::from_angle(T radians, Mat<2, T>& out) {
  const double cosine = std::cos(double{radians});
  const double sine = std::sin(double{radians});
  out = Mat<2, T>(Basis<2>(cosine, sine, -sine, cosine));
}

template <std::floating_point T>
void Quaternions<T>::from_axis_angle(const Vec<3, T>& axis, T radians, Mat<3, T>& out) {
  // No turn needs no axis; any other turn about a zero axis is meaningless.
  const Point<3> no_axis(radians == 0 && is_finite(axis) ? 0 : std::nan(""));
  const double half = double{radians} / 2;
  const Point<3> imaginary = unit_or(Point<3>(axis), no_axis) * std::sin(half);
  from_wxyz({std::cos(half), imaginary.x, imaginary.y, imaginary.z}, out);
}

template <std::floating_point T>
void Quaternions<T>::from_wxyz(const std::array<double, 4>& quaternion, Mat<3, T>& out) {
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
  out = Mat<3, T>(matrix);
}

/// The polar decomposition, by Newton's method: the mean of a matrix and its inverse transpose is
/// nearer to orthonormal. Balancing their sizes first makes a few steps enough for any stretch.
template <int D, class T>
  requires Space<D, T>
void Rotations<D, T>::from_matrix(const Mat<D, T>& matrix, Mat<D, T>& out) {
  const auto size_of = [](const Basis<D>& basis) {
    return greater(greater(max_abs(basis[0]), max_abs(basis[1])), max_abs(basis[D - 1]));
  };
  Basis<D> basis(matrix);
  basis /= size_of(basis);
  Basis<D> directions = basis;
  for (int axis = 0; axis < D; ++axis) directions[axis] = unit_or(basis[axis], Point<D>(0));
  if (!(glm::determinant(directions) > product_error<T>)) basis *= std::nan("");
  for (int step = 0; step < 12; ++step) {
    const Basis<D> dual = glm::transpose(glm::inverse(basis));
    const double balance = std::sqrt(size_of(dual) / size_of(basis));
    basis = (basis * balance + dual / balance) * 0.5;
  }
  out = Mat<D, T>(basis);
}

template <std::floating_point T>
void Quaternions<T>::to_wxyz(const Mat<3, T>& matrix, std::array<T, 4>& out) {
  // Each row is the quaternion times four times one of its parts. The largest is the most exact.
  const Basis<3> m(matrix);
  const std::array<std::array<double, 4>, 4> rows{{
      {1 + m[0].x + m[1].y + m[2].z, m[1].z - m[2].y, m[2].x - m[0].z, m[0].y - m[1].x},
      {m[1].z - m[2].y, 1 + m[0].x - m[1].y - m[2].z, m[0].y + m[1].x, m[2].x + m[0].z},
      {m[2].x - m[0].z, m[0].y + m[1].x, 1 - m[0].x + m[1].y - m[2].z, m[1].z + m[2].y},
      {m[0].y - m[1].x, m[2].x + m[0].z, m[1].z + m[2].y, 1 - m[0].x - m[1].y + m[2].z},
  }};
  std::size_t best = 0;
  for (std::size_t i = 1; i < 4; ++i) best = rows[i][i] > rows[best][best] ? i : best;
  double squared = 0;
  for (const double part : rows[best]) squared += part * part;
  const double length = rows[best][0] < 0 ? -std::sqrt(squared) : std::sqrt(squared);
  for (std::size_t i = 0; i < 4; ++i) out[i] = static_cast<T>(rows[best][i] / length);
}

template <std::floating_point T>
T Angles<T>::angle(const Mat<2, T>& matrix) {
  return static_cast<T>(std::atan2(double{matrix[0].y}, double{matrix[0].x}));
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

// These are built for every space, since queries in float also turn things in double.
template struct Angles<float>;
template struct Angles<double>;
template struct Quaternions<float>;
template struct Quaternions<double>;
template struct Rotations<2, float>;
template struct Rotations<2, double>;
template struct Rotations<3, float>;
template struct Rotations<3, double>;
template struct Poses<2, float>;
template struct Poses<2, double>;
template struct Poses<3, float>;
template struct Poses<3, double>;

}  // namespace choque::detail
