#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

/// What the kernel units offer. Everything that crosses into them is plain data: an inline function
/// shared with a unit built for AVX2 could become the copy that the linker keeps for everyone.
namespace choque::simd {

/// No instruction set has more lanes. Arrays that kernels read in whole steps are padded to this.
inline constexpr std::size_t max_width = 8;

/// A function in ordinary code that a kernel calls back.
template <class R, class... Args>
struct Hook {
  R (*call)(void* context, Args...);
  void* context;
};

inline constexpr std::size_t node_width = 8;
inline constexpr std::size_t max_tree_depth = 64;
inline constexpr std::uint32_t item_flag = 1U << 31U;

/// A node of a bounding volume hierarchy. Unused slots hold an inverted, infinite box.
template <int D, std::floating_point T>
struct alignas(64) TreeNode {
  T min[D][node_width];
  T max[D][node_width];
  std::uint32_t child[node_width];  ///< A node's index, or an item's with `item_flag` set.
  std::uint32_t count;
  std::uint32_t parent;
  std::uint32_t cells;  ///< Only in a tree that changes, above its leaves.
};

/// Up to eight triangles of a mesh, one in each lane. Unused lanes repeat the first.
template <std::floating_point T>
struct alignas(64) TriangleLeaf {
  T corners[3][3][node_width];  ///< By corner, axis and lane.
  std::uint32_t index[node_width];
};

/// Marks a triangle, where the tree's own items are leaves of them. It is known by its slot: its
/// leaf times 8 plus its lane.
inline constexpr std::uint32_t triangle_flag = 1U << 30U;
inline constexpr std::uint32_t item_bits = ~(item_flag | triangle_flag);

/// A tree whose root is node 0. If it has `leaves`, it is walked down to their triangles.
template <int D, std::floating_point T>
struct TreeView {
  const TreeNode<D, T>* nodes;
  const TriangleLeaf<T>* leaves;
};

/// A node of a tree that changes. Each child has the union of the layers and masks below it.
template <int D, std::floating_point T>
struct LayeredNode : TreeNode<D, T> {
  std::uint32_t layers[node_width];
  std::uint32_t masks[node_width];
};

inline constexpr std::size_t nodes_per_page = 64;

/// Such a tree. Its nodes are in pages, so that growing never moves them.
template <int D, std::floating_point T>
struct PagedView {
  LayeredNode<D, T>* const* pages;
};

/// Passes an item whose layer is in `mask`, or whose own mask has `layer`. With `both` set, the
/// item must meet both conditions.
struct LayerFilter {
  std::uint32_t layer;
  std::uint32_t mask;
  bool both;
};

template <int D, std::floating_point T>
struct OrientedBox {
  T center[D];
  T half[D];
  T axes[D][D];
};

/// A ray whose origin may be `pad` off in any coordinate. No part of its direction is above 4.
template <std::floating_point T>
struct PaddedRay {
  T origin[3];
  T direction[3];
  T pad;
};

/// A box that moves in a straight line; a ray is one of size zero.
template <int D, std::floating_point T>
struct MovingBox {
  T min[D];
  T max[D];
  T inverse_motion[D];
};

/// An array with `size` bytes for each slot.
struct SlotData {
  const void* start;
  std::size_t size;
};

/// What holds a convex piece: all within `radius` of `center`, plus or minus each half axis.
template <std::floating_point T>
struct BoundingVolume {
  T center[3];
  T half_axes[3][3];
  int axis_count;
  T radius;
  T direction[3];  ///< Of its motion: unit or zero.
};

/// Boxes by column, sorted by `min[0]` and followed by `max_width` NaNs.
template <int D, std::floating_point T>
struct SortedBoxes {
  const T* min[D];
  const T* max[D];
  std::uint32_t count;
};

/// Box `box` overlaps the other list's box `first + i` for each set bit `i`.
struct SweepHits {
  std::uint32_t box;
  std::uint32_t first;
  std::uint32_t bits;
};

/// Which of the other list's boxes each box is tested against.
enum class SweepFrom { NextInSameList, EqualStart, LaterStart };

/// A sweep that stops when its buffer is full and resumes where it stopped.
struct SweepState {
  SweepFrom from;
  std::uint32_t box;
  std::uint32_t other;
  SweepHits* hits;
  std::size_t capacity;
};

/// Kernels over a tree that never changes.
template <int D, std::floating_point T>
struct TreeKernels {
  using Nodes = TreeView<D, T>;

