#pragma once

#include <concepts>

namespace choque {

/// A closed range of numbers: the shadow of a shape on an axis.
template <std::floating_point T = float>
struct Interval {
  T min = 0;  ///< The lower end.
  T max = 0;  ///< The upper end.

  /// Whether all fields are equal.
  bool operator==(const Interval&) const = default;
};

}  // namespace choque
