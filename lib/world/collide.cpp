#include <algorithm>
#include <tuple>

#include "math/instantiate.hpp"
#include "query/composite/merge.hpp"
#include "world/parts.hpp"
#include "world/seams.hpp"
#include "world/state.hpp"
#include "world/volumes.hpp"

namespace choque {
namespace detail {
namespace {

/// `box` is around the shape and its margin.
template <int D, class T>
void for_each_manifold(const Scene<D, T>& scene, const Shape<D, T>& shape, const Aabb<D, T>& box,
                       const Body<D, T>& body, const QueryFilter& filter, double margin,
                       typename Merge<D, T>::Visitor visit) {
  if (const auto held = held_by(body, shape, filter); held && !overlaps(shape, body.placed)) {
    Manifold<D, T> inside{reversed(held->contact)};
    inside.points.push_back({held->point, inside.depth, 0});
    visit(inside);
    return;
  }
  const auto if_accepted = [&](const Manifold<D, T>& only) {
    if (filter.accept_part(body.hit(), only.part_b)) visit(only);
  };
  if (with_buried_manifold(ref(shape), ref(body.placed), margin, if_accepted)) return;
  const auto merge = [&](const TwoShapes<D, T>& shapes) {
    const ContactSet<D, T> contacts(shapes, margin);
    if (contacts.depth_alone() > -infinity) Merge<D, T>::for_each(contacts, visit);
  };
  const StaticBodies<D, T> statics(scene, body, filter);
  if (shape.kind() != ShapeKind::HalfSpace && statics.has_seam_in(box)) {
    const Source<D, T> own(ref(shape), anchor_of(ref(shape)));
    return merge({own, statics.source(own.origin(), safe_bounds(shape))});
  }
  if (AcceptedParts<D, T>::are_needed(body, filter))
    return AcceptedParts<D, T>(body, filter).with_shape(shape, 0, merge);
  Merge<D, T>::for_each(ref(shape), ref(body.placed), margin, visit);
}

}  // namespace
}  // namespace detail

template <int D, class T>
  requires Space<D, T>
void World<D, T>::collide(const Shape<D, T>& shape, std::vector<BodyShapeManifold<D, T>>& out,
                          const QueryFilter& filter, T margin) const {
  out.clear();
  const detail::Scene<D, T>& scene = state().scene;
  margin = margin > 0 ? margin : 0;
  const Aabb<D, T> box = grown(detail::with_fill(detail::safe_bounds(shape), shape),
                               std::min(margin, detail::everywhere<D, T>().max.x));
  scene.near(box, {0, filter.mask, false}, [&](const detail::Body<D, T>& body) {
    if (body.passes(filter))
      detail::for_each_manifold(
          scene, shape, box, body, filter, margin,
          [&](const Manifold<D, T>& each) { out.push_back({each, body.hit()}); });
  });
  std::ranges::sort(out, {}, [](const BodyShapeManifold<D, T>& each) {
    return std::tuple(each.id, each.part_a, each.part_b);
  });
}

#define CHOQUE_COLLIDE(D, T)                                                                    \
  template void World<D, T>::collide(const Shape<D, T>&, std::vector<BodyShapeManifold<D, T>>&, \
                                     const QueryFilter&, T) const;
CHOQUE_FOR_EACH_SPACE(CHOQUE_COLLIDE)

}  // namespace choque
