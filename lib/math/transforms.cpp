#include <cmath>

#include "choque/math/aabb.hpp"
#include "choque/math/pose.hpp"
#include "choque/math/rotation.hpp"
#include "math/access.hpp"
#include "math/geometry.hpp"
#include "math/instantiate.hpp"

namespace choque {

using detail::Basis;
using detail::Point;

template <int D, class T>
  requires Space<D, T>
Rotation<D, T> Rotation<D, T>::from_angle(T radians)
  requires(D == 2)
{
  const double cosine = std::cos(double{radians});
  const double sine = std::sin(double{radians});
  return Rotation(Mat<D, T>(Basis<2>(cosine, sine, -sine, cosine)));
}

template <int D, class T>
  requires Space<D, T>
Rotation<D, T> Rotation<D, T>::from_axis_angle(const Vec<3, T>& axis, T radians)
  requires(D == 3)
{
  // No turn needs no axis; any other turn about a zero axis is meaningless.
  const Point<3> no_axis(radians == 0 && detail::is_finite(axis) ? 0 : std::nan(""));
  const double half = double{radians} / 2;
  return from_parts(std::cos(half), detail::unit_or(Point<3>(axis), no_axis) * std::sin(half));
}

template <int D, class T>
  requires Space<D, T>
Rotation<D, T> Rotation<D, T>::from_parts(double real, const Vec<3, double>& imaginary)
  requires(D == 3)
{
  const double largest = std::max(std::abs(real), detail::max_abs(imaginary));
  const double w = real / largest;
  const Point<3> v = imaginary / largest;
  const double scale = 2 / (w * w + detail::length_squared(v));
  Basis<3> matrix(1);
  for (int axis = 0; axis < 3; ++axis) {
    const Point<3> turn = glm::cross(v, matrix[axis]);
    matrix[axis] += (turn * w + glm::cross(v, turn)) * scale;
  }
  return Rotation(Mat<D, T>(matrix));
}

template <int D, class T>
  requires Space<D, T>
Rotation<D, T> Rotation<D, T>::operator*(const Rotation& first) const {
  if (first == Rotation()) return *this;
  if (*this == Rotation()) return first;
  // One Newton step towards the nearest orthonormal matrix.
  const Basis<D> product = Basis<D>(matrix_) * Basis<D>(first.matrix_);
  const Basis<D> excess = glm::transpose(product) * product - Basis<D>(1);
  return Rotation(Mat<D, T>(product - product * excess * 0.5));
}

template <int D, class T>
Rotation<D, T> inverse(const Rotation<D, T>& rotation) {
  return detail::Access::make<Rotation<D, T>>(glm::transpose(rotation.matrix()));
}

template <int D, class T>
  requires Space<D, T>
Pose<D, T> Pose<D, T>::operator*(const Pose& first) const {
  const Point<D> moved = Basis<D>(rotation.matrix()) * Point<D>(first.position);
  return {Vec<D, T>(moved + Point<D>(position)), rotation * first.rotation};
}

template <int D, class T>
Pose<D, T> inverse(const Pose<D, T>& pose) {
  const Point<D> back = -Point<D>(pose.position) * Basis<D>(pose.rotation.matrix());
  return {Vec<D, T>(back), inverse(pose.rotation)};
}

template <int D, class T>
  requires Space<D, T>
std::array<Vec<D, T>, (1U << D)> Aabb<D, T>::vertices() const {
  std::array<Vec<D, T>, (1U << D)> corners{};
  for (unsigned corner = 0; corner < corners.size(); ++corner) {
    for (int axis = 0; axis < D; ++axis) {
      const bool high = ((detail::corner_sides(corner) >> axis) & 1U) != 0;
      corners[corner][axis] = high ? max[axis] : min[axis];
    }
  }
  return corners;
}

CHOQUE_INSTANTIATE(class Rotation);
CHOQUE_INSTANTIATE(struct Pose);
CHOQUE_INSTANTIATE(struct Aabb);

#define CHOQUE_INVERSES(D, T)                             \
  template Rotation<D, T> inverse(const Rotation<D, T>&); \
  template Pose<D, T> inverse(const Pose<D, T>&);
CHOQUE_FOR_EACH_SPACE(CHOQUE_INVERSES)

}  // namespace choque
