#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <limits>

#include "choque/math/aabb.hpp"
#include "choque/math/pose.hpp"
#include "choque/math/vec.hpp"

// Method 16 is the same as method 0, except for half-precision types.
static_assert(FLT_EVAL_METHOD == 0 || FLT_EVAL_METHOD == 16,
              "choque: the exact predicates need each operation rounded to its own type, which the "
              "x87 unit does not do: compile with -msse2 -mfpmath=sse");

#if defined(__GNUC__) && !defined(__clang__) && defined(__SSE2__) && !defined(__AVX__)
#define CHOQUE_GCC_SSE2
#endif

namespace choque::detail {

/// The algorithms for one pair work in double whatever the shapes' scalar. docs/architecture.md
/// says what that costs.
template <int D>
using Point = Vec<D, double>;

template <int D>
using Basis = Mat<D, double>;

inline constexpr double infinity = std::numeric_limits<double>::infinity();

template <std::floating_point T>
inline constexpr double epsilon = std::numeric_limits<T>::epsilon();

// Bounds on the relative error of a formula. Each of its operations loses at most half an epsilon.

/// A dot product, a cross product or a unit vector.
template <std::floating_point T>
inline constexpr T product_error = 4 * epsilon<T>;

/// A point that is turned and then moved.
template <std::floating_point T>
inline constexpr T transform_error = 8 * epsilon<T>;

/// A test on two such points, such as their heights along an axis.
template <std::floating_point T>
inline constexpr T formula_error = 16 * epsilon<T>;

// Every tolerance is an error bound, or one of these three multiples of it.

/// The error of a difference, when each of its two terms may be off by `error`.
inline double of_both(double error) { return 2 * error; }

/// A length that is certainly real: twice what a difference may be off by.
inline double clear_of(double error) { return 4 * error; }

/// Where a search may stop, so that what it leaves cannot change a test against `error`.
inline double well_within(double error) { return error / 4; }

/// A length between these can be squared, and two squares multiplied, within the range of a double.
inline constexpr double least_safe_length = 1e-60;
inline constexpr double greatest_safe_length = 1e60;

/// A square above this, and below its inverse, has lost no digits to underflow or overflow.
inline constexpr double least_safe_square = 1e-280;

template <int D, class T>
inline T length_squared(const Vec<D, T>& v) {
  return glm::dot(v, v);
}

/// `std::min` and `std::max`, without a branch. GCC makes one whenever an argument is a constant,
/// and geometry mispredicts it half the time.
template <std::totally_ordered N>
inline N lesser(N a, N b) {
#ifdef CHOQUE_GCC_SSE2
  if constexpr (std::same_as<N, double>) {
    asm("minsd {%1, %0|%0, %1}" : "+x"(b) : "x"(a));
    return b;
  }
#endif
  return b < a ? b : a;
}

template <std::totally_ordered N>
inline N greater(N a, N b) {
#ifdef CHOQUE_GCC_SSE2
  if constexpr (std::same_as<N, double>) {
    asm("maxsd {%1, %0|%0, %1}" : "+x"(b) : "x"(a));
    return b;
  }
#endif
  return a < b ? b : a;
}

/// Unlike `std::clamp`, it is defined for any bounds. NaN becomes `high`.
inline double clamped(double value, double low, double high) {
  return greater(low, lesser(high, value));
}

// GLM's own `abs`, `min` and `max` call through a function pointer, and the linker may pick a copy
// of that function that the user compiled with other flags.

template <int D, class T>
inline Vec<D, T> abs_each(Vec<D, T> v) {
  for (int axis = 0; axis < D; ++axis) v[axis] = std::abs(v[axis]);
  return v;
}

template <int D, class T>
inline Vec<D, T> min_each(Vec<D, T> a, const Vec<D, T>& b) {
  for (int axis = 0; axis < D; ++axis) a[axis] = lesser(a[axis], b[axis]);
  return a;
}

template <int D, class T>
inline Vec<D, T> max_each(Vec<D, T> a, const Vec<D, T>& b) {
  for (int axis = 0; axis < D; ++axis) a[axis] = greater(a[axis], b[axis]);
  return a;
}

/// The point of a box that is nearest to `point`.
template <int D, class T>
inline Vec<D, T> clamped(const Vec<D, T>& point, const Aabb<D, T>& box) {
  return min_each(max_each(point, box.min), box.max);
}

/// An upper bound on the length that needs no root, and that is NaN if any component is.
template <int D, class T>
inline T sum_abs(const Vec<D, T>& v) {
  T sum = std::abs(v[0]);
  for (int axis = 1; axis < D; ++axis) sum += std::abs(v[axis]);
  return sum;
}

template <int D, class T>
inline T max_abs(const Vec<D, T>& v) {
  T most = std::abs(v[0]);
  for (int axis = 1; axis < D; ++axis) most = greater(most, std::abs(v[axis]));
  return most;
}

template <int D, class T>
inline int largest_axis(const Vec<D, T>& v) {
  int largest = 0;
  for (int axis = 1; axis < D; ++axis) {
    if (std::abs(v[axis]) > std::abs(v[largest])) largest = axis;
  }
  return largest;
}

template <int D>
inline std::uint32_t index_of_shortest(const std::array<Point<D>, 3>& vectors) {
  const double first = length_squared(vectors[0]);
  const double second = length_squared(vectors[1]);
  const auto third_wins =
      static_cast<std::uint32_t>(length_squared(vectors[2]) < lesser(first, second));
  return std::max(2 * third_wins, static_cast<std::uint32_t>(second < first));
}

template <int D, class T>
inline bool is_finite(const Vec<D, T>& v) {
  bool finite = true;
  for (int axis = 0; axis < D; ++axis) finite &= std::isfinite(v[axis]);
  return finite;
}

/// 0 for a finite value and NaN for any other. Added to a result, it marks it without a branch.
inline double nan_if_invalid(double value) { return value * 0; }

template <int D>
inline Point<D> unit_axis(int axis, double sign = 1) {
  Point<D> v(0);
  v[axis] = sign;
  return v;
}

/// `v` at unit length, however short or long it is. Zero gives `fallback`.
template <int D>
inline Point<D> unit_or(const Point<D>& v, const Point<D>& fallback = unit_axis<D>(0)) {
  const double squared = length_squared(v);
  if (squared > least_safe_square && squared < 1 / least_safe_square) return v / std::sqrt(squared);
  const double largest = max_abs(v);
  return largest > 0 ? (v / largest) / glm::length(v / largest) : fallback;
}

/// The 2D cross product: positive when `b` is counter-clockwise from `a`.
inline double cross(const Point<2>& a, const Point<2>& b) { return a.x * b.y - a.y * b.x; }

/// A vector perpendicular to `v`. In 2D it points out of a counter-clockwise edge `v`.
inline Point<2> perpendicular(const Point<2>& v) { return {v.y, -v.x}; }

inline Point<3> perpendicular(const Point<3>& v) {
  return std::abs(v.x) > std::abs(v.z) ? Point<3>(-v.y, v.x, 0) : Point<3>(0, -v.z, v.y);
}

/// A unit vector across a unit axis. No such choice is continuous over all axes. This one jumps
/// only near an odd slant, which the upright and lying shapes of a level never have.
inline Point<3> steady_perpendicular(const Point<3>& axis) {
  const Point<3> slant(0.8, 0.3, 0.52);
  const double cosine = glm::dot(slant, axis);
  return unit_or(cosine * cosine < 0.98 ? slant - axis * cosine : perpendicular(axis));
}

/// The part of `v` that is perpendicular to `along`, which is not zero.
template <int D>
inline Point<D> rejection(const Point<D>& v, const Point<D>& along) {
  return v - along * (glm::dot(v, along) / length_squared(along));
}

/// The cross product, kept perpendicular to both vectors even when they are nearly parallel.
inline Point<3> common_normal(const Point<3>& a, const Point<3>& b) {
  return length_squared(a) > 0 ? glm::cross(a, rejection(b, a)) : Point<3>(0);
}

template <int D>
inline double distance_to_segment(const Point<D>& point, const Point<D>& a, const Point<D>& b) {
  const double span = length_squared(b - a);
  const double t = span > 0 ? std::clamp(glm::dot(point - a, b - a) / span, 0.0, 1.0) : 0.0;
  return glm::length(point - a - (b - a) * t);
}

/// The box that any other replaces when the two are merged.
template <int D, class T>
inline Aabb<D, T> empty_box() {
  constexpr T far = std::numeric_limits<T>::infinity();
  return {Vec<D, T>(far), Vec<D, T>(-far)};
}

/// The largest magnitude among the coordinates of a box.
template <int D, class T>
inline T magnitude(const Aabb<D, T>& box) {
  return std::max(max_abs(box.min), max_abs(box.max));
}

/// A point under a pose, rounded once.
template <int D, class U, class T>
inline Vec<D, T> placed(const Vec<D, U>& point, const Pose<D, T>& pose) {
  return Vec<D, T>(Basis<D>(pose.rotation.matrix()) * Point<D>(point) + Point<D>(pose.position));
}

}  // namespace choque::detail
