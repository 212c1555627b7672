#include <string>
#include <tuple>

#include "math/instantiate.hpp"
#include "world/state.hpp"

namespace choque {
namespace detail {
namespace {

/// A pair that changes between solid and trigger is another pair.
std::tuple<Id, Id, bool> identity_of(const BodyPair& pair) {
  return {pair.a, pair.b, pair.trigger};
}

Error too_many_pairs(const char* that, std::size_t limit) {
  return {ErrorCode::LimitExceeded, std::string("more pairs of bodies ") + that +
                                        " than the limit of " + std::to_string(limit) +
                                        ": raise WorldOptions::max_pairs, or use layers"};
}

/// A static body can hide its neighbour's edge. So when one changes, the contacts of the bodies
/// that rest on it are found again.
template <int D, class T>
void mark_bodies_on_changed_ground(Scene<D, T>& scene) {
  if (scene.changed.size() == scene.slots) return;
  const auto mark_near = [&](const Aabb<D, T>& box) {
    scene.near(scene.others, box, {~0U, ~0U, false},
               [&](const Body<D, T>& body) { scene.changed.insert(body.id.index); });
  };
  std::ranges::for_each(scene.vacated, mark_near);
  if (scene.changed_statics.size() > 0)
    scene.changed_statics.for_each(
        [&](std::uint32_t index) { mark_near(scene.bodies[index].box); });
}

/// Lists which of a planned list's fresh records are entries, and which stale ones are exits.
template <int D, class T>
void find_events(const Scene<D, T>& scene, const PairList<BodyContact<D, T>, Contact<D, T>>& list,
                 std::vector<std::uint32_t>& entries, std::vector<std::uint32_t>& exits) {
  entries.clear();
  exits.clear();
  make_room(entries, list.fresh_count());
  make_room(exits, std::max(list.fresh_count(), list.stale_count()));
  std::uint32_t fresh = 0;
  for (std::uint32_t stale = 0; stale < list.stale_count(); ++stale) {
    const BodyPair& old = list.stale(stale);
    while (fresh < list.fresh_count() && identity_of(list.fresh(fresh, scene)) < identity_of(old))
      entries.push_back(fresh++);
    if (fresh < list.fresh_count() && identity_of(list.fresh(fresh, scene)) == identity_of(old)) {
      ++fresh;
    } else {
      exits.push_back(stale);
    }
  }
  while (fresh < list.fresh_count()) entries.push_back(fresh++);
}

/// How many distinct pairs the two planned lists lose.
template <int D, class T>
std::size_t stale_pairs(const Findings<D, T>& found) {
  std::size_t count = found.contacts.stale_count();
  for (std::size_t i = 0, contact = 0; i < found.manifolds.stale_count(); ++i) {
    const std::uint64_t key = key_of(found.manifolds.stale(i));
    if (i > 0 && key == key_of(found.manifolds.stale(i - 1))) continue;
    while (contact < found.contacts.stale_count() && key_of(found.contacts.stale(contact)) < key)
      ++contact;
    count += contact < found.contacts.stale_count() && key_of(found.contacts.stale(contact)) == key
                 ? 0
                 : 1;
  }
  return count;
}

/// The last phase. All that can fail comes before the first change.
template <int D, class T>
Result<void> merge(const Scene<D, T>& scene, UpdateBuffers<D, T>& buffers, std::size_t fresh_pairs,
                   Findings<D, T>& found) {
  std::array<std::span<const Found<Contact<D, T>>>, max_shares> contacts;
  std::array<std::span<const Found<Manifold<D, T>>>, max_shares> manifolds;
  for (std::size_t share = 0; share < buffers.candidates.share_count(); ++share) {
    contacts[share] = buffers.shares[share].contacts;
    manifolds[share] = buffers.shares[share].manifolds;
  }
  found.contacts.plan(scene.changed, contacts, scene.slots);
  if (scene.options.manifolds) found.manifolds.plan(scene.changed, manifolds, scene.slots);
  const std::size_t pairs = found.pairs - stale_pairs(found) + fresh_pairs;
  if (pairs > scene.options.max_pairs) return too_many_pairs("touch", scene.options.max_pairs);

  find_events(scene, found.contacts, buffers.entries, buffers.exits);
  make_room(found.events, buffers.entries.size() + buffers.exits.size());

  found.events.clear();
  for (const std::uint32_t fresh : buffers.entries)
    found.events.push_back(found.contacts.fresh(fresh, scene));
  for (const std::uint32_t stale : buffers.exits)
    found.events.push_back(found.contacts.stale(stale));
  found.entries = buffers.entries.size();
  found.pairs = pairs;
  found.contacts.commit(scene);
  if (scene.options.manifolds) found.manifolds.commit(scene);
  return {};
}

template <int D, class T>
Result<void> update(WorldState<D, T>& world, const Workers& workers) {
  Scene<D, T>& scene = world.scene;
  if (!world.buffers) world.buffers = std::make_unique<UpdateBuffers<D, T>>();
  Candidates<D, T>& candidates = world.buffers->candidates;
  mark_bodies_on_changed_ground(scene);

  const std::size_t most_candidates = std::max(scene.options.max_pairs, limits::default_max_pairs);
  Quota overlapping(most_candidates);
  if (auto ok = candidates.find(scene, workers, overlapping); !ok) return ok;
  if (overlapping.exceeded()) return too_many_pairs("have bounds that overlap", most_candidates);

  Quota touching(scene.options.max_pairs);
  const std::span<NarrowPhase<D, T>> shares(world.buffers->shares.data(), candidates.share_count());
  const auto test = [&](std::size_t share, std::size_t /*worker*/) {
    shares[share].test(scene, candidates.share(share), touching);
  };
  if (auto ok = workers.run(shares.size(), test); !ok) return ok;
  if (touching.exceeded()) return too_many_pairs("touch", scene.options.max_pairs);

  if (auto ok = merge(scene, *world.buffers, touching.used(), world.found); !ok) return ok;
  scene.changed.clear();
  scene.changed_statics.clear();
  scene.vacated.clear();
  return {};
}

}  // namespace
}  // namespace detail

template <int D, class T>
  requires Space<D, T>
Result<void> World<D, T>::update_on(Callback<bool, std::size_t, WorldTask> jobs) {
  detail::WorldState<D, T>& world = state();
  if (world.scene.changed.size() == 0) {
    world.found.events.clear();
    world.found.entries = 0;
    return {};
  }
  Result<void> done = detail::update(world, detail::Workers(jobs));
  // A refused update may have grown the buffers to `max_pairs`.
  if (!done) world.buffers.reset();
  return done;
}

template <int D, class T>
  requires Space<D, T>
void World<D, T>::update() {
  update_on([](std::size_t count, WorldTask task) {
    for (std::size_t i = 0; i < count; ++i) task(i);
  }).value();
}

template <int D, class T>
  requires Space<D, T>
std::span<const BodyContact<D, T>> World<D, T>::contacts() const {
  return state().found.contacts.records();
}

template <int D, class T>
  requires Space<D, T>
std::span<const BodyManifold<D, T>> World<D, T>::manifolds() const {
  return state().found.manifolds.records();
}

template <int D, class T>
  requires Space<D, T>
std::span<const BodyPair> World<D, T>::entered() const {
  return std::span(state().found.events).first(state().found.entries);
}

template <int D, class T>
  requires Space<D, T>
std::span<const BodyPair> World<D, T>::exited() const {
  return std::span(state().found.events).subspan(state().found.entries);
}

#define CHOQUE_UPDATE(D, T)                                                             \
  template Result<void> World<D, T>::update_on(Callback<bool, std::size_t, WorldTask>); \
  template void World<D, T>::update();                                                  \
  template std::span<const BodyContact<D, T>> World<D, T>::contacts() const;            \
  template std::span<const BodyManifold<D, T>> World<D, T>::manifolds() const;          \
  template std::span<const BodyPair> World<D, T>::entered() const;                      \
  template std::span<const BodyPair> World<D, T>::exited() const;
CHOQUE_FOR_EACH_SPACE(CHOQUE_UPDATE)

}  // namespace choque
