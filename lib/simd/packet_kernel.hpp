#pragma once

#include "simd/batch_tables.hpp"
#include "simd/mesh_kernels.hpp"

/// Several rays through a mesh at once. Each is offered the triangles that it would be alone.
namespace choque::simd {

template <std::floating_point T>
using PacketHook = Hook<T, std::uint32_t, std::uint32_t, std::uint32_t>;

/// Rays that run side by side walk the tree as one, as in Wald, Boulos and Shirley's "Ray Tracing
/// Deformable Scenes Using Dynamic Bounding Volume Hierarchies". Interval arithmetic tests all the
/// children of a node against the whole packet. Each child that passes is then tested with a ray in
/// each lane.
template <Lanes V, std::floating_point T = ScalarOf<V>>
class RayPacket {
 public:
  /// Whether they all head into one octant, at small angles, from places that are near each other.
  static bool is_coherent(const TreeNode<3, T>& root, const PaddedRay<T>* rays, const T* limits) {
    constexpr T widest_angle = T(1) / 4;
    constexpr T widest_share = T(1) / 8;
    T size = 0;
    for (int i = 0; i < 3; ++i) size += root.max[i][0] - root.min[i][0];
    for (std::size_t ray = 0; ray < packet_size; ++ray) {
      T turn = 0;
      T shift = 0;
      bool same_octant = true;
      for (int i = 0; i < 3; ++i) {
        turn += size_of(rays[ray].direction[i] - rays[0].direction[i]);
        shift += size_of(rays[ray].origin[i] - rays[0].origin[i]);
        same_octant &= is_backwards(rays[ray].direction[i]) == is_backwards(rays[0].direction[i]);
      }
      if (!(same_octant && limits[ray] >= 0 && turn <= widest_angle &&
            shift <= size * widest_share))
        return false;
    }
    return true;
  }

  RayPacket(const PaddedRay<T>* rays, const T* limits) : rays_(rays) {
    for (std::size_t ray = 0; ray < packet_size; ++ray) limits_[ray] = limits[ray];
    for (int i = 0; i < 3; ++i) {
      backwards_[i] = is_backwards(rays[0].direction[i]);
      // With backward axes mirrored, every inverse is positive.
      const T sign = backwards_[i] ? -1 : 1;
      T latest = -lane_infinity<V>;
      T earliest = lane_infinity<V>;
      T slowest = lane_infinity<V>;
      T fastest = 0;
      for (std::size_t ray = 0; ray < packet_size; ++ray) {
        const T origin = rays[ray].origin[i] * sign;
        const T speed = rays[ray].direction[i] * sign;
        leading_[i][ray] = origin + rays[ray].pad;
        trailing_[i][ray] = origin - rays[ray].pad;
        inverse_[i][ray] = speed;
        latest = leading_[i][ray] > latest ? leading_[i][ray] : latest;
        earliest = trailing_[i][ray] < earliest ? trailing_[i][ray] : earliest;
        slowest = speed < slowest ? speed : slowest;
        fastest = speed > fastest ? speed : fastest;
      }
      for (std::size_t ray = 0; ray < packet_size; ray += width)
        Lane<V>::store(inverse_[i] + ray, quotient(V(T(1)), Lane<V>::load(inverse_[i] + ray)));
      bounds_[i] = {V(sign), V(latest), V(earliest), V(1 / fastest), V(1 / slowest)};
    }
  }

  void trace(TreeView<3, T> tree, PacketHook<T> confirm) {
    Pending stack[tree_stack_size];
    std::size_t depth = push_children(tree.nodes[0], stack, 0);
    while (depth > 0) {
      const auto [node, time, slot] = stack[--depth];
      const unsigned rays = rays_on(*node, slot);
      if (rays == 0) continue;
      if (const std::uint32_t child = node->child[slot]; (child & item_flag) == 0) {
        depth = push_children(tree.nodes[child], stack, depth);
      } else {
        test_leaf(tree.leaves[child & item_bits], child & item_bits, rays, confirm);
      }
    }
  }

 private:
  static constexpr std::size_t width = Lane<V>::width;
  static constexpr T late = MeshRayLanes<V>::late;

  // Not those of the standard library, which other units also compile.
  static T size_of(T value) { return value < 0 ? -value : value; }
  static bool is_backwards(T speed) { return (speed != 0 ? speed : 1 / speed) < 0; }

  struct Pending {
    const TreeNode<3, T>* node;
    T time;
    std::uint32_t slot;
  };

  /// The extremes among the rays, on one axis.
  struct Bounds {
    V sign;
    V leading;
    V trailing;
    V least_inverse;
    V most_inverse;
  };

  [[nodiscard]] const T* near_sides(const TreeNode<3, T>& node, int axis) const {
    return backwards_[axis] ? node.max[axis] : node.min[axis];
  }
  [[nodiscard]] const T* far_sides(const TreeNode<3, T>& node, int axis) const {
    return backwards_[axis] ? node.min[axis] : node.max[axis];
  }

