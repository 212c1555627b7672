#include "world/previous.hpp"

#include <numbers>

#include "math/instantiate.hpp"

namespace choque::detail {
namespace {

/// Between other parts, a normal that has turned by more than 45 degrees is another surface.
constexpr double least_cosine = std::numbers::sqrt2 / 2;

/// A pair with very many manifolds looks only this far along its list, to either side.
constexpr std::ptrdiff_t window = 32;

template <int D, class T>
std::pair<std::uint32_t, std::uint32_t> parts_of(const Contact<D, T>& contact) {
  return {contact.part_a, contact.part_b};
}

/// The element of `list` whose normal is most like that of `wanted`. The list is in order of parts.
template <int D, class T, class E>
E* most_alike(const Contact<D, T>& wanted, std::span<E> list,
              const std::invocable<E&> auto& contact_of) {
  if (std::ssize(list) > window) {
    const auto near = std::ranges::lower_bound(list, parts_of(wanted), {},
                                               [&](E& each) { return parts_of(contact_of(each)); });
    list = {near - std::min(window, near - list.begin()),
            near + std::min(window, list.end() - near)};
  }
  return &*std::ranges::max_element(list, {}, [&](E& each) {
    return std::pair(glm::dot(contact_of(each).normal, wanted.normal),
                     parts_of(contact_of(each)) == parts_of(wanted));
  });
}

}  // namespace

template <int D, class T>
void find_previous(const Scene<D, T>& scene, std::span<const BodyManifold<D, T>> records,
                   PairList<Manifold<D, T>>& list) {
  using Fresh = typename PairList<Manifold<D, T>>::Fresh;
  const auto of_fresh = [](Fresh& each) -> const Contact<D, T>& { return *each.payload; };
  const auto of_old = [](const BodyManifold<D, T>& each) -> const Contact<D, T>& { return each; };
  const std::span<const std::uint64_t> keys = list.keys();
  std::size_t next_old = 0;
  for (std::span<Fresh> rest = list.fresh(); !rest.empty();) {
    const std::uint64_t key = rest[0].key;
    const std::span<Fresh> fresh(rest.begin(), std::ranges::find_if(rest, [&](const Fresh& each) {
                                   return each.key != key;
                                 }));
    rest = rest.subspan(fresh.size());
    while (next_old < keys.size() && keys[next_old] < key) ++next_old;
    const std::size_t first_old = next_old;
    while (next_old < keys.size() && keys[next_old] == key) ++next_old;
    const auto old = records.subspan(first_old, next_old - first_old);
    if (old.empty() || !scene.contains(old[0].a) || !scene.contains(old[0].b)) continue;

    // Each must be the other's best match, so that none is taken twice.
    for (Fresh& each : fresh) {
      const BodyManifold<D, T>* match = most_alike(of_fresh(each), old, of_old);
      if (most_alike(of_old(*match), fresh, of_fresh) == &each &&
          (parts_of(*match) == parts_of(of_fresh(each)) ||
           glm::dot(match->normal, each.payload->normal) >= least_cosine))
        each.previous = static_cast<std::uint32_t>(match - records.data());
    }
  }
}

#define CHOQUE_PREVIOUS(D, T)                                                          \
  template void find_previous(const Scene<D, T>&, std::span<const BodyManifold<D, T>>, \
                              PairList<Manifold<D, T>>&);
CHOQUE_FOR_EACH_SPACE(CHOQUE_PREVIOUS)

}  // namespace choque::detail
