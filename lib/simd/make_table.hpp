#pragma once

#include <type_traits>

#include "math/instantiate.hpp"
#include "simd/batch_kernels.hpp"
#include "simd/box_pair_kernels.hpp"
#include "simd/envelope_kernel.hpp"
#include "simd/hull_kernels.hpp"
#include "simd/kernels.hpp"
#include "simd/mesh_kernels.hpp"
#include "simd/paged_kernels.hpp"
#include "simd/sweep_kernel.hpp"
#include "simd/tree_kernels.hpp"

/// Fills the tables of one instruction set. The compiler evaluates all this, so that no code of an
/// instruction set runs before the CPU is asked about it.
namespace choque::simd {

/// The unit of each instruction set names its lane type here.
template <class Set, std::floating_point T>
struct LaneType;

template <class Set, std::floating_point T>
using LanesOf = typename LaneType<Set, T>::Type;

template <class Set, int D, class T, Lanes V = LanesOf<Set, T>>
consteval BatchKernels<D, T> fill(std::type_identity<BatchKernels<D, T>>) {
  static_assert(Lane<V>::width <= max_width);
  using Sphere = SphereLanes<D, V>;
  using Aabb = AabbLanes<D, V>;
  using Box = BoxLanes<D, V>;
  using Path = PathLanes<D, V>;
  return {
      .sphere_spheres = one_to_many<V, Sphere, Sphere>,
      .sphere_aabbs = one_to_many<V, Sphere, Aabb>,
      .aabb_spheres = one_to_many<V, Aabb, Sphere>,
      .aabb_aabbs = one_to_many<V, Aabb, Aabb>,
      .box_boxes = one_to_many<V, Box, Box>,
      .sphere_boxes = one_to_many<V, Sphere, Box>,
      .point_boxes = one_to_many<V, PointLanes<D, V>, Box>,
      .sphere_paths = one_to_many<V, Sphere, Path>,
      .aabb_paths = one_to_few<V, Aabb, Path>,
      .spheres_spheres = each_to_each<V, Sphere, Sphere>,
      .spheres_aabbs = each_to_each<V, Sphere, Aabb>,
      .aabbs_aabbs = each_to_each<V, Aabb, Aabb>,
      .boxes_boxes = each_to_each<V, Box, Box>,
      .ray_spheres = ray_to_many<D, V, Sphere>,
      .ray_aabbs = ray_to_many<D, V, Aabb>,
      .ray_boxes = ray_to_many<D, V, Box>,
  };
}

template <class Set, int D, class T, Lanes V = LanesOf<Set, T>>
consteval TreeKernels<D, T> fill(std::type_identity<TreeKernels<D, T>>) {
  TreeKernels<D, T> kernels{};
  kernels.tree_overlap = tree_overlap<D, V>;
  kernels.tree_cast = tree_cast<D, V, TreeView<D, T>>;
  kernels.tree_nearest = tree_nearest<D, V, TreeView<D, T>>;
  kernels.children_near = children_near<D, V>;
  if constexpr (D == 3) {
    kernels.open_leaf = open_leaf<D, V>;
    kernels.triangles_near = triangles_near<V>;
    kernels.ray_triangles = ray_triangles<V>;
    kernels.piece_triangles = piece_triangles<V>;
    kernels.touching_triangles = touching_triangles<V>;
    kernels.leaf_touched = leaf_touched<V>;
    kernels.leaf_swept = leaf_swept<V>;
  }
  return kernels;
}

template <class Set, int D, class T, Lanes V = LanesOf<Set, T>>
consteval PagedKernels<D, T> fill(std::type_identity<PagedKernels<D, T>>) {
  return {paged_overlap<D, V>, tree_cast<D, V, PagedView<D, T>>,
          tree_nearest<D, V, PagedView<D, T>>, choose_child<D, V>};
}

template <class Set, int D, class T>
consteval SweepKernels<D, T> fill(std::type_identity<SweepKernels<D, T>>) {
  return {sweep<D, LanesOf<Set, T>>};
}

template <class Set, class T, Lanes V = LanesOf<Set, T>>
consteval BoxPairKernels<T> fill(std::type_identity<BoxPairKernels<T>>) {
  return {boxes_meet<3, V>, box_push<3, V>};
}

template <class Set, int D, Lanes V = LanesOf<Set, double>>
consteval HullKernels<D> fill(std::type_identity<HullKernels<D>>) {
  static_assert(Lane<V>::width <= scan_step);
  return {support_index<D, V>, highest_plane<D, V>, planes_near<D, V>, clip_line<D, V>};
}

template <class Set, Lanes V = LanesOf<Set, double>>
consteval PolygonKernels fill(std::type_identity<PolygonKernels>) {
  return {shallowest_edge<V>, edge_gaps<V>};
}

template <class Set, class Family>
constinit const Family Table<Set, Family>::kernels = fill<Set>(std::type_identity<Family>());

#define CHOQUE_SPACE_TABLES(Set, D, T)            \
  template struct Table<Set, BatchKernels<D, T>>; \
  template struct Table<Set, TreeKernels<D, T>>;  \
  template struct Table<Set, PagedKernels<D, T>>; \
  template struct Table<Set, SweepKernels<D, T>>;

/// Defines every table of an instruction set.
#define CHOQUE_TABLES(Set)                                                 \
  CHOQUE_IF_2D_FLOAT(CHOQUE_SPACE_TABLES(Set, 2, float))                   \
  CHOQUE_IF_2D_DOUBLE(CHOQUE_SPACE_TABLES(Set, 2, double))                 \
  CHOQUE_IF_3D_FLOAT(CHOQUE_SPACE_TABLES(Set, 3, float))                   \
  CHOQUE_IF_3D_DOUBLE(CHOQUE_SPACE_TABLES(Set, 3, double))                 \
  CHOQUE_IF_3D_FLOAT(template struct Table<Set, BoxPairKernels<float>>;)   \
  CHOQUE_IF_3D_DOUBLE(template struct Table<Set, BoxPairKernels<double>>;) \
  template struct Table<Set, HullKernels<2>>;                              \
  template struct Table<Set, HullKernels<3>>;                              \
  template struct Table<Set, PolygonKernels>

}  // namespace choque::simd
