#include "math/instantiate.hpp"
#include "query/composite/surface_contacts.hpp"
#include "query/composite/way_out.hpp"
#include "query/manifold/contact_points.hpp"

namespace choque::detail {

template <int D, class T>
  requires Space<D, T>
void SurfaceContacts<D, T>::clip(const SurfaceContact<D>& contact, ManifoldPoints<D>& out) const {
  const auto& [part_a, part_b, a, b] = contact.pair;
  if (a.vertex_count() == 1 || b.vertex_count() == 1) return;
  clip_supporting_features<D>({push_along(contact.push.normal, a, b), a.radius, b.radius, margin_,
                               shapes_.slack(contact.pair)},
                              a, b, out);
  for (ManifoldPoint<D>& point : std::span(out.points.data(), out.count)) {
    // Capping a depth must leave the point on the piece that is named.
    const double depth =
        clamped(point.depth, lesser(-margin_, contact.push.depth), contact.push.depth);
    point.position +=
        contact.push.normal * ((point.depth - depth) * (shapes_.b.has_tree() ? -0.5 : 0.5));
    point.depth = depth;
  }
}

template <int D, class T>
  requires Space<D, T>
CHOQUE_FLATTEN double SurfaceContacts<D, T>::measure(const SurfaceContact<D>& contact,
                                                     ManifoldPoints<D>& out) const {
  const auto& [part_a, part_b, a, b] = contact.pair;
  const double slack = shapes_.slack(contact.pair);
  const Push<D>& alone = contact.piece.alone.push;
  const double gap = a.radius + b.radius - alone.depth;
  if (contact.source == NormalSource::OwnPush) {
    contact_points(a, b, contact.piece.alone, margin_, slack, out);
    return alone.depth;
  }
  if (contact.source != NormalSource::WayOut && !contact.piece.cores_apart) {
    clip(contact, out);
    double depth = -infinity;
    for (const ManifoldPoint<D>& point : out.span()) depth = greater(depth, point.depth);
    if (depth >= alone.depth - slack && (depth < 0) == (alone.depth < 0))
      return stands_for_way_out(contact) ? contact.push.depth : depth;
    out.count = 0;
  }

  // One point, where the pieces alone are deepest. For a round piece, the depth there is the length
  // of its chord along the normal.
  contact_points(a, b, contact.piece.alone, greater(-alone.depth, 0.0), slack, out);
  ManifoldPoint<D> point = std::ranges::max(out.span(), {}, &ManifoldPoint<D>::depth);
  double depth = contact.source == NormalSource::WayOut ? contact.push.depth : alone.depth;
  if (const double radii = a.radius + b.radius; alone.depth > 0 && radii > 0) {
    const double rise = gap * glm::dot(alone.normal, contact.push.normal);
    depth = clamped(std::sqrt(greater(radii * radii - gap * gap + rise * rise, 0.0)) - rise, depth,
                    contact.push.depth);
  }
  if (way_out_ && contact.source != NormalSource::WayOut && alone.depth > 0)
    depth = clamped(exit_distance(contact.pair, contact.push.normal, 0, slack), depth,
                    contact.push.depth);
  const double side = shapes_.b.has_tree() ? -0.5 : 0.5;
  point.position += (alone.normal * point.depth - contact.push.normal * depth) * side;
  point.depth = depth;
  out.count = 0;
  out.add(point);
  return stands_for_way_out(contact) ? contact.push.depth : depth;
}

#define CHOQUE_SURFACE_POINTS(D, T)                                                              \
  template void SurfaceContacts<D, T>::clip(const SurfaceContact<D>&, ManifoldPoints<D>&) const; \
  template double SurfaceContacts<D, T>::measure(const SurfaceContact<D>&, ManifoldPoints<D>&)   \
      const;
CHOQUE_FOR_EACH_SPACE(CHOQUE_SURFACE_POINTS)

}  // namespace choque::detail
