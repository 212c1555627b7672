#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

/// The rivals of the kernels: each batch test as the loop that a careful programmer would write,
/// with no branch and one byte for each answer, which is the form that compilers vectorise best.
/// They share no code with the library, and may round a touch either way.
namespace choque::bench {

template <std::floating_point T>
using Loop = void (*)(const T* const* a, const T* const* b, std::size_t count, std::uint8_t* hits);

/// By the kind of element: spheres, capsules, AABBs and boxes.
inline constexpr std::size_t kinds = 4;

/// All but `each` read only the first element of `a`. A plane is a unit normal and an offset, and a
/// frustum six of them. A ray is an origin and a unit direction: its loops only mark what it passes
/// through, and do not find the nearest or its normal. A bullet is a centre, a motion and a radius.
template <std::floating_point T>
struct Loops {
  Loop<T> one[kinds][kinds];
  Loop<T> each[kinds][kinds];  ///< Where the first kind does not come after the second.
  Loop<T> point[kinds];
  Loop<T> plane[kinds];
  Loop<T> frustum[kinds];  ///< Only in 3D.
  Loop<T> ray[kinds];
  Loop<T> nearest_sphere;  ///< These two mark only the nearest on a ray, among a multiple of 64.
  Loop<T> nearest_aabb;
  Loop<T> sphere_bullets;
  Loop<T> aabb_bullets;
};

/// By dimension, from 2.
struct LoopTable {
  Loops<float> floats[2];
  Loops<double> doubles[2];
};

extern const LoopTable plain_loops;
extern const LoopTable vectorised_loops;

}  // namespace choque::bench
