#pragma once

#include "simd/batch_kernels.hpp"
#include "simd/box_pair_kernels.hpp"
#include "simd/envelope_kernel.hpp"
#include "simd/hull_kernels.hpp"
#include "simd/kernels.hpp"
#include "simd/mesh_kernels.hpp"
#include "simd/paged_kernels.hpp"
#include "simd/sweep_kernel.hpp"
#include "simd/tree_kernels.hpp"

namespace choque::simd {

template <int D, Lanes V>
consteval Kernels<D, ScalarOf<V>> make_kernels() {
  using Sphere = SphereLanes<D, V>;
  using Aabb = AabbLanes<D, V>;
  using Box = BoxLanes<D, V>;
  using Path = PathLanes<D, V>;
  Kernels<D, ScalarOf<V>> kernels{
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
      .tree_overlap = tree_overlap<D, V>,
      .tree_cast = tree_cast<D, V, TreeView<D, ScalarOf<V>>>,
      .tree_nearest = tree_nearest<D, V, TreeView<D, ScalarOf<V>>>,
      .paged_overlap = paged_overlap<D, V>,
      .paged_cast = tree_cast<D, V, PagedView<D, ScalarOf<V>>>,
      .paged_nearest = tree_nearest<D, V, PagedView<D, ScalarOf<V>>>,
      .choose_child = choose_child<D, V>,
      .open_leaf = open_leaf<D, V>,
      .children_near = children_near<D, V>,
      .triangles_near = triangles_near<V>,
      .ray_triangles = nullptr,
      .piece_triangles = nullptr,
      .touching_triangles = nullptr,
      .leaf_touched = nullptr,
      .leaf_swept = nullptr,
      .sweep = sweep<D, V>,
  };
  if constexpr (D == 3) {
    kernels.ray_triangles = ray_triangles<V>;
    kernels.piece_triangles = piece_triangles<V>;
    kernels.touching_triangles = touching_triangles<V>;
    kernels.leaf_touched = leaf_touched<V>;
    kernels.leaf_swept = leaf_swept<V>;
  }
  return kernels;
}

template <int D, Lanes V>
consteval HullKernels make_hull_kernels() {
  return {support_index<D, V>, highest_plane<D, V>, planes_near<D, V>, clip_line<D, V>};
}

/// Evaluated by the compiler: no code of an instruction set runs before the CPU is asked about it.
template <Lanes Floats, Lanes Doubles>
consteval KernelTable make_table(const char* name) {
  static_assert(Lane<Floats>::width <= max_width && Lane<Doubles>::width <= scan_step);
  return {
      .name = name,
      .float2 = make_kernels<2, Floats>(),
      .float3 = make_kernels<3, Floats>(),
      .double2 = make_kernels<2, Doubles>(),
      .double3 = make_kernels<3, Doubles>(),
      .float_boxes = {boxes_meet<3, Floats>, box_push<3, Floats>},
      .double_boxes = {boxes_meet<3, Doubles>, box_push<3, Doubles>},
      .hull2 = make_hull_kernels<2, Doubles>(),
      .hull3 = make_hull_kernels<3, Doubles>(),
      .shallowest_edge = shallowest_edge<Doubles>,
      .edge_gaps = edge_gaps<Doubles>,
  };
}

}  // namespace choque::simd
