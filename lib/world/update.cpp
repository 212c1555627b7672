#include <algorithm>
#include <utility>

#include "math/instantiate.hpp"
#include "world/state.hpp"

namespace choque {
namespace detail {
namespace {

std::pair<Id, Id> ids_of(const BodyPair& pair) { return {pair.a, pair.b}; }

template <int D, class T>
void test_pair(const Body<D, T>& a, const Body<D, T>& b, ContactLists<D, T>& lists) {
  if (!a.meets(b) || !overlaps(a.box, b.box)) return;
  if (const std::optional<Contact<D, T>> contact = collide(a.placed, b.placed)) {
    const bool trigger = a.options.kind == BodyKind::Trigger || b.options.kind == BodyKind::Trigger;
    lists.retested.push_back(
        {{a.id, b.id, a.options.user_data, b.options.user_data, trigger}, *contact});
  }
}

/// Finds every contact that involves a changed body.
template <int D, class T>
void retest_changed(WorldState<D, T>& world) {
  world.contacts.retested.clear();
  for (const std::uint32_t index : world.changed) {
    if (!world.sources[index].alive) continue;
    const Body<D, T>& body = world.bodies[index];
    const auto visit = [&](std::uint32_t other) {
      // If both changed, the lower index tests the pair.
      if (index < other) test_pair(body, world.bodies[other], world.contacts);
      if (other < index && world.is_changed[other] == 0)
        test_pair(world.bodies[other], body, world.contacts);
      return true;
    };
    world.others.overlapping(body.box, visit);
    if (body.options.kind != BodyKind::Static) world.statics.overlapping(body.box, visit);
  }
  std::ranges::sort(world.contacts.retested, {}, ids_of);
}

/// Merges those with the contacts between unchanged bodies, and notes the differences as events.
template <int D, class T>
void merge(ContactLists<D, T>& lists, const std::vector<std::uint8_t>& is_changed) {
  lists.next.clear();
  auto found = lists.retested.begin();
  const auto enter = [&] {
    lists.entered.push_back(*found);
    lists.next.push_back(*found++);
  };
  for (const BodyContact<D, T>& old : lists.current) {
    while (found != lists.retested.end() && ids_of(*found) < ids_of(old)) enter();
    if ((is_changed[old.a.index] | is_changed[old.b.index]) == 0) {
      lists.next.push_back(old);
    } else if (found != lists.retested.end() && ids_of(*found) == ids_of(old)) {
      lists.next.push_back(*found++);
    } else {
      lists.exited.push_back(old);
    }
  }
  while (found != lists.retested.end()) enter();
  lists.current.swap(lists.next);
}

/// With room for half as many contacts again in every list, a steady scene stops allocating.
template <int D, class T>
void keep_headroom(ContactLists<D, T>& lists) {
  const std::size_t needed = lists.current.size() + lists.current.size() / 2 + 16;
  const auto make_room = [&](auto&... list) {
    ((list.capacity() < needed ? list.reserve(2 * needed) : void()), ...);
  };
  make_room(lists.current, lists.next, lists.retested, lists.entered, lists.exited);
}

}  // namespace
}  // namespace detail

template <int D, class T>
  requires Space<D, T>
void World<D, T>::update() {
  detail::WorldState<D, T>& world = state();
  world.contacts.entered.clear();
  world.contacts.exited.clear();
  if (world.changed.empty()) return;
  detail::retest_changed(world);
  detail::merge(world.contacts, world.is_changed);
  detail::keep_headroom(world.contacts);
  for (const std::uint32_t index : world.changed) world.is_changed[index] = 0;
  world.changed.clear();
}

template <int D, class T>
  requires Space<D, T>
std::span<const BodyContact<D, T>> World<D, T>::contacts() const {
  return state().contacts.current;
}

template <int D, class T>
  requires Space<D, T>
std::span<const BodyPair> World<D, T>::entered() const {
  return state().contacts.entered;
}

template <int D, class T>
  requires Space<D, T>
std::span<const BodyPair> World<D, T>::exited() const {
  return state().contacts.exited;
}

#define CHOQUE_UPDATE(D, T)                                                  \
  template void World<D, T>::update();                                       \
  template std::span<const BodyContact<D, T>> World<D, T>::contacts() const; \
  template std::span<const BodyPair> World<D, T>::entered() const;           \
  template std::span<const BodyPair> World<D, T>::exited() const;
CHOQUE_FOR_EACH_SPACE(CHOQUE_UPDATE)

}  // namespace choque
