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
        b.clearance(pair.of_b, -normal) > flat * b.reach)
      add_crossing(context, segment_of(a, pair.of_a), segment_of(b, pair.of_b), out);
  }
  return out.count > 0;
}

template <int D, AnyCore A, AnyCore B>
inline void clip_supporting_features(const ClipContext<D>& context, const A& a, const B& b,
                                     ManifoldPoints<D>& out) {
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

/// The points that span the contact of two finite cores: at least one.
template <int D, AnyCore A, AnyCore B>
inline void contact_points(const A& a, const B& b, const PairContact<D>& pair, double margin,
                           double slack, ManifoldPoints<D>& out) {
  const Push<D>& push = pair.push;
  ClipContext<D> context{push, a.radius, b.radius, margin, slack};
  if (add_single_point(a, b, pair, context, out)) return;
  if (a.is_curved() || b.is_curved())
    return curved_points(context, a.erased(), b.erased(), pair.middle, out);
  clip_supporting_features(context, a, b, out);

  const double least = lesser(-margin, push.depth);
  double deepest = -infinity;
  for (ManifoldPoint<D>& point : std::span(out.points.data(), out.count)) {
    deepest = greater(deepest, point.depth);
    point.depth = clamped(point.depth, least, push.depth);
  }
  if (deepest >= push.depth - of_both(slack)) return;
  // The deepest point is on none of the faces clipped. A search finds it for any two features.
  const auto [on_a, on_b] = last_to_touch(a.erased(), b.erased(), push, clear_of_rounding * slack);
  ManifoldPoint<D> point = context.point(on_a, on_b, ~0U);
  point.depth = clamped(point.depth, least, push.depth);
  out.count = lesser(out.count, out.points.size() - 1);
  out.add(point);
}

}  // namespace choque::detail
