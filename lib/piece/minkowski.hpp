#pragma once

#include "piece/core.hpp"

namespace choque::detail {

/// A point of b minus a point of a. All such points make up the Minkowski difference of the two,
/// which holds the origin exactly when they overlap.
template <int D>
struct MinkowskiPoint {
  Point<D> at;
  Point<D> on_b;

  [[nodiscard]] Point<D> on_a() const { return on_b - at; }
};

/// The point of the Minkowski difference of two forms that is least far along `direction`.
template <int D>
inline MinkowskiPoint<D> lowest_difference(const AnyCore auto& a, const AnyCore auto& b,
                                           const Point<D>& direction) {
  Point<D> on_b = b.support(-direction);
  return {on_b - a.support(direction), on_b};
}

}  // namespace choque::detail
