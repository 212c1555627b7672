#pragma once

#include <limits>

#include "choque/math/vec.hpp"

namespace choque {

/// The points `origin + t * direction` for `t` from 0 to `max_t`, both included.
template <int D, class T = float>
  requires Space<D, T>
struct Ray {
  Vec<D, T> origin{T(0)};                        ///< The point at `t = 0`.
  Vec<D, T> direction{T(0)};                     ///< Any length. If zero, the ray is its origin.
  T max_t = std::numeric_limits<T>::infinity();  ///< Where the ray ends.

  /// Whether all fields are equal.
  bool operator==(const Ray&) const = default;
};

}  // namespace choque
