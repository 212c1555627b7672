#pragma once

#include <bit>
#include <optional>

#include "query/convex/pair.hpp"
#include "query/sat/boxes.hpp"
#include "shapes/visit.hpp"
#include "simd/box_lanes.hpp"

/// From two of the user's convex shapes to the pair function.
///
/// Pairs of spheres and boxes are decided in the shapes' own scalar, by the formulas in
/// simd/shape_lanes.hpp and simd/box_lanes.hpp, so that shapes which were meant to touch do.
namespace choque::detail {

template <int D, class T>
inline simd::SphereLanes<D, T> lanes_of(const Sphere<D, T>& sphere) {
  return std::bit_cast<simd::SphereLanes<D, T>>(sphere);
}

template <int D, class T>
inline simd::AabbLanes<D, T> lanes_of(const Aabb<D, T>& box) {
  return std::bit_cast<simd::AabbLanes<D, T>>(box);
}

template <int D, class T>
inline simd::BoxLanes<D, T> lanes_of(const Box<D, T>& box) {
  return std::bit_cast<simd::BoxLanes<D, T>>(box);
}

template <class A, class B>
concept HasKernel = requires(const A& a, const B& b) { boxes_meet(a, b); } ||
                    requires(const A& a, const B& b) { simd::overlap(lanes_of(a), lanes_of(b)); };

template <AnyShape A, AnyShape B>
  requires HasKernel<A, B>
inline bool kernel_overlap(const A& a, const B& b) {
  if constexpr (requires { boxes_meet(a, b); }) {
    return boxes_meet(a, b);
  } else {
    return simd::overlap(lanes_of(a), lanes_of(b)) != 0;
  }
}

/// An `Aabb`, or a box that is not turned, as corners. Next to an `Aabb` both are compared exactly.
template <int D, class T>
inline std::optional<Aabb<D, T>> aligned_box(ShapeRef<D, T> shape) {
  if (shape.kind == ShapeKind::Aabb) return as<Aabb>(shape);
  if (shape.kind != ShapeKind::Box || as<Box>(shape).rotation != Rotation<D, T>())
    return std::nullopt;
  return Aabb<D, T>::from_center(as<Box>(shape).center, as<Box>(shape).half_extents);
}

template <int D, class T>
inline Box<D, T> as_box(const Aabb<D, T>& box) {
  return {(box.min + box.max) / T(2), (box.max - box.min) / T(2)};
}

/// The first table of pairs. Calls `f` with two concrete shapes if the pair has a kernel, and with
/// the references if not.
template <int D, class T, std::invocable<ShapeRef<D, T>, ShapeRef<D, T>> F>
inline auto with_kernel_pair(ShapeRef<D, T> a, ShapeRef<D, T> b, const F& f) {
  if (a.kind == ShapeKind::Box && b.kind == ShapeKind::Box) return f(as<Box>(a), as<Box>(b));
  if (a.kind == ShapeKind::Sphere) {
    if (b.kind == ShapeKind::Sphere) return f(as<Sphere>(a), as<Sphere>(b));
    if (b.kind == ShapeKind::Aabb) return f(as<Sphere>(a), as<Aabb>(b));
    if (b.kind == ShapeKind::Box) return f(as<Sphere>(a), as<Box>(b));
  } else if (b.kind == ShapeKind::Sphere) {
    if (a.kind == ShapeKind::Aabb) return f(as<Aabb>(a), as<Sphere>(b));
    if (a.kind == ShapeKind::Box) return f(as<Box>(a), as<Sphere>(b));
  } else if (a.kind == ShapeKind::Aabb || b.kind == ShapeKind::Aabb) {
    const auto first = aligned_box(a);
    const auto second = aligned_box(b);
    if (first && second) return f(*first, *second);
    if (a.kind == ShapeKind::Box) return f(as<Box>(a), as_box(as<Aabb>(b)));
    if (b.kind == ShapeKind::Box) return f(as_box(as<Aabb>(a)), as<Box>(b));
  }
  return f(a, b);
}

/// The same, and also for the pairs so cheap that choosing their forms at run time would show.
template <int D, class T, std::invocable<ShapeRef<D, T>, ShapeRef<D, T>> F>
inline auto with_concrete_pair(ShapeRef<D, T> a, ShapeRef<D, T> b, const F& f) {
  const auto are = [&](ShapeKind first, ShapeKind second) {
    return a.kind == first && b.kind == second;
  };
  if constexpr (D == 2) {
    if (are(ShapeKind::Convex, ShapeKind::Convex)) return f(as<Convex>(a), as<Convex>(b));
    if (are(ShapeKind::Capsule, ShapeKind::Convex)) return f(as<Capsule>(a), as<Convex>(b));
    if (are(ShapeKind::Convex, ShapeKind::Capsule)) return f(as<Convex>(a), as<Capsule>(b));
    if (are(ShapeKind::Sphere, ShapeKind::Convex)) return f(as<Sphere>(a), as<Convex>(b));
    if (are(ShapeKind::Convex, ShapeKind::Sphere)) return f(as<Convex>(a), as<Sphere>(b));
  } else {
    if (are(ShapeKind::Capsule, ShapeKind::Capsule)) return f(as<Capsule>(a), as<Capsule>(b));
    if (are(ShapeKind::Sphere, ShapeKind::Triangle)) return f(as<Sphere>(a), as<Triangle>(b));
    if (are(ShapeKind::Triangle, ShapeKind::Sphere)) return f(as<Triangle>(a), as<Sphere>(b));
  }
  return with_kernel_pair(a, b, f);
}

/// The shortest push for two aligned boxes that overlap.
template <int D, class T>
inline Push<D> aabb_push(const Aabb<D, T>& a, const Aabb<D, T>& b) {
  Push<D> least{unit_axis<D>(0), infinity};
  for (int axis = 0; axis < D; ++axis) {
    const Push<D> push =
        shorter_push(unit_axis<D>(axis), {a.min[axis], a.max[axis]}, {b.min[axis], b.max[axis]});
    if (push.depth < least.depth) least = push;
  }
  return least;
}

/// Calls `found(contact, core_a, core_b, origin)` if two convex shapes are within `margin`.
template <class A, class B, class Found>
inline void with_contact(const A& a, const B& b, double margin, const Found& found) {
  auto origin = anchor_of(a);
  PairContact<decltype(origin)::length()> pair;
  bool meet = false;
  if constexpr (requires { box_contact(a, b, pair); }) {
    if (box_contact(a, b, pair)) return found(pair, core_of(a, origin), core_of(b, origin), origin);
  } else if constexpr (requires { aabb_push(a, b); }) {
    pair.push = aabb_push(a, b);
    if (kernel_overlap(a, b)) return found(pair, core_of(a, origin), core_of(b, origin), origin);
  } else if constexpr (HasKernel<A, B>) {
    meet = kernel_overlap(a, b);
  }
  if (HasKernel<A, B> && !meet && margin == 0) return;

  auto first = core_of(a, origin);
  auto second = core_of(b, origin);
  if (!contact(first, second, meet ? infinity : margin, pair)) return;
  if constexpr (HasKernel<A, B>)
    pair.push.depth = meet ? greater(pair.push.depth, 0.0) : as_gap(pair.push.depth);
  found(pair, first, second, origin);
}

/// A user's margin. NaN too becomes 0.
inline double usable_margin(double margin) { return margin > 0 ? margin : 0; }

}  // namespace choque::detail
