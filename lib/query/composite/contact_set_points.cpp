#include "math/instantiate.hpp"
#include "query/composite/contact_set.hpp"
#include "query/composite/way_out.hpp"
#include "query/convex/point_within.hpp"
#include "query/manifold/contact_points.hpp"

namespace choque::detail {

template <int D, class T>
  requires Space<D, T>
void ContactSet<D, T>::clip(const SurfaceContact<D>& contact, Patch<D>& out) const {
  const auto& [part_a, part_b, a, b] = contact.pair;
  if (a.is_point() || b.is_point()) return;
  const double slack = shapes_.slack(contact.pair);
  Patch<D> patch(contact.push.normal, slack);
  clip_supporting_features<D>(
      {push_along(contact.push.normal, a, b), a.radius, b.radius, margin_, slack}, a, b, patch);
  const bool on_b = shapes_.b.is_composite();
  for (ManifoldPoint<D> point : patch.span()) {
    // Capping a depth must leave the point on the piece that is named, and near the other.
    const double depth =
        clamped(point.depth, lesser(-margin_, contact.push.depth), contact.push.depth);
    point.position += contact.push.normal * ((point.depth - depth) * (on_b ? -0.5 : 0.5));
    if (point.depth > depth + slack &&
        !is_within(on_b ? a : b, point.position, std::abs(depth) + slack))
      continue;
    out.add({point.position, depth, point.id});
  }
}

template <int D, class T>
  requires Space<D, T>
double ContactSet<D, T>::measure(const SurfaceContact<D>& contact, Patch<D>& out) const {
  const auto& [part_a, part_b, a, b] = contact.pair;
  const double slack = shapes_.slack(contact.pair);
  const Push<D>& alone = contact.piece.alone.push;
  const double gap = a.radius + b.radius - alone.depth;
  if (contact.source == NormalSource::OwnPush) {
    contact_patch(a, b, contact.piece.alone, margin_, slack, out);
    return alone.depth;
  }
  if (contact.source != NormalSource::WayOut && !contact.piece.cores_apart) {
    clip(contact, out);
    const double depth = out.greatest_depth();
    // A cap is clipped as a polygon, whose corners may all be a little above its deepest point.
    const bool curved = a.is_curved() || b.is_curved();
    const bool deep_enough = curved ? !out.lacks(alone.depth, true) : depth >= alone.depth - slack;
    if (deep_enough && (depth < 0) == (alone.depth < 0))
      return reports_global_depth(contact) ? contact.push.depth : greater(depth, alone.depth);
    if (!curved || depth > alone.depth) out.clear();
  }

  // One point, where the pieces alone are deepest. For a round piece, the depth there is the length
  // of its chord along the normal.
  Patch<D> own(alone.normal, slack);
  contact_patch(a, b, contact.piece.alone, greater(-alone.depth, 0.0), slack, own);
  ManifoldPoint<D> point = std::ranges::max(own.span(), {}, &ManifoldPoint<D>::depth);
  double depth = contact.source == NormalSource::WayOut ? contact.push.depth : alone.depth;
  if (const double radii = a.radius + b.radius; alone.depth > 0 && radii > 0) {
    const double rise = gap * glm::dot(alone.normal, contact.push.normal);
    depth = clamped(std::sqrt(greater(radii * radii - gap * gap + rise * rise, 0.0)) - rise, depth,
                    contact.push.depth);
  }
  if (way_out_ && contact.source != NormalSource::WayOut && alone.depth > 0)
    depth = clamped(exit_distance(contact.pair, contact.push.normal, 0, slack), depth,
                    contact.push.depth);
  const double side = shapes_.b.is_composite() ? -0.5 : 0.5;
  point.position += (alone.normal * point.depth - contact.push.normal * depth) * side;
  point.depth = depth;
  out.add_or_deepen(point, id_snap * lesser(a.reach, b.reach));
  return reports_global_depth(contact) ? contact.push.depth : depth;
}

template <int D, class T>
  requires Space<D, T>
double ContactSet<D, T>::measure(const SurfaceContact<D>& contact, ManifoldPoints<D>& out) const {
  Patch<D> patch(contact.push.normal, shapes_.slack(contact.pair));
  const double depth = measure(contact, patch);
  patch.reduce([&] { return shapes_.centres(); }, out);
  return depth;
}

#define CHOQUE_SURFACE_POINTS(D, T)                                                     \
  template void ContactSet<D, T>::clip(const SurfaceContact<D>&, Patch<D>&) const;      \
  template double ContactSet<D, T>::measure(const SurfaceContact<D>&, Patch<D>&) const; \
  template double ContactSet<D, T>::measure(const SurfaceContact<D>&, ManifoldPoints<D>&) const;
CHOQUE_FOR_EACH_SPACE(CHOQUE_SURFACE_POINTS)

}  // namespace choque::detail
