#pragma once

#include "choque/math/rotation.hpp"
#include "choque/math/vec.hpp"

namespace choque {

/// A rigid placement: rotate about the origin, then translate.
template <int D, class T = float>
  requires Space<D, T>
struct Pose {
  Vec<D, T> position{T(0)};   ///< Where the origin goes.
  Rotation<D, T> rotation{};  ///< Applied before the translation.

  /// Places a point.
  [[nodiscard]] Vec<D, T> operator*(const Vec<D, T>& point) const {
    return rotation * point + position;
  }

  /// Applies `first`, then this.
  [[nodiscard]] Pose operator*(const Pose& first) const;
};

/// The pose that undoes `pose`.
template <int D, class T>
[[nodiscard]] Pose<D, T> inverse(const Pose<D, T>& pose);

}  // namespace choque
