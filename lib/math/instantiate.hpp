#pragma once

/// Expands `X(D, T)` once for each dimension and scalar.
#define CHOQUE_FOR_EACH_SPACE(X) X(2, float) X(2, double) X(3, float) X(3, double)

/// Instantiates a class template for each dimension and scalar.
#define CHOQUE_INSTANTIATE(...)    \
  template __VA_ARGS__<2, float>;  \
  template __VA_ARGS__<2, double>; \
  template __VA_ARGS__<3, float>;  \
  template __VA_ARGS__<3, double>
