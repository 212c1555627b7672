#pragma once

#include "query/clip/clip.hpp"
#include "query/clip/segments.hpp"
#include "query/convex/pair.hpp"
#include "query/manifold/curved_points.hpp"

namespace choque::detail {

/// If the features that won meet in one point, and the rest of the shapes fall well away from it,
/// there is nothing to clip.
template <int D, AnyCore A, AnyCore B>
inline bool add_single_point(const A& a, const B& b, const PairContact<D>& pair,
                             ClipContext<D>& context, ManifoldPoints<D>& out) {
  using enum Feature::Kind;
  const Point<D>& normal = pair.push.normal;
  // At a sharp vertex, clipping would only add a near-duplicate point, so one is enough.
  double steep = (pair.push.depth + context.margin) / (2 * id_snap);
  double flat = resting_sine;
  // Two segments have a second point only if they lie side by side.
  if (D == 3 && a.is_segment() && b.is_segment()) {
    const double parallel = resting_cosine * a.reach * b.reach;
    if (std::abs(glm::dot(a.edge(0), b.edge(0))) < parallel) steep = flat = -1;
  }
  if (a.is_point() || b.is_point()) {
    const bool of_b = !a.is_point();
    out.add(context.deepest(of_b ? b.position : a.position, of_b, vertex_id(of_b, 0)));
  } else if (pair.of_a.kind == Vertex &&
             a.clearance(pair.of_a, normal) > greater(steep, 2 * flat * a.reach)) {
    out.add(context.deepest(a.vertex(pair.of_a.from), false, vertex_id(false, pair.of_a.from)));
  } else if (pair.of_b.kind == Vertex &&
             b.clearance(pair.of_b, -normal) > greater(steep, 2 * flat * b.reach)) {
    out.add(context.deepest(b.vertex(pair.of_b.from), true, vertex_id(true, pair.of_b.from)));
  } else if constexpr (D == 3) {
    if (pair.of_a.kind == Edge && pair.of_b.kind == Edge &&
        a.clearance(pair.of_a, normal) > flat * a.reach &&
        b.clearance(pair.of_b, -normal) > flat * b.reach) {
      if (const auto point =
              crossing_of(context, segment_of(a, pair.of_a), segment_of(b, pair.of_b)))
        out.add(*point);
    }
  }
  return out.count > 0;
}

template <int D, AnyCore A, AnyCore B>
inline void clip_supporting_features(const ClipContext<D>& context, const A& a, const B& b,
                                     Patch<D>& out) {
  const Point<D>& normal = context.push.normal;
  if (a.is_curved() || b.is_curved()) {
    clip_curved(context, a.erased(), b.erased(), out);
  } else if constexpr (D == 2) {
    clip_segments(context, supporting_feature(a, normal), supporting_feature(b, -normal),
                  perpendicular(normal), out);
  } else {
    clip_features(context, supporting_feature(a, normal, context.slack),
                  supporting_feature(b, -normal, context.slack), out);
  }
}

/// The id of a deepest point that is at no corner.
inline constexpr std::uint32_t unnamed_id = ~0U;

/// For a deepest point that is on none of the features clipped. A search finds it for any two.
template <int D>
CHOQUE_NOINLINE void add_deepest(const ClipContext<D>& context, const Core<D>& a, const Core<D>& b,
                                 const std::optional<Point<D>>& known, std::uint32_t id,
                                 Patch<D>& out) {
  ManifoldPoint<D> point{known.value_or(Point<D>(0)), context.push.depth, id};
  if (!known) {
    const auto [on_a, on_b] = last_to_touch(a, b, context.push, clear_of_rounding * context.slack);
    point.position = context.point(on_a, on_b, id).position;
  }
  out.add_or_deepen(point, id_snap * lesser(a.reach, b.reach));
}

/// Every corner of the contact of two finite cores that meet in more than a clear single point.
template <int D, AnyCore A, AnyCore B>
inline void clip_patch(const A& a, const B& b, const PairContact<D>& pair,
                       const ClipContext<D>& context, Patch<D>& out) {
  const double depth = pair.push.depth;
  const bool curved = a.is_curved() || b.is_curved();
  const std::optional<std::uint32_t> rim =
      curved ? lone_rim(context, a.erased(), b.erased()) : std::nullopt;
  if (!rim) clip_supporting_features(context, a, b, out);
  if (out.empty() || out.lacks(depth, curved))
    add_deepest(context, a.erased(), b.erased(), pair.middle, rim.value_or(unnamed_id), out);
  out.clamp_depths(lesser(-context.margin, depth), depth);
}

/// Fills an empty patch with the contact of two finite cores: at least one point.
template <int D>
inline void contact_patch(const Core<D>& a, const Core<D>& b, const PairContact<D>& pair,
                          double margin, double slack, Patch<D>& out) {
  ClipContext<D> context{pair.push, a.radius, b.radius, margin, slack};
  if (ManifoldPoints<D> single; add_single_point(a, b, pair, context, single))
    return out.add(single.points[0]);
  clip_patch(a, b, pair, context, out);
}

/// The points that span it.
template <int D, AnyCore A, AnyCore B>
inline void contact_points(const A& a, const B& b, const PairContact<D>& pair, double margin,
                           double slack, ManifoldPoints<D>& out) {
  ClipContext<D> context{pair.push, a.radius, b.radius, margin, slack};
  if (add_single_point(a, b, pair, context, out)) return;
  Patch<D> patch(pair.push.normal, slack);
  clip_patch(a, b, pair, context, patch);
  patch.reduce([&] { return std::array{centre_of(a.erased()), centre_of(b.erased())}; }, out);
}

}  // namespace choque::detail
