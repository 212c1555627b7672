#include <string>
#include <tuple>

#include "math/instantiate.hpp"
#include "world/previous.hpp"
#include "world/state.hpp"

namespace choque {
namespace detail {
namespace {

/// How many records ahead a loop asks for what it will read.
constexpr std::size_t fetched_ahead = 16;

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
  const IndexSet& tested = scene.options.reuse_within > 0 ? scene.renewed : scene.changed;
  if (tested.size() == scene.slots) return;
  const auto mark_near = [&](const Aabb<D, T>& box) {
    scene.near(scene.others, box, {~0U, ~0U, false},
               [&](const Body<D, T>& body) { scene.renew(body.id.index); });
  };
  std::ranges::for_each(scene.vacated, mark_near);
  if (scene.changed_statics.size() > 0)
    scene.changed_statics.for_each(
        [&](std::uint32_t index) { mark_near(scene.bodies[index].box); });
}

/// The bodies of a fresh record.
template <int D, class T, class Fresh>
BodyPair bodies_of(const Scene<D, T>& scene, std::span<const Fresh> fresh, std::size_t i) {
  // They are read in order, but their second bodies are all over the scene.
  const Fresh& ahead = fresh[std::min(i + fetched_ahead, fresh.size() - 1)];
  prefetch(scene.bodies[pair_of(ahead.key).b].id);
  prefetch(*ahead.payload);
  const Body<D, T>& a = scene.bodies[pair_of(fresh[i].key).a];
  const Body<D, T>& b = scene.bodies[pair_of(fresh[i].key).b];
  return {a.id, b.id, a.options.user_data, b.options.user_data,
          a.is(BodyKind::Trigger) || b.is(BodyKind::Trigger)};
}

/// Lists which of the fresh contacts are entries, and which of the stale ones are exits.
template <int D, class T>
void find_events(const Scene<D, T>& scene, const Findings<D, T>& found,
                 std::vector<std::uint32_t>& entries, std::vector<std::uint32_t>& exits) {
  const PairList<Contact<D, T>>& list = found.contact_list;
  const auto fresh = list.fresh();
  entries.clear();
  exits.clear();
  make_room(entries, fresh.size());
  make_room(exits, std::max(fresh.size(), list.stale().size()));
  std::uint32_t next = 0;
  for (const std::uint32_t stale : list.stale()) {
    const std::uint64_t key = list.keys()[stale];
    while (next < fresh.size() && fresh[next].key < key) entries.push_back(next++);
    // Only a renewed body can have another id or kind than it had.
    const auto [a, b] = pair_of(key);
    if (next < fresh.size() && fresh[next].key == key &&
        (!(scene.renewed.contains(a) || scene.renewed.contains(b)) ||
         identity_of(bodies_of(scene, fresh, next)) == identity_of(found.contacts[stale]))) {
      ++next;
    } else {
      exits.push_back(stale);
    }
  }
  while (next < fresh.size()) entries.push_back(next++);
}

/// Whether the two planned lists will name more pairs than the limit.
template <int D, class T>
bool has_too_many(const Findings<D, T>& found, std::size_t limit) {
  if (found.contact_list.planned_size() + found.manifold_list.planned_size() <= limit) return false;
  std::vector<std::uint64_t> keys;
  const auto add = [&](const auto& list) {
    for (const auto& fresh : list.fresh()) keys.push_back(fresh.key);
    for (const auto& run : list.kept())
      std::ranges::copy(list.keys().subspan(run.from, run.count), std::back_inserter(keys));
  };
  add(found.contact_list);
  add(found.manifold_list);
  std::ranges::sort(keys);
  return keys.size() - std::ranges::unique(keys).size() > limit;
}

/// The last phase is in two parts. This one may fail, and changes nothing that shows.
template <int D, class T>
Result<void> plan(const Scene<D, T>& scene, UpdateBuffers<D, T>& buffers, Findings<D, T>& found) {
  std::array<std::span<const Found<Contact<D, T>>>, max_shares> contacts;
  std::array<std::span<const Found<Manifold<D, T>>>, max_shares> manifolds;
  std::array<std::span<const Found<std::monostate>>, max_shares> tested;
  for (std::size_t share = 0; share < buffers.candidates.share_count(); ++share) {
    contacts[share] = buffers.shares[share].contacts;
    manifolds[share] = buffers.shares[share].manifolds;
    tested[share] = buffers.shares[share].tested;
  }
  found.contact_list.plan(
      [&](std::uint32_t, const Pair& pair) { return scene.has_changed(pair.a, pair.b); }, contacts,
      scene.slots);
  found.contact_list.reserve(found.contacts);
  if (scene.options.manifolds) {
    found.manifold_list.plan(
        [&](std::uint32_t i, const Pair& pair) {
          return !found.lasting.is_carried(i) && scene.has_changed(pair.a, pair.b);
        },
        manifolds, scene.slots);
    found.manifold_list.reserve(found.manifolds);
    find_previous<D, T>(scene, found.manifolds, found.manifold_list);
  }
  if (has_too_many(found, scene.options.max_pairs))
    return too_many_pairs("touch", scene.options.max_pairs);
  if (scene.options.reuse_within > 0) found.lasting.plan(scene, tested, found.manifold_list);
  find_events(scene, found, buffers.entries, buffers.exits);
  make_room(found.events, buffers.entries.size() + buffers.exits.size());
  return {};
}

template <int D, class T>
void commit_manifolds(const Scene<D, T>& scene, Findings<D, T>& found) noexcept {
  const PairList<Manifold<D, T>>& list = found.manifold_list;
  if (scene.options.reuse_within > 0) found.lasting.carry(scene, found.manifolds);
  for (const auto& run : list.kept()) {
    for (std::uint32_t i = run.from; i < run.from + run.count; ++i) found.manifolds[i].previous = i;
  }
  list.apply(found.manifolds, [&](BodyManifold<D, T>& record, std::size_t i) {
    const auto& fresh = list.fresh()[i];
    static_cast<BodyPair&>(record) = bodies_of(scene, list.fresh(), i);
    static_cast<Manifold<D, T>&>(record) = *fresh.payload;
    record.previous = fresh.previous == no_index ? std::nullopt : std::optional(fresh.previous);
  });
  found.manifold_list.commit();
  if (scene.options.reuse_within > 0) found.lasting.commit(scene, list);
}

template <int D, class T>
void commit(const Scene<D, T>& scene, const UpdateBuffers<D, T>& buffers,
            Findings<D, T>& found) noexcept {
  const PairList<Contact<D, T>>& list = found.contact_list;
  found.events.clear();
  for (const std::uint32_t i : buffers.entries)
    found.events.push_back(bodies_of(scene, list.fresh(), i));
  for (const std::uint32_t stale : buffers.exits) found.events.push_back(found.contacts[stale]);
  found.entries = buffers.entries.size();
  list.apply(found.contacts, [&](BodyContact<D, T>& record, std::size_t i) {
    record = {bodies_of(scene, list.fresh(), i), *list.fresh()[i].payload};
  });
  found.contact_list.commit();
  if (scene.options.manifolds) commit_manifolds(scene, found);
  found.is_repeat = false;
}

/// An update in which nothing has changed.
template <int D, class T>
void repeat(Findings<D, T>& found) noexcept {
  if (std::exchange(found.is_repeat, true)) return;
  found.events.clear();
  found.entries = 0;
  for (std::uint32_t i = 0; i < found.manifolds.size(); ++i) found.manifolds[i].previous = i;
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

  world.found.lasting.begin();
  Quota touching(scene.options.max_pairs);
  const std::span<NarrowPhase<D, T>> shares(world.buffers->shares.data(), candidates.share_count());
  const auto test = [&](std::size_t share, std::size_t /*worker*/) {
    shares[share].test(scene, candidates.share(share), world.found, touching);
  };
  if (auto ok = workers.run(shares.size(), test); !ok) return ok;
  if (touching.exceeded()) return too_many_pairs("touch", scene.options.max_pairs);

  if (auto ok = plan(scene, *world.buffers, world.found); !ok) return ok;
  commit(scene, *world.buffers, world.found);
  scene.changed.clear();
  scene.renewed.clear();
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
    detail::repeat(world.found);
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
  return state().found.contacts;
}

template <int D, class T>
  requires Space<D, T>
std::span<const BodyManifold<D, T>> World<D, T>::manifolds() const {
  return state().found.manifolds;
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
