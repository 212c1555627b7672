#include "world/narrow_phase.hpp"

#include "math/instantiate.hpp"
#include "query/composite/merge.hpp"
#include "world/headroom.hpp"
#include "world/seams.hpp"
#include "world/volumes.hpp"

namespace choque::detail {
namespace {

template <int D, class T>
bool is_at_seam(const Scene<D, T>& scene, const Body<D, T>& ground, const Body<D, T>& mover) {
  if (!ground.is(BodyKind::Static) || !mover.is(BodyKind::Dynamic) || !mover.is_in_tree())
    return false;
  const auto is_met = [&](const Body<D, T>& body) {
    return body.passes(scene.layers_met_by(mover));
  };
  return StaticBodies<D, T>(scene, ground, is_met).has_seam_in(mover.box);
}

/// As if the two shapes had been given in the other order. A vertex's id says which shape it is on.
template <int D, class T>
void turn_round(Manifold<D, T>& manifold) {
  const Manifold<D, T> old = std::exchange(manifold, {reversed<D, T>(manifold)});
  for (const auto& [position, depth, id] : old.points)
    manifold.points.push_back({position, depth, id ^ vertex_id(true, 0)});
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
void NarrowPhase<D, T>::test(const Scene<D, T>& scene, std::span<const Pair> pairs, Quota& quota) {
  constexpr std::size_t run_length = 256;
  constexpr std::size_t fetched_ahead = 8;
  contacts.clear();
  manifolds.clear();
  at_seams_.clear();
  for (std::size_t start = 0; start < pairs.size(); start += run_length) {
    std::size_t listed = 0;
    for (std::size_t i = start; i < std::min(start + run_length, pairs.size()); ++i) {
      const Pair& ahead = pairs[std::min(i + fetched_ahead, pairs.size() - 1)];
      prefetch(scene.bodies[ahead.a]);
      prefetch(scene.bodies[ahead.b]);
      const Body<D, T>& a = scene.bodies[pairs[i].a];
      const Body<D, T>& b = scene.bodies[pairs[i].b];
      if (is_at_seam(scene, a, b)) {
        at_seams_.push_back({pairs[i].b, pairs[i].a});
      } else if (is_at_seam(scene, b, a)) {
        at_seams_.push_back({pairs[i].a, pairs[i].b});
      } else {
        listed += add_alone(scene, a, b) ? 1 : 0;
      }
    }
    if (!quota.take(listed)) return;
  }
  std::ranges::sort(at_seams_, {}, &AtSeam::mover);
  for (std::span<const AtSeam> rest = at_seams_; !rest.empty();) {
    const auto same = std::ranges::equal_range(rest, rest[0].mover, {}, &AtSeam::mover);
    if (!quota.take(add_at_seams(scene, same))) return;
    rest = rest.subspan(same.size());
  }
  make_room(contacts, contacts.size());
  make_room(at_seams_, at_seams_.size());
  if (scene.options.manifolds) make_room(manifolds, manifolds.size());
}

template <int D, class T>
  requires Space<D, T>
bool NarrowPhase<D, T>::add_alone(const Scene<D, T>& scene, const Body<D, T>& a,
                                  const Body<D, T>& b) {
  merged_.clear();
  if (scene.options.manifolds && !a.is(BodyKind::Trigger) && !b.is(BodyKind::Trigger)) {
    merged_manifolds(a.placed, b.placed, merged_, scene.options.margin);
    if (merged_.empty()) return false;
    // Two convex shapes have one manifold, whose contact is that of `collide`.
    if (is_one_piece(ref(a.placed)) && is_one_piece(ref(b.placed)))
      return add(a, b, merged_[0].depth >= 0 ? merged_.data() : nullptr);
  }
  std::optional<Contact<D, T>> contact = collide(a.placed, b.placed);
  if (!contact) {
    if (const auto b_in_a = held_by(a, b.placed)) {
      contact = b_in_a->contact;
    } else if (const auto a_in_b = held_by(b, a.placed)) {
      contact = reversed(a_in_b->contact);
    }
  }
  return add(a, b, contact ? &*contact : nullptr);
}

/// The set has the ground first, and each pair has the lesser id first.
template <int D, class T>
  requires Space<D, T>
std::size_t NarrowPhase<D, T>::add_at_seams(const Scene<D, T>& scene,
                                            std::span<const AtSeam> pairs) {
  const Body<D, T>& mover = scene.bodies[pairs[0].mover];
  const auto is_met = [&](const Body<D, T>& body) {
    return body.passes(scene.layers_met_by(mover));
  };
  const StaticBodies<D, T> statics(scene, scene.bodies[pairs[0].ground], is_met);
  const Source<D, T> moving(ref(mover.placed), anchor_of(ref(mover.placed)));
  TwoShapes<D, T> shapes(statics.source(moving.origin(), mover.box), moving);
  const ContactSet<D, T> set(shapes, scene.options.manifolds ? scene.options.margin : 0);

  std::size_t listed = 0;
  for (const AtSeam& pair : pairs) {
    const Body<D, T>& ground = scene.bodies[pair.ground];
    const bool ground_is_a = pair.ground < pair.mover;
    const Body<D, T>& a = ground_is_a ? ground : mover;
    const Body<D, T>& b = ground_is_a ? mover : ground;
    shapes.a.set_focus(pair.ground);
    bool mended = false;
    set.for_each([&](const SurfaceContact<D>& each) {
      mended = mended || each.source != NormalSource::OwnPush;
    });
    if (!mended) {
      listed += add_alone(scene, a, b) ? 1 : 0;
      continue;
    }
    merged_.clear();
    if (scene.options.manifolds) Merge<D, T>::append(set, merged_);
    const auto [push, part_a, part_b] = set.deepest(nullptr);
    Contact<D, T> contact{Vec<D, T>(push.normal), static_cast<T>(greater(push.depth, 0.0)),
                          shapes.a.part(part_a), shapes.b.part(part_b)};
    if (!ground_is_a) {
      contact = reversed(contact);
      for (Manifold<D, T>& each : merged_) turn_round(each);
      sort_by_parts(merged_);
    }
    // Whether the two touch does not depend on their neighbours.
    listed += add(a, b, collide(a.placed, b.placed) ? &contact : nullptr) ? 1 : 0;
  }
  return listed;
}

template <int D, class T>
  requires Space<D, T>
bool NarrowPhase<D, T>::add(const Body<D, T>& a, const Body<D, T>& b,
                            const Contact<D, T>* contact) {
  if (contact != nullptr) append(contacts, {{a.id.index, b.id.index}, *contact});
  for (const Manifold<D, T>& each : merged_) append(manifolds, {{a.id.index, b.id.index}, each});
  return contact != nullptr || !merged_.empty();
}

CHOQUE_INSTANTIATE(struct NarrowPhase);

}  // namespace choque::detail
