#pragma once

#include <array>
#include <bit>
#include <optional>

#include "query/sat/boxes.hpp"
#include "shapes/visit.hpp"
#include "simd/box_lanes.hpp"

/// Pairs that batches also test. They are decided in the shapes' own scalar by the kernels' own
/// formulas, so a single query and a batch agree to the last bit.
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

/// An `Aabb`, or a box that is not turned, as corners. Next to an `Aabb` both are compared exactly.
template <int D, class T>
inline std::optional<Aabb<D, T>> aligned_box(ShapeRef<D, T> shape) {
  if (shape.kind == ShapeKind::Aabb) return as<Aabb>(shape);
  if (shape.kind != ShapeKind::Box || as<Box>(shape).rotation != Rotation<D, T>())
    return std::nullopt;
  return Aabb<D, T>::from_center(as<Box>(shape).center, as<Box>(shape).half_extents);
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

/// The shortest push for two spheres that overlap.
template <int D, class T>
inline Push<D> sphere_push(const Sphere<D, T>& a, const Sphere<D, T>& b) {
  const Point<D> offset = Point<D>(b.center) - Point<D>(a.center);
  return {unit_or(offset),
          std::max(double{a.radius} + double{b.radius} - glm::length(offset), 0.0)};
}

/// Calls `f` with two concrete shapes if the pair has a closed form, and `otherwise` if not.
// [closed-forms]
template <int D, class T, std::invocable<Box<D, T>, Box<D, T>> F, std::invocable G>
inline auto with_closed_form(ShapeRef<D, T> a, ShapeRef<D, T> b, const F& f, const G& otherwise) {
  const auto are = [&](ShapeKind first, ShapeKind second) {
    return a.kind == first && b.kind == second;
  };
  if (are(ShapeKind::Box, ShapeKind::Box)) return f(as<Box>(a), as<Box>(b));
  if (are(ShapeKind::Sphere, ShapeKind::Sphere)) return f(as<Sphere>(a), as<Sphere>(b));
  if (are(ShapeKind::Sphere, ShapeKind::Aabb)) return f(as<Sphere>(a), as<Aabb>(b));
  if (are(ShapeKind::Aabb, ShapeKind::Sphere)) return f(as<Aabb>(a), as<Sphere>(b));
  if (a.kind == ShapeKind::Aabb || b.kind == ShapeKind::Aabb) {
    const std::optional<Aabb<D, T>> first = aligned_box(a);
    const std::optional<Aabb<D, T>> second = aligned_box(b);
    if (first && second) return f(*first, *second);
  }
  return otherwise();
}
// [closed-forms]

template <AnyShape A, AnyShape B>
inline bool closed_form_overlap(const A& a, const B& b) {
  return simd::overlap(lanes_of(a), lanes_of(b)) != 0;
}

template <int D, class T>
inline bool closed_form_overlap(const Box<D, T>& a, const Box<D, T>& b) {
  return boxes_meet(a, b);
}

}  // namespace choque::detail
