#include <cmath>

#include "choque/math/pose.hpp"
#include "choque/math/rotation.hpp"
#include "math/checks.hpp"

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
  if (!(glm::determinant(directions) > product_error<T>)) {
    basis *= std::nan("");
  } else if (is_orthonormal(matrix) && is_orthonormal(glm::transpose(matrix))) {
    out = matrix;
    return;
  }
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

template <std::floating_point T>
void Angles<T>::from_euler(const Vec<3, T>& angles, Mat<3, T>& out) {
  Basis<3> all(1);
  for (int axis = 0; axis < 3; ++axis) {
    Basis<3> turn(1);
    Quaternions<double>::from_axis_angle(unit_axis<3>(axis), angles[axis], turn);
    Rotations<3, double>::compose(turn, Basis<3>(all), all);
  }
  out = Mat<3, T>(all);
}

/// Mike Day's method: the turn about x is read once that about z is undone, so the two agree even
/// in gimbal lock, where either alone is mere rounding.
template <std::floating_point T>
void Angles<T>::to_euler(const Mat<3, T>& matrix, Vec<3, T>& out) {
  const Basis<3> m(matrix);
  const double z = std::atan2(m[0].y, m[0].x);
  const double cosine = std::cos(z);
  const double sine = std::sin(z);
  out = Vec<3, T>(std::atan2(sine * m[2].x - cosine * m[2].y, cosine * m[1].y - sine * m[1].x),
                  std::atan2(-m[0].z, glm::length(Point<2>(m[0]))), z);
}

template <int D, class T>
  requires Space<D, T>
void Rotations<D, T>::between(const Vec<D, T>& from, const Vec<D, T>& to, Mat<D, T>& out) {
  const Point<D> no_direction(std::nan(""));
  const Point<D> a = unit_or(Point<D>(from), no_direction);
  const Point<D> b = unit_or(Point<D>(to), no_direction);
  if constexpr (D == 2) {
    const Point<2> x = unit_or(Point<2>(glm::dot(a, b), cross(a, b)), no_direction);
    out = Mat<2, T>(Basis<2>(x.x, x.y, -x.y, x.x));
  } else {
    // The sum and the difference are twice the cosine and the sine of half the angle.
    const Point<3> axis = unit_or(common_normal(a, b), unit_or(perpendicular(a)));
    const Point<3> imaginary = axis * glm::length(a - b);
    Quaternions<T>::from_wxyz({glm::length(a + b), imaginary.x, imaginary.y, imaginary.z}, out);
  }
}

template <int D, class T>
  requires Space<D, T>
void Rotations<D, T>::interpolate(const Mat<D, T>& from, const Mat<D, T>& to, T t, Mat<D, T>& out) {
  if (t == 0 || t == 1 || (from == to && std::isfinite(t))) {
    out = t == 1 ? to : from;
    return;
  }
  const Basis<D> whole = Basis<D>(to) * glm::transpose(Basis<D>(from));
  Basis<D> part(1);
  if constexpr (D == 2) {
    Angles<double>::from_angle(t * Angles<double>::angle(whole), part);
  } else {
    std::array<double, 4> wxyz{};
    Quaternions<double>::to_wxyz(whole, wxyz);
    const Point<3> imaginary(wxyz[1], wxyz[2], wxyz[3]);
    const double angle = 2 * std::atan2(glm::length(imaginary), wxyz[0]);
    Quaternions<double>::from_axis_angle(imaginary, t * angle, part);
  }
  Rotations<D, double>::compose(Basis<D>(part), Basis<D>(from), part);
  out = Mat<D, T>(part);
}

template <int D, class T>
  requires Space<D, T>
void Poses<D, T>::lerp(const Vec<D, T>& from, const Vec<D, T>& to, T t, Vec<D, T>& out) {
  // `std::lerp` is an inline function, so the linker could take the user's copy.
  const Point<D> whole = Point<D>(to) - Point<D>(from);
  out = t == 1 ? to : Vec<D, T>(Point<D>(from) + whole * double{t});
}

/// The last row of an inverted matrix is off by its rounding.
template <int D, class T>
  requires Space<D, T>
bool Poses<D, T>::is_affine(const Mat<D + 1, T>& matrix) {
  T error = 0;
  for (int column = 0; column <= D; ++column) error += std::abs(matrix[column][D] - T(column == D));
  return error <= formula_error<T>;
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
