#pragma once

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
};

}  // namespace detail

/// A rigid placement: rotate about the origin, then translate.
template <int D, class T>
  requires Space<D, T>
struct Pose {
  Vec<D, T> position{T(0)};   ///< Where the origin goes.
  Rotation<D, T> rotation{};  ///< Applied before the translation.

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
};

/// The pose that undoes `pose`.
template <int D, class T>
[[nodiscard]] CHOQUE_INLINE Pose<D, T> inverse(const Pose<D, T>& pose) {
  const Pose<D, T> turn_back{Vec<D, T>(T(0)), inverse(pose.rotation)};
  Pose<D, T> back = turn_back;
  detail::Poses<D, T>::place(turn_back, -pose.position, back.position);
  return back;
}

}  // namespace choque
