#pragma once

#include "choque/math/spaces.hpp"

// Explicit instantiation, for only those spaces that CHOQUE_SPACES names.

#ifdef CHOQUE_WITHOUT_2D_FLOAT
#define CHOQUE_IF_2D_FLOAT(...)
#else
#define CHOQUE_IF_2D_FLOAT(...) __VA_ARGS__
#endif

#ifdef CHOQUE_WITHOUT_2D_DOUBLE
#define CHOQUE_IF_2D_DOUBLE(...)
#else
#define CHOQUE_IF_2D_DOUBLE(...) __VA_ARGS__
#endif

#ifdef CHOQUE_WITHOUT_3D_FLOAT
#define CHOQUE_IF_3D_FLOAT(...)
#else
#define CHOQUE_IF_3D_FLOAT(...) __VA_ARGS__
#endif

#ifdef CHOQUE_WITHOUT_3D_DOUBLE
#define CHOQUE_IF_3D_DOUBLE(...)
#else
#define CHOQUE_IF_3D_DOUBLE(...) __VA_ARGS__
#endif

#if defined(CHOQUE_WITHOUT_2D_FLOAT) && defined(CHOQUE_WITHOUT_2D_DOUBLE)
#define CHOQUE_IF_2D(...)
#else
#define CHOQUE_IF_2D(...) __VA_ARGS__
#endif

#if defined(CHOQUE_WITHOUT_3D_FLOAT) && defined(CHOQUE_WITHOUT_3D_DOUBLE)
#define CHOQUE_IF_3D(...)
#else
#define CHOQUE_IF_3D(...) __VA_ARGS__
#endif

/// Expands `X(D, T)` once for each dimension and scalar.
#define CHOQUE_FOR_EACH_SPACE(X)    \
  CHOQUE_IF_2D_FLOAT(X(2, float))   \
  CHOQUE_IF_2D_DOUBLE(X(2, double)) \
  CHOQUE_IF_3D_FLOAT(X(3, float))   \
  CHOQUE_IF_3D_DOUBLE(X(3, double))

/// Expands `X(D)` once for each dimension.
#define CHOQUE_FOR_EACH_DIMENSION(X) CHOQUE_IF_2D(X(2)) CHOQUE_IF_3D(X(3))

/// These expand `X(T)` once for each scalar of one dimension.
#define CHOQUE_FOR_EACH_2D_SCALAR(X) CHOQUE_IF_2D_FLOAT(X(float)) CHOQUE_IF_2D_DOUBLE(X(double))
#define CHOQUE_FOR_EACH_3D_SCALAR(X) CHOQUE_IF_3D_FLOAT(X(float)) CHOQUE_IF_3D_DOUBLE(X(double))

/// Instantiates a class template for each dimension and scalar. The assertion takes the semicolon.
#define CHOQUE_INSTANTIATE(...)                         \
  CHOQUE_IF_2D_FLOAT(template __VA_ARGS__<2, float>;)   \
  CHOQUE_IF_2D_DOUBLE(template __VA_ARGS__<2, double>;) \
  CHOQUE_IF_3D_FLOAT(template __VA_ARGS__<3, float>;)   \
  CHOQUE_IF_3D_DOUBLE(template __VA_ARGS__<3, double>;) \
  static_assert(true)

/// The same for a template on the dimension alone.
#define CHOQUE_INSTANTIATE_DIMENSIONS(...) \
  CHOQUE_IF_2D(template __VA_ARGS__<2>;)   \
  CHOQUE_IF_3D(template __VA_ARGS__<3>;)   \
  static_assert(true)

/// The same for a template that exists only in 3D.
#define CHOQUE_INSTANTIATE_3D(...)                   \
  CHOQUE_IF_3D_FLOAT(template __VA_ARGS__<float>;)   \
  CHOQUE_IF_3D_DOUBLE(template __VA_ARGS__<double>;) \
  static_assert(true)
