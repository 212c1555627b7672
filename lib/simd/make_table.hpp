#pragma once

#include <tuple>
#include <type_traits>
#include <utility>

#include "math/instantiate.hpp"
#include "simd/batch_kernels.hpp"
#include "simd/box_pair_kernels.hpp"
#include "simd/contact_kernels.hpp"
#include "simd/enclosure_test.hpp"
#include "simd/hull_kernels.hpp"
#include "simd/kernels.hpp"
#include "simd/mesh_kernels.hpp"
#include "simd/packet_kernel.hpp"
#include "simd/paged_kernels.hpp"
#include "simd/plane_tests.hpp"
#include "simd/ray_kernel.hpp"
#include "simd/sweep_kernel.hpp"
#include "simd/tree_kernels.hpp"
#include "simd/volume_kernel.hpp"

/// Fills the tables of one instruction set. The compiler evaluates all this, so that no code of an
/// instruction set runs before the CPU is asked about it.
namespace choque::simd {

/// The unit of each instruction set names its lane type here.
template <class Set, std::floating_point T>
struct LaneType;

template <class Set, std::floating_point T>
using LanesOf = typename LaneType<Set, T>::Type;

/// The lanes of each `Element`.
template <int D, Lanes V, std::size_t Kind>
using LanesOfKind = std::tuple_element_t<
    Kind, std::tuple<SphereLanes<D, V>, CapsuleLanes<D, V>, AabbLanes<D, V>, BoxLanes<D, V>>>;

/// Calls `fill.template operator()<Kind>()` for each `Element`.
consteval void for_each_kind(const auto& fill) {
  fill.template operator()<Spheres>();
  fill.template operator()<Capsules>();
  fill.template operator()<Aabbs>();
  fill.template operator()<Boxes>();
}

/// The same for each ordered pair of them.
consteval void for_each_pair(const auto& fill) {
  [&]<std::size_t... I>(std::index_sequence<I...>) {
    (fill.template operator()<I / element_kinds, I % element_kinds>(), ...);
  }(std::make_index_sequence<element_kinds * element_kinds>());
}

/// Whether a pair's test turns into a box's frame or searches along a segment, so that the balls
/// around the shapes are worth trying first.
constexpr bool is_long_test(std::size_t a, std::size_t b) {
  return a == Boxes || b == Boxes ||
         ((a == Capsules || b == Capsules) && a != Spheres && b != Spheres);
}

template <class Set, int D, class T, Lanes V = LanesOf<Set, T>>
consteval OverlapKernels<D, T> fill(std::type_identity<OverlapKernels<D, T>>) {
  static_assert(Lane<V>::width <= max_width && Lane<V>::width <= group_size);
  OverlapKernels<D, T> kernels{};
  for_each_pair([&]<std::size_t A, std::size_t B>() {
    using One = RepeatReader<V, LanesOfKind<D, V, A>>;
    kernels.one_to_many[A][B] = mark<V, PairTest<V, One, LanesOfKind<D, V, B>, is_long_test(A, B)>>;
  });
  for_each_kind([&]<std::size_t Kind>() {
    kernels.plane[Kind] = mark<V, PlanesTest<D, V, LanesOfKind<D, V, Kind>, 1>>;
    kernels.enclosure[Kind] = mark<V, EnclosureTest<D, V, LanesOfKind<D, V, Kind>>>;
  });
  kernels.point_to_boxes =
      mark<V, PairTest<V, RepeatReader<V, PointLanes<D, V>>, BoxLanes<D, V>, false>>;
  return kernels;
}

template <class Set, int D, class T, Lanes V = LanesOf<Set, T>>
consteval EachKernels<D, T> fill(std::type_identity<EachKernels<D, T>>) {
  EachKernels<D, T> kernels{};
  for_each_pair([&]<std::size_t A, std::size_t B>() {
    using First = ColumnReader<V, LanesOfKind<D, V, A>>;
    if constexpr (A <= B)
      kernels.each_to_each[A][B] =
          mark<V, PairTest<V, First, LanesOfKind<D, V, B>, is_long_test(A, B)>>;
  });
  return kernels;
}

template <class Set, int D, class T, Lanes V = LanesOf<Set, T>>
consteval PathKernels<D, T> fill(std::type_identity<PathKernels<D, T>>) {
  return {mark<V, PairTest<V, RepeatReader<V, SphereLanes<D, V>>, PathLanes<D, V>, false>>,
          mark<V, PairTest<V, RepeatReader<V, AabbLanes<D, V>>, PathLanes<D, V>, true>>};
}

template <class Set, class T, Lanes V = LanesOf<Set, T>>
consteval CullKernels<T> fill(std::type_identity<CullKernels<T>>) {
  CullKernels<T> kernels{};
  for_each_kind([&]<std::size_t Kind>() {
    kernels.six_planes[Kind] = mark<V, PlanesTest<3, V, LanesOfKind<3, V, Kind>, 6>>;
  });
  return kernels;
}

template <class Set, int D, class T, Lanes V = LanesOf<Set, T>>
consteval ContactKernels<D, T> fill(std::type_identity<ContactKernels<D, T>>) {
  ContactKernels<D, T> kernels{};
  for_each_pair([&]<std::size_t A, std::size_t B>() {
    using First = LanesOfKind<D, V, A>;
    using Second = LanesOfKind<D, V, B>;
    if constexpr (requires(const First& a, const Second& b) { contact(a, b); })
      kernels.pairs[A][B] = group_contacts<D, V, First, Second>;
  });
  return kernels;
}

template <class Set, int D, class T, Lanes V = LanesOf<Set, T>>
consteval RayKernels<D, T> fill(std::type_identity<RayKernels<D, T>>) {
  RayKernels<D, T> kernels{};
  for_each_kind([&]<std::size_t Kind>() {
    kernels.search[Kind] = search_ray<D, V, LanesOfKind<D, V, Kind>>;
  });
  return kernels;
}

template <class Set, class T>
consteval PacketKernels<T> fill(std::type_identity<PacketKernels<T>>) {
  return {rays_triangles<LanesOf<Set, T>>};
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

#define CHOQUE_SPACE_TABLES(Set, D, T)              \
  template struct Table<Set, OverlapKernels<D, T>>; \
  template struct Table<Set, EachKernels<D, T>>;    \
  template struct Table<Set, PathKernels<D, T>>;    \
  template struct Table<Set, ContactKernels<D, T>>; \
  template struct Table<Set, RayKernels<D, T>>;     \
  template struct Table<Set, TreeKernels<D, T>>;    \
  template struct Table<Set, PagedKernels<D, T>>;   \
  template struct Table<Set, SweepKernels<D, T>>;

#define CHOQUE_3D_TABLES(Set, T)                 \
  template struct Table<Set, BoxPairKernels<T>>; \
  template struct Table<Set, CullKernels<T>>;    \
  template struct Table<Set, PacketKernels<T>>;

/// Defines every table of an instruction set.
#define CHOQUE_TABLES(Set)                                 \
  CHOQUE_IF_2D_FLOAT(CHOQUE_SPACE_TABLES(Set, 2, float))   \
  CHOQUE_IF_2D_DOUBLE(CHOQUE_SPACE_TABLES(Set, 2, double)) \
  CHOQUE_IF_3D_FLOAT(CHOQUE_SPACE_TABLES(Set, 3, float))   \
  CHOQUE_IF_3D_DOUBLE(CHOQUE_SPACE_TABLES(Set, 3, double)) \
  CHOQUE_IF_3D_FLOAT(CHOQUE_3D_TABLES(Set, float))         \
  CHOQUE_IF_3D_DOUBLE(CHOQUE_3D_TABLES(Set, double))       \
  template struct Table<Set, HullKernels<2>>;              \
  template struct Table<Set, HullKernels<3>>;              \
  template struct Table<Set, PolygonKernels>

}  // namespace choque::simd
