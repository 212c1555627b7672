#include "world/narrow_phase.hpp"

#include "math/instantiate.hpp"
#include "query/composite/merge.hpp"
#include "query/half_space/half_space.hpp"
#include "world/scene/headroom.hpp"
#include "world/seams.hpp"
#include "world/volumes.hpp"

namespace choque::detail {
namespace {

template <int D, class T>
auto met_by(const Scene<D, T>& scene, const Body<D, T>& mover) {
  return [&](const Body<D, T>& body) { return scene.may_meet(mover, body); };
}

template <int D, class T>
bool is_at_seam(const Scene<D, T>& scene, const Body<D, T>& ground, const Body<D, T>& mover) {
  return ground.is(BodyKind::Static) && mover.is(BodyKind::Dynamic) && mover.is_in_tree() &&
         !is_buried(ref(ground.placed), ref(mover.placed)) &&
         StaticBodies<D, T>(scene, ground, met_by(scene, mover)).has_seam_in(mover.box);
}

template <int D, class T>
bool has_manifolds(const Scene<D, T>& scene, const Body<D, T>& a, const Body<D, T>& b) {
  return scene.options.manifolds && !a.is(BodyKind::Trigger) && !b.is(BodyKind::Trigger);
}

/// How near to touching a pair must be for `overlaps` to disagree with a contact set. At a seam the
/// two work from other origins and in other orders, and two convex shapes use their own scalar.
template <int D, class T>
double doubt_of(const TwoShapes<D, T>& shapes) {
  const double reach = lesser(shapes.a.enclosure().reach, shapes.b.enclosure().reach);
  return shapes.widest_slack() + curved_accuracy * curved_accuracy * reach;
}

template <int D, class T>
bool overlap_in_order(const Body<D, T>& first, const Body<D, T>& second) {
  return first.id < second.id ? overlaps(first.placed, second.placed)
                              : overlaps(second.placed, first.placed);
}

/// As if the two shapes had been given in the other order. A vertex's id says which shape it is on.
template <int D, class T>
Manifold<D, T> turned_round(const Manifold<D, T>& manifold) {
  Manifold<D, T> turned{reversed<D, T>(manifold)};
  for (const auto& [position, depth, id] : manifold.points)
    turned.points.push_back({position, depth, id ^ vertex_id(true, 0)});
  return turned;
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
void NarrowPhase<D, T>::test(const Scene<D, T>& scene, std::span<const Pair> pairs,
                             Findings<D, T>& found, Quota& quota) {
  constexpr std::size_t run_length = 256;
  constexpr std::size_t fetched_ahead = 8;
  contacts.clear();
  manifolds.clear();
  tested.clear();
  at_seams_.clear();
  for (std::size_t start = 0; start < pairs.size(); start += run_length) {
    std::size_t listed = 0;
    for (std::size_t i = start; i < std::min(start + run_length, pairs.size()); ++i) {
      const Pair& ahead = pairs[std::min(i + fetched_ahead, pairs.size() - 1)];
      prefetch(scene.bodies[ahead.a]);
      prefetch(scene.bodies[ahead.b]);
      listed += add(scene, pairs[i], found) ? 1 : 0;
    }
    if (!quota.take(listed)) return;
  }
  const auto set_of = [](const AtSeam& pair) { return std::pair(pair.mover, pair.margin); };
  std::ranges::sort(at_seams_, {}, set_of);
  for (std::span<const AtSeam> rest = at_seams_; !rest.empty();) {
    const auto same = std::ranges::equal_range(rest, set_of(rest[0]), {}, set_of);
    if (!quota.take(add_at_seams(scene, same))) return;
    rest = rest.subspan(same.size());
  }
  make_room(contacts, contacts.size());
  make_room(at_seams_, at_seams_.size());
  if (scene.options.manifolds) make_room(manifolds, manifolds.size());
  if (scene.options.reuse_within > 0) make_room(tested, tested.size());
}

template <int D, class T>
  requires Space<D, T>
bool NarrowPhase<D, T>::add(const Scene<D, T>& scene, const Pair& pair, Findings<D, T>& found) {
  const Body<D, T>& a = scene.bodies[pair.a];
  const Body<D, T>& b = scene.bodies[pair.b];
  if (scene.keeps_apart(a, b)) return false;
  if (scene.options.reuse_within > 0 && has_manifolds(scene, a, b)) {
    if (std::optional<Contact<D, T>> contact;
        found.lasting.try_carry(scene, pair, found.manifolds, contact)) {
      if (contact) append(contacts, {pair, *contact});
      return contact.has_value();
    }
    append(tested, {pair, {}});
  }
  if (is_at_seam(scene, a, b)) {
    at_seams_.push_back({pair.b, scene.margin_between(a, b), pair.a});
  } else if (is_at_seam(scene, b, a)) {
    at_seams_.push_back({pair.a, scene.margin_between(a, b), pair.b});
  } else {
    return has_manifolds(scene, a, b) ? add_alone(scene, a, b) : add_contact(a, b);
  }
  return false;
}

template <int D, class T>
  requires Space<D, T>
bool NarrowPhase<D, T>::add_contact(const Body<D, T>& a, const Body<D, T>& b) {
  std::optional<Contact<D, T>> contact = collide(a.placed, b.placed);
  if (!contact) {
    if (const auto b_in_a = held_by(a, b.placed)) {
      contact = b_in_a->contact;
    } else if (const auto a_in_b = held_by(b, a.placed)) {
      contact = reversed(a_in_b->contact);
    }
  }
  if (contact) append(contacts, {{a.id.index, b.id.index}, *contact});
  return contact.has_value();
}

template <int D, class T>
  requires Space<D, T>
bool NarrowPhase<D, T>::add_alone(const Scene<D, T>& scene, const Body<D, T>& a,
                                  const Body<D, T>& b) {
  const ShapeRef<D, T> first = ref(a.placed);
  const ShapeRef<D, T> second = ref(b.placed);
  const T margin = scene.margin_between(a, b);
  if (!has_half_space(first, second) && !(is_one_piece(first) && is_one_piece(second)) &&
      !is_buried(first, second)) {
    const TwoShapes<D, T> shapes(first, second);
    return add_from({shapes, margin, Sinking::Any, &overflow_}, a, b, true);
  }
  // Any other pair has one manifold, whose contact is that of `collide`.
  bool listed = false;
  Merge<D, T>::for_each(first, second, margin, [&](const Manifold<D, T>& only) {
    append(manifolds, {{a.id.index, b.id.index}, only});
    if (only.depth >= 0) append(contacts, {{a.id.index, b.id.index}, only});
    listed = true;
  });
  return listed;
}

template <int D, class T>
  requires Space<D, T>
std::size_t NarrowPhase<D, T>::add_at_seams(const Scene<D, T>& scene,
                                            std::span<const AtSeam> pairs) {
  const Body<D, T>& mover = scene.bodies[pairs[0].mover];
  const auto is_met = met_by(scene, mover);
  const StaticBodies<D, T> statics(scene, scene.bodies[pairs[0].ground], is_met);
  const Source<D, T> moving(ref(mover.placed), anchor_of(ref(mover.placed)));
  TwoShapes<D, T> shapes(statics.source(moving.origin(), mover.box), moving);
  const ContactSet<D, T> set(shapes, pairs[0].margin, Sinking::Any, &overflow_);
  const double doubt = doubt_of(shapes);
  const bool with_manifolds = scene.options.manifolds;
  std::size_t listed = 0;
  for (const AtSeam& pair : pairs) {
    const Body<D, T>& ground = scene.bodies[pair.ground];
    shapes.a.set_focus(pair.ground);
    if (add_from(set, ground, mover, with_manifolds) ||
        (pair.margin < doubt && overlap_in_order(ground, mover) &&
         add_from({shapes, doubt}, ground, mover, with_manifolds)))
      ++listed;
  }
  return listed;
}

template <int D, class T>
  requires Space<D, T>
bool NarrowPhase<D, T>::add_from(const ContactSet<D, T>& set, const Body<D, T>& first,
                                 const Body<D, T>& second, bool with_manifolds) {
  const bool in_order = first.id < second.id;
  const Body<D, T>& a = in_order ? first : second;
  const Body<D, T>& b = in_order ? second : first;
  const Pair pair{a.id.index, b.id.index};
  const double depth = set.depth_alone();
  if (depth == -infinity) return false;

  const std::size_t start = manifolds.size();
  if (with_manifolds) {
    Merge<D, T>::for_each(set, [&](const Manifold<D, T>& each) {
      append(manifolds, {pair, in_order ? each : turned_round(each)});
    });
    std::ranges::sort(std::span(manifolds).subspan(start), {}, [](const auto& each) {
      return std::pair(each.payload.part_a, each.payload.part_b);
    });
  }
  const bool is_clear = std::abs(depth) > doubt_of(set.shapes());
  if (!(is_clear ? depth > 0 : overlap_in_order(a, b))) return manifolds.size() > start;
  const auto [push, part_a, part_b] = set.deepest(nullptr);
  const Contact<D, T> contact{Vec<D, T>(push.normal), static_cast<T>(greater(push.depth, 0.0)),
                              set.shapes().a.part(part_a), set.shapes().b.part(part_b)};
  append(contacts, {pair, in_order ? contact : reversed(contact)});
  return true;
}

CHOQUE_INSTANTIATE(struct NarrowPhase);

}  // namespace choque::detail