  /// Visits the items that overlap `box`, until `visit` returns false.
  void (*tree_overlap)(Nodes nodes, const T* box, Hook<bool, std::uint32_t> visit);

  /// These visit items by time of impact or by squared distance, near children first. `visit`
  /// returns the new limit.
  void (*tree_cast)(Nodes nodes, const MovingBox<D, T>& box, T limit,
                    Hook<T, std::uint32_t, T> visit);
  void (*tree_nearest)(Nodes nodes, const T* box, T limit, Hook<T, std::uint32_t, T> visit);

  /// The boxes of a leaf's triangles, as a node. Only in 3D.
  void (*open_leaf)(const TriangleLeaf<T>* leaves, std::uint32_t index, TreeNode<D, T>& out);

  /// One bit for each child that may be within the squared distance `limit` of `box`. `keys` get
  /// lower bounds on those squared distances.
  unsigned (*children_near)(const TreeNode<D, T>& node, const OrientedBox<D, T>& box, T limit,
                            T* keys);

  /// The same for a leaf's triangles and one other, by the gap along the line between them.
  /// `pad` is how far the other's corners may be off.
  unsigned (*triangles_near)(const TriangleLeaf<T>& leaf, const T* corners, T pad, T limit,
                             T* keys);

  /// Calls `confirm` with the leaf and the lane of each triangle that a ray may hit before `limit`,
  /// near leaves first. It returns the new limit. Only in 3D.
  void (*ray_triangles)(Nodes nodes, const PaddedRay<T>& ray, T limit,
                        Hook<T, std::uint32_t, std::uint32_t> confirm);

  /// As `tree_cast`, but it skips the triangles that the volume in the box misses. Only in 3D.
  void (*piece_triangles)(Nodes nodes, const MovingBox<D, T>& box, const BoundingVolume<T>& volume,
                          T limit, Hook<T, std::uint32_t, T> visit);

  /// As `tree_overlap`, in the same way. `extras` are fetched ahead for `visit`.
  void (*touching_triangles)(Nodes nodes, const T* box, const BoundingVolume<T>& volume,
                             SlotData extras, Hook<bool, std::uint32_t> visit);

  /// One bit for each lane of one leaf that the volume may touch. Only in 3D.
  unsigned (*leaf_touched)(const TriangleLeaf<T>& leaf, const BoundingVolume<T>& volume);
  /// The same as it moves, up to `limit`. `times` get lower bounds on the times of impact.
  unsigned (*leaf_swept)(const TriangleLeaf<T>& leaf, const BoundingVolume<T>& volume, T limit,
                         T* times);
};

/// Kernels over a tree that changes.
template <int D, std::floating_point T>
struct PagedKernels {
  /// As `tree_overlap`, `tree_cast` and `tree_nearest`. The first counts the nodes that it opens.
  std::size_t (*paged_overlap)(PagedView<D, T> tree, const T* box, LayerFilter filter,
                               Hook<bool, std::uint32_t> visit);
  void (*paged_cast)(PagedView<D, T> tree, const MovingBox<D, T>& box, T limit,
                     Hook<T, std::uint32_t, T> visit);
  void (*paged_nearest)(PagedView<D, T> tree, const T* box, T limit,
                        Hook<T, std::uint32_t, T> visit);

