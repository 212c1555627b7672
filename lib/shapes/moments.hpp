#pragma once

#include "math/geometry.hpp"

namespace choque::detail {

template <int D>
inline Basis<D> outer(const Point<D>& column, const Point<D>& row) {
  Basis<D> product(0);
  for (int i = 0; i < D; ++i) product[i] = column * row[i];
  return product;
}

/// The integrals of 1, x and x x^T over a solid.
template <int D>
struct Moments {
  double measure = 0;
  Point<D> first{0};
  Basis<D> second{0};

  /// `spread` is the mean of x x^T about the solid's own centroid.
  void add(double size, const Point<D>& centroid, const Basis<D>& spread) {
    measure += size;
    first += centroid * size;
    second += (spread + outer(centroid, centroid)) * size;
  }

  void turn(const Basis<D>& rotation) {
    first = rotation * first;
    second = rotation * second * glm::transpose(rotation);
  }

  /// A triangle or a tetrahedron, which counts against the rest if it is wound the other way.
  void add_simplex(const Point<D>& apex, const Basis<D>& edges) {
    const Point<D> middle = edges * Point<D>(1.0 / (D + 1));
    Basis<D> spread = outer(middle, middle);
    for (int i = 0; i < D; ++i) spread += outer(edges[i] - middle, edges[i] - middle);
    add(glm::determinant(edges) / (D == 2 ? 2 : 6), apex + middle,
        spread / double{(D + 1) * (D + 2)});
  }
};

}  // namespace choque::detail
