#pragma once

#include <concepts>

#include "shapes/core.hpp"

/// Both tolerances are in proportion to the shapes, so no unit of length is built in.
namespace choque::detail {

/// Lengths below this are lost in the rounding of our own arithmetic on a pair.
/// It is NaN or infinite if either core is.
template <int D>
inline double noise(const Core<D>& a, const Core<D>& b) {
  return 16 * epsilon<double> * (a.scale() + b.scale());
}

/// Gives the slack of a pair: how far the rounding of the user's scalar may have moved shapes that
/// were meant to touch.
struct Rounding {
  double of_size;         ///< As a share of the pair's size.
  double of_coordinates;  ///< As a share of a coordinate.
  double origin;          ///< The largest coordinate of the query's origin.

  template <std::floating_point T, int D>
  static Rounding of(const Point<D>& origin) {
    return {std::same_as<T, float> ? 1e-6 : 5e-14, 2 * epsilon<T>, max_abs(origin)};
  }

  template <int D>
  [[nodiscard]] double slack(const Core<D>& a, const Core<D>& b) const {
    const double size = a.reach + a.radius + b.reach + b.radius + max_abs(b.position - a.position);
    return of_size * size + of_coordinates * (origin + max_abs(a.position)) + 2 * noise(a, b);
  }
};

}  // namespace choque::detail