  /// Pushes those that any ray may enter, the nearest last.
  std::size_t push_children(const TreeNode<3, T>& node, Pending* stack, std::size_t depth) const {
    T times[node_width];
    unsigned bits = 0;
    for (std::size_t first = 0; first < node_width; first += width) {
      TimeInterval<V> interval{zero<V>(), V(lane_infinity<V>)};
      for (int i = 0; i < 3; ++i) {
        const Bounds& all = bounds_[i];
        const V to_near = Lane<V>::load(near_sides(node, i) + first) * all.sign - all.leading;
        const V to_far = Lane<V>::load(far_sides(node, i) + first) * all.sign - all.trailing;
        // A negative product only has to be negative, so one inverse serves on each side.
        interval.narrow(to_near * all.least_inverse, to_far * all.most_inverse);
      }
      Lane<V>::store(times + first, interval.enter);
      bits |= Lane<V>::bits(at_most(interval.enter, interval.leave * V(late))) << first;
    }
    const std::size_t base = depth;
    for (bits &= (1U << node.count) - 1; bits != 0; bits &= bits - 1) {
      const std::uint32_t slot = lowest_bit<V>(bits);
      std::size_t place = depth++;
      for (; place > base && stack[place - 1].time < times[slot]; --place)
        stack[place] = stack[place - 1];
      stack[place] = {&node, times[slot], slot};
    }
    return depth;
  }

  /// One bit for each ray that enters a child before its limit.
  [[nodiscard]] unsigned rays_on(const TreeNode<3, T>& node, std::uint32_t slot) const {
    unsigned bits = 0;
    for (std::size_t ray = 0; ray < packet_size; ray += width) {
      TimeInterval<V> interval{zero<V>(), Lane<V>::load(limits_ + ray)};
      for (int i = 0; i < 3; ++i) {
        const V inverse = Lane<V>::load(inverse_[i] + ray);
        interval.narrow(
            (V(near_sides(node, i)[slot]) * bounds_[i].sign - Lane<V>::load(leading_[i] + ray)) *
                inverse,
            (V(far_sides(node, i)[slot]) * bounds_[i].sign - Lane<V>::load(trailing_[i] + ray)) *
                inverse);
      }
      bits |= Lane<V>::bits(at_most(interval.enter, interval.leave * V(late))) << ray;
    }
    return bits;
  }

  void test_leaf(const TriangleLeaf<T>& leaf, std::uint32_t index, unsigned rays,
                 PacketHook<T> confirm) {
    unsigned pierced[packet_size] = {};
    unsigned with_hits = 0;
    for (std::size_t first = 0; first < node_width; first += width) {
      const TriangleLanes<V> triangles(leaf, first);
      for (unsigned left = rays; left != 0; left &= left - 1) {
        const std::uint32_t ray = lowest_bit<V>(left);
        const auto& [from, along, pad] = rays_[ray];
        const V origin[3] = {V(from[0]), V(from[1]), V(from[2])};
        const V direction[3] = {V(along[0]), V(along[1]), V(along[2])};
        pierced[ray] |= triangles.pierced_by(origin, direction, pad) << first;
        with_hits |= static_cast<unsigned>(pierced[ray] != 0) << ray;
      }
    }
    for (; with_hits != 0; with_hits &= with_hits - 1) {
      const std::uint32_t ray = lowest_bit<V>(with_hits);
      confirm_lanes<V>(leaf, pierced[ray], [&](std::uint32_t lane) {
        limits_[ray] = confirm.call(confirm.context, ray, index, lane);
      });
    }
  }

  const PaddedRay<T>* rays_;
  Bounds bounds_[3];
  T leading_[3][packet_size];
  T trailing_[3][packet_size];
  T inverse_[3][packet_size];
  T limits_[packet_size];
  bool backwards_[3];
};

/// Rays that have nothing in common take turns, a step each. While the node that one needs is on
/// its way from memory, the others work.
template <Lanes V, std::floating_point T = ScalarOf<V>>
inline void take_turns(TreeView<3, T> tree, const PaddedRay<T>* rays, const T* limits,
                       PacketHook<T> confirm) {
  MeshRayLanes<V> lanes[packet_size];
  PendingChild<T> stacks[packet_size][tree_stack_size];
  RayWalk<V> walks[packet_size];
  unsigned walking = 0;
  for (std::size_t ray = 0; ray < packet_size; ++ray) {
    if (!(limits[ray] >= 0)) continue;
    lanes[ray] = MeshRayLanes<V>(rays[ray]);
    walks[ray] = {limits[ray], stacks[ray]};
    walking |= 1U << ray;
  }
  while (walking != 0) {
    for (unsigned left = walking; left != 0; left &= left - 1) {
      const std::uint32_t ray = lowest_bit<V>(left);
      const bool goes_on =
          walks[ray].step(tree, lanes[ray], [&](std::uint32_t leaf, std::uint32_t lane) {
            return confirm.call(confirm.context, ray, leaf, lane);
          });
      if (goes_on) {
        prefetch_child<3, V>(tree, walks[ray].next);
      } else {
        walking &= ~(1U << ray);
      }
    }
  }
}

template <Lanes V, std::floating_point T = ScalarOf<V>>
CHOQUE_FLATTEN void rays_triangles(TreeView<3, T> tree, const PaddedRay<T>* rays, const T* limits,
                                   PacketHook<T> confirm) {
  if (!RayPacket<V>::is_coherent(tree.nodes[0], rays, limits))
    return take_turns<V>(tree, rays, limits, confirm);
  RayPacket<V>(rays, limits).trace(tree, confirm);
}

}  // namespace choque::simd
