#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

/// The baselines: each batch test as the loop that one would write by hand, with no branch on the
/// result and one byte for each answer, which is the form that compilers vectorise best.
namespace choque::bench {

template <std::floating_point T>
using Loop = void (*)(const T* const* a, const T* const* b, std::size_t count, std::uint8_t* hits);

/// Those named in the singular read only the first element of `a`. A ray is an origin and a unit
/// direction. Its loops only mark what it passes through, and do not find the nearest or its
/// normal.
template <std::floating_point T>
struct Loops {
  Loop<T> sphere_spheres, sphere_aabbs, aabb_spheres, aabb_aabbs, box_boxes, point_boxes;
  Loop<T> sphere_boxes, point_spheres, point_aabbs, sphere_paths, aabb_paths;
  Loop<T> ray_spheres, ray_aabbs, ray_boxes;
  Loop<T> spheres_spheres, spheres_aabbs, aabbs_aabbs, boxes_boxes;
};

/// By dimension, from 2.
struct LoopTable {
  Loops<float> floats[2];
  Loops<double> doubles[2];
};

extern const LoopTable plain_loops;
extern const LoopTable vectorised_loops;

}  // namespace choque::bench