  /// The slot of the child that `box` would enlarge least, of those whose cell holds its centre if
  /// there are any.
  std::uint32_t (*choose_child)(const TreeNode<D, T>& node, const TreeNode<D, T>& cells,
                                const T* box);
};

/// The inner loop of sweep and prune.
template <int D, std::floating_point T>
struct SweepKernels {
  /// Returns how many records it wrote. The buffer has room for more than `others.count`.
  std::size_t (*sweep)(const SortedBoxes<D, T>& boxes, const SortedBoxes<D, T>& others,
                       SweepState& state);
};

/// The axis on which two boxes overlap least.
template <int D, std::floating_point T>
struct BoxPush {
  T depth;
  T offset;   ///< Of the second box along the axis. Its sign tells which way to push.
  T axis[D];  ///< In the frame of the first box, and not unit.
  int row;    ///< 0 for a face of a, 1 for a face of b, and 2 + j for edge j of b.
  int index;  ///< The axis of that face, or of the edge of a.
};

/// Kernels over one pair of 3D boxes, each given as its column values.
template <std::floating_point T>
struct BoxPairKernels {
  bool (*meet)(const T* a, const T* b);
  /// Sets `least` if they meet.
  bool (*push)(const T* a, const T* b, BoxPush<3, T>& least);
};

/// The most points that `support_index` scans, and the most edges in a `PolygonColumns`.
inline constexpr std::size_t max_scanned = 64;

/// The columns of a hull are padded to a multiple of this.
inline constexpr std::size_t scan_step = 4;

/// One column of `count` values for each axis of the normals, and one of offsets.
struct PlaneColumns {
  const double* values;
  std::size_t count;
};

/// The largest of some values, and where it first occurs.
struct ArgMax {
  double value;
  std::uint32_t index;
};

/// The span of a line that is behind every plane, if `enter.value <= leave`.
struct PlaneCrossings {
  ArgMax enter;
  double leave;
};

template <int D>
struct HullKernels {
  /// The first point that is farthest along `direction`. `points` is one column for each axis.
  std::uint32_t (*support_index)(const double* points, std::size_t count, const double* direction);

  /// The plane that `point` is highest above, or least deep behind.
  ArgMax (*highest_plane)(PlaneColumns planes, const double* point);

  /// One bit for each of 64 planes from `first` on: whether `point` is less than `depth` behind it.
  std::uint64_t (*planes_near)(PlaneColumns planes, std::size_t first, const double* point,
                               double depth);

  /// Clips a line to the hull, with every plane moved out by `margin`.
  PlaneCrossings (*clip_line)(PlaneColumns planes, const double* origin, const double* direction,
                              double margin);
};

/// A polygon as five columns of `count` values: x and y of the vertices, x and y of the outward
/// normals of the edges, and the edges' offsets.
struct PolygonColumns {
  const double* values;
  std::size_t count;
};

/// A pose in 2D.
struct Placement {
  double x[2];
  double y[2];
  double position[2];
};

struct PolygonPair {
  PolygonColumns a;
  PolygonColumns b;
  Placement b_from_a;
  Placement a_from_b;
};

struct EdgeOverlap {
  double overlap;
  std::uint32_t edge;
};

struct PolygonKernels {
  /// The edge of least overlap; the first, if several tie. Those of b are numbered after a's.
  EdgeOverlap (*shallowest_edge)(const PolygonPair& pair);

  /// For each of those edges, how far the other polygon stays in front of it.
  void (*edge_gaps)(const PolygonPair& pair, double* gaps);
};

/// The instruction sets.
// clang-format off
struct Scalar { static constexpr const char* name = "scalar"; };
struct Sse2 { static constexpr const char* name = "sse2"; };
struct Avx2 { static constexpr const char* name = "avx2"; };
struct Neon { static constexpr const char* name = "neon"; };
struct Simd128 { static constexpr const char* name = "simd128"; };
// clang-format on

/// One of the families of kernels above, for one instruction set. Each table is a symbol of its
/// own, so that a program links only the families and the spaces that it uses.
template <class Set, class Family>
struct Table {
  static const Family kernels;
};

}  // namespace choque::simd
