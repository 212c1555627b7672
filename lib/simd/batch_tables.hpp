#pragma once

#include "simd/kernels.hpp"

/// The families of kernels over shapes that are stored by column. They read whole groups, so the
/// caller pads the last one with NaN. An array of columns has room for those of any kind.
namespace choque::simd {

/// So many elements make one byte of a mask.
inline constexpr std::size_t group_size = 8;

/// Tables are indexed by the kind of element, in this order.
enum Element : std::size_t { Spheres, Capsules, Aabbs, Boxes };
inline constexpr std::size_t element_kinds = 4;

/// A kernel's way through the groups from `group` up to `end`.
struct Run {
  std::size_t group;
  std::size_t end;
  std::uint8_t* marks;  ///< One byte for each group: the elements that are sure hits.
  std::size_t hits;
};

/// Marks groups until one has elements in doubt, and returns their bits. That group is then the one
/// before `run.group`, and another call goes on from there. Returns 0 at the end.
template <std::floating_point T>
using Marker = unsigned (*)(const void* query, const T* const* columns, Run& run);

/// Where `dot(normal, x) <= offset`. The normal is unit.
template <int D, std::floating_point T>
struct UnitPlane {
  T normal[D];
  T offset;
};

/// What lanes know of a shape that has no kernel: a ball and planes around it.
template <int D, std::floating_point T>
struct Enclosure {
  static constexpr std::size_t max_planes = 96;

  T ball[D + 1];   ///< A centre and a radius.
  T inner_radius;  ///< What is this near to the centre is in the shape.
  T inner_depth;   ///< So is what is this deep behind every plane. It may be infinite.
  std::size_t plane_count;
  UnitPlane<D, T> planes[max_planes];
};

/// Each comment names what `query` points to.
template <int D, std::floating_point T>
struct OverlapKernels {
  Marker<T> one_to_many[element_kinds][element_kinds];  ///< A shape, by its kind and the batch's.
  Marker<T> plane[element_kinds];                       ///< A `UnitPlane`.
  Marker<T> enclosure[element_kinds];                   ///< An `Enclosure`.
  Marker<T> point_to_boxes;                             ///< A point.
};

template <int D, std::floating_point T>
struct EachKernels {
  /// The columns of the first batch, whose kind does not come after the second's.
  Marker<T> each_to_each[element_kinds][element_kinds];
};

template <int D, std::floating_point T>
struct PathKernels {
  Marker<T> sphere;  ///< A sphere, against the columns of `PathLanes`.
  Marker<T> aabb;    ///< An `Aabb`, against the same.
};

template <std::floating_point T>
struct CullKernels {
  Marker<T> six_planes[element_kinds];  ///< Six `UnitPlane`s.
};

template <int D, std::floating_point T>
struct GroupContacts {
  T normal[D][group_size];
  T depth[group_size];
};

template <int D, std::floating_point T>
struct ContactKernels {
  /// For a group of pairs that overlap, from those two elements on. Returns the bits of the
  /// contacts that it is sure of. The first kind does not come after the second, and some pairs
  /// have none.
  using Kernel = unsigned (*)(const T* const* a, std::size_t first_a, const T* const* b,
                              std::size_t first_b, GroupContacts<D, T>& out);
  Kernel pairs[element_kinds][element_kinds];
};

/// A ray with a unit direction on its way through a batch. Distances are lower bounds.
///
/// `confirm` runs the single query on an element, and returns the new reach, or a negative one to
/// stop. Unless it `confirms_all` within `reach`, the search confirms only ties. It supposes that
/// the nearest is a hit, and keeps what the caller needs to check that.
template <int D, std::floating_point T>
struct RaySearch {
  T origin[D];
  T direction[D];
  T reach;
  Hook<T, std::size_t> confirm;
  bool confirms_all;
  T nearest;
  T runner_up;        ///< The nearest of the others that were not confirmed.
  std::size_t index;  ///< Of the nearest.
};

template <int D, std::floating_point T>
struct RayKernels {
  /// `first_index` is the index of the first element in these columns.
  void (*search[element_kinds])(RaySearch<D, T>& search, const T* const* columns,
                                std::size_t first_index, std::size_t groups);
};

inline constexpr std::size_t packet_size = 8;

template <std::floating_point T>
struct PacketKernels {
  /// As `ray_triangles`, for `packet_size` rays. One whose limit is negative is left out. `confirm`
  /// takes the ray's place in the packet first.
  void (*rays_triangles)(TreeView<3, T> tree, const PaddedRay<T>* rays, const T* limits,
                         Hook<T, std::uint32_t, std::uint32_t, std::uint32_t> confirm);
};

}  // namespace choque::simd
