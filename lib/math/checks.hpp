#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "choque/math/aabb.hpp"
#include "choque/math/limits.hpp"
#include "choque/math/pose.hpp"
#include "choque/math/result.hpp"
#include "math/geometry.hpp"

namespace choque::detail {

/// `value` to so many significant digits, the same in any locale.
std::string to_text(double value, int digits = 6);

/// Turns "is negative" into "radius is negative".
Error about(std::string_view subject, Error error);

/// Turns "is not finite" into "point 7 is not finite", and records the index.
Error about(std::string_view subject, std::size_t index, Error error);

Result<void> check_count(std::string_view things, std::size_t count, std::size_t limit,
                         std::string_view limit_name);

/// Throws unless `index` is below `count`. `thing` is what the message calls an element.
void require_index(std::string_view thing, std::size_t index, std::size_t count);

/// Why a number that is not within `limit` was refused.
Error range_error(bool finite, double limit);

template <int D, class T>
inline bool is_in_range(const Vec<D, T>& point) {
  bool within = true;
  for (int axis = 0; axis < D; ++axis) within &= std::abs(point[axis]) <= limits::max_coordinate<T>;
  return within;
}

/// The checks below give messages that lack a subject; `about` supplies it.
template <int D, class T>
Result<void> check_point(const Vec<D, T>& point) {
  if (is_in_range(point)) return {};
  return range_error(is_finite(point), limits::max_coordinate<T>);
}

/// Whether a box is finite and not inverted. Boxes alone have no limit on their magnitude.
template <int D, class T>
bool is_valid(const Aabb<D, T>& box) {
  constexpr T most = std::numeric_limits<T>::max();
  bool valid = true;
  for (int axis = 0; axis < D; ++axis) {
    valid &= -most <= box.min[axis];
    valid &= box.min[axis] <= box.max[axis];
    valid &= box.max[axis] <= most;
  }
  return valid;
}

/// Why a box is not valid.
template <int D, class T>
Error box_error(const Aabb<D, T>& box) {
  if (!is_finite(box.min) || !is_finite(box.max)) return range_error(false, 0);
  return {ErrorCode::NegativeSize, "is inverted: min is greater than max"};
}

template <int D, class T>
bool is_orthonormal(const Mat<D, T>& matrix) {
  T error = 0;
  for (int i = 0; i < D; ++i) {
    for (int j = 0; j <= i; ++j) error += std::abs(glm::dot(matrix[i], matrix[j]) - T(i == j));
  }
  return error <= 32 * std::numeric_limits<T>::epsilon();
}

template <int D, class T>
Result<void> check_rotation(const Rotation<D, T>& rotation) {
  if (is_orthonormal(rotation.matrix())) return {};
  return Error{ErrorCode::InvalidRotation,
               "is not a rotation: its angle, axis or quaternion was zero-length or not finite"};
}

/// Unlike the others, this message has its subject.
template <int D, class T>
Result<void> check_pose(const Pose<D, T>& pose) {
  if (auto ok = check_point(pose.position); !ok) return about("the pose's position", ok.error());
  if (auto ok = check_rotation(pose.rotation); !ok) return about("the pose's rotation", ok.error());
  return {};
}

}  // namespace choque::detail
