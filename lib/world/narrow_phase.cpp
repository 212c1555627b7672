#include "world/narrow_phase.hpp"

#include "math/instantiate.hpp"
#include "world/headroom.hpp"
#include "world/seams.hpp"
#include "world/volumes.hpp"

namespace choque::detail {

template <int D, class T>
  requires Space<D, T>
void NarrowPhase<D, T>::test(const Scene<D, T>& scene, std::span<const Pair> pairs, Quota& quota) {
  constexpr std::size_t run_length = 256;
  constexpr std::size_t fetched_ahead = 8;
  contacts.clear();
  manifolds.clear();
  for (std::size_t start = 0; start < pairs.size(); start += run_length) {
    std::size_t listed = 0;
    for (std::size_t i = start; i < std::min(start + run_length, pairs.size()); ++i) {
      const Pair& ahead = pairs[std::min(i + fetched_ahead, pairs.size() - 1)];
      prefetch(scene.bodies[ahead.a]);
      prefetch(scene.bodies[ahead.b]);
      const Body<D, T>& a = scene.bodies[pairs[i].a];
      const Body<D, T>& b = scene.bodies[pairs[i].b];
      const bool wants_points =
          scene.options.manifolds && !a.is(BodyKind::Trigger) && !b.is(BodyKind::Trigger);
      listed += (wants_points ? add_manifolds(scene, a, b) : add_contact(scene, a, b)) ? 1 : 0;
    }
    if (!quota.take(listed)) return;
  }
  make_room(contacts, contacts.size());
  if (scene.options.manifolds) make_room(manifolds, manifolds.size());
}

template <int D, class T>
  requires Space<D, T>
bool NarrowPhase<D, T>::add_contact(const Scene<D, T>& scene, const Body<D, T>& a,
                                    const Body<D, T>& b) {
  std::optional<Contact<D, T>> contact = collide(a.placed, b.placed);
  if (!contact) {
    if (const auto b_in_a = held_by(a, b.placed)) {
      contact = b_in_a->contact;
    } else if (const auto a_in_b = held_by(b, a.placed)) {
      contact = reversed(a_in_b->contact);
    } else {
      return false;
    }
  } else if (a.options.kind != b.options.kind) {
    const Seams<D, T> seams(scene, a, b);
    if (auto found = seams.possible() ? manifold(a.placed, b.placed) : std::nullopt) {
      const Vec<D, T> own = found->normal;
      seams.mend(*found, 0);
      if (found->normal != own) contact = *found;
    }
  }
  append(contacts, {{a.id.index, b.id.index}, *contact});
  return true;
}

template <int D, class T>
  requires Space<D, T>
bool NarrowPhase<D, T>::add_manifolds(const Scene<D, T>& scene, const Body<D, T>& a,
                                      const Body<D, T>& b) {
  merged_manifolds(a.placed, b.placed, merged_, scene.options.margin);
  if (merged_.empty()) return false;
  const std::size_t before = manifolds.size();
  const Seams<D, T> seams(scene, a, b);
  const bool at_seam = seams.possible();
  bool touching = false;
  for (Manifold<D, T>& each : merged_) {
    touching = touching || each.depth >= 0;
    if (!at_seam || seams.mend(each, scene.options.margin))
      append(manifolds, {{a.id.index, b.id.index}, each});
  }
  // Two convex shapes have one manifold, whose contact is that of `collide`.
  if (at_seam || !is_one_piece(ref(a.placed)) || !is_one_piece(ref(b.placed))) {
    touching = add_contact(scene, a, b);
  } else if (touching) {
    append(contacts, {{a.id.index, b.id.index}, merged_[0]});
  }
  return touching || manifolds.size() > before;
}

CHOQUE_INSTANTIATE(struct NarrowPhase);

}  // namespace choque::detail
