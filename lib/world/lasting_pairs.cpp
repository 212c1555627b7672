#include "world/lasting_pairs.hpp"

#include <numeric>

#include "math/instantiate.hpp"

namespace choque::detail {

/// A pair's two bodies as they are now.
template <int D, class T>
  requires Space<D, T>
class LastingPairs<D, T>::Riding {
 public:
  Riding(const Scene<D, T>& scene, const Pair& pair, bool a_rides)
      : rider_(scene.stances[a_rides ? pair.a : pair.b]),
        base_(scene.stances[a_rides ? pair.b : pair.a]),
        offset_((rider_.centre - base_.centre) * Basis<D>(base_.axes)),
        a_rides_(a_rides) {}

  Riding(const Scene<D, T>& scene, const Pair& pair)
      : Riding(scene, pair, scene.stances[pair.a].radius < scene.stances[pair.b].radius) {}

  [[nodiscard]] Seat seat() const { return {offset_, turn(), a_rides_}; }

  /// No point of the rider is farther than this from where it was on the base.
  [[nodiscard]] T drift_from(const Seat& seat) const {
    const Mat<D, T> change = turn() - seat.turn;
    T squares = 0;
    for (int axis = 0; axis < D; ++axis) squares += length_squared(change[axis]);
    // The difference of two rotations stretches two directions equally, and no other.
    return glm::length(Vec<D, T>(offset_ - seat.offset)) + std::sqrt(squares / 2) * rider_.radius;
  }

  [[nodiscard]] HeldManifold held(const Manifold<D, T>& manifold) const {
    const Vec<D, T> towards_base = manifold.normal * sign();
    HeldManifold held{towards_base * base_.axes, {}};
    for (std::size_t i = 0; i < manifold.points.size(); ++i) {
      const Vec<D, T> arm(Point<D>(manifold.points[i].position) - rider_.centre);
      held.points[i] = {arm * rider_.axes, manifold.points[i].depth - glm::dot(arm, towards_base)};
    }
    return held;
  }

  /// `tested` is the same manifold at some earlier time. `visit` gets each point's index and depth.
  Contact<D, T> contact(const Seat& seat, const HeldManifold& held, const Manifold<D, T>& tested,
                        const std::invocable<std::size_t, T> auto& visit) const {
    const Vec<D, T> towards_base = base_.axes * held.towards_base;
    const Vec<D, T> seen_from_rider = towards_base * rider_.axes;
    const T sunk = glm::dot(Vec<D, T>(offset_ - seat.offset), held.towards_base);
    T deepest = std::numeric_limits<T>::lowest();
    for (std::size_t i = 0; i < tested.points.size(); ++i) {
      const T depth = held.points[i].level + glm::dot(held.points[i].arm, seen_from_rider) + sunk;
      deepest = std::max(deepest, depth);
      visit(i, depth);
    }
    return {towards_base * sign(), deepest, tested.part_a, tested.part_b};
  }

  void update(const Seat& seat, const HeldManifold& held, Manifold<D, T>& manifold) const {
    const Vec<D, T> centre(rider_.centre);
    static_cast<Contact<D, T>&>(manifold) =
        contact(seat, held, manifold, [&](std::size_t i, T depth) {
          manifold.points[i].position = centre + rider_.axes * held.points[i].arm;
          manifold.points[i].depth = depth;
        });
  }

 private:
  [[nodiscard]] Mat<D, T> turn() const { return glm::transpose(base_.axes) * rider_.axes; }
  [[nodiscard]] T sign() const { return a_rides_ ? T(1) : T(-1); }

  const Stance<D, T>& rider_;
  const Stance<D, T>& base_;
  Point<D> offset_;
  bool a_rides_;
};

template <int D, class T>
  requires Space<D, T>
void LastingPairs<D, T>::begin() {
  pair_is_carried_.assign(seats_.size(), 0);
  manifold_is_carried_.assign(held_.size(), 0);
}

template <int D, class T>
  requires Space<D, T>
CHOQUE_FLATTEN bool LastingPairs<D, T>::try_carry(const Scene<D, T>& scene, const Pair& pair,
                                                  std::span<const BodyManifold<D, T>> manifolds,
                                                  std::optional<Contact<D, T>>& contact) {
  if (pair.a + 1 >= first_pair_.size() || scene.renewed.contains(pair.a) ||
      scene.renewed.contains(pair.b))
    return false;
  const std::span<const std::uint64_t> keys = pairs_.keys();
  // A binary search with no branch to mispredict.
  std::size_t place = first_pair_[pair.a];
  std::size_t count = first_pair_[pair.a + 1] - place;
  for (; count > 1; count -= count / 2)
    place += keys[place + count / 2] <= key_of(pair) ? count / 2 : 0;
  if (count == 0 || keys[place] != key_of(pair)) return false;

  const Seat& seat = seats_[place];
  const Riding riding(scene, pair, seat.a_rides);
  if (!(riding.drift_from(seat) <= scene.options.reuse_within / 2)) return false;
  pair_is_carried_[place] = 1;
  for (std::uint32_t i = first_manifold_[place]; i < first_manifold_[place + 1]; ++i) {
    manifold_is_carried_[i] = 1;
    const Contact<D, T> now = riding.contact(seat, held_[i], manifolds[i], [](std::size_t, T) {});
    if (now.depth >= (contact ? contact->depth : 0)) contact = now;
  }
  return true;
}

template <int D, class T>
  requires Space<D, T>
void LastingPairs<D, T>::plan(const Scene<D, T>& scene, typename Tested::Lists tested,
                              const Manifolds& list) {
  pairs_.plan(
      [&](std::uint32_t i, const Pair& pair) {
        return pair_is_carried_[i] == 0 && scene.has_changed(pair.a, pair.b);
      },
      tested, scene.slots);
  pairs_.reserve(seats_);
  pairs_.reserve(pair_is_carried_);
  pairs_.reserve(first_manifold_);
  list.reserve(held_);
  list.reserve(manifold_is_carried_);
  make_room(first_pair_, scene.slots);
}

template <int D, class T>
  requires Space<D, T>
CHOQUE_FLATTEN void LastingPairs<D, T>::carry(
    const Scene<D, T>& scene, std::span<BodyManifold<D, T>> manifolds) const noexcept {
  for (std::size_t place = 0; place < seats_.size(); ++place) {
    if (pair_is_carried_[place] == 0 || first_manifold_[place] == first_manifold_[place + 1])
      continue;
    const Riding riding(scene, pair_of(pairs_.keys()[place]), seats_[place].a_rides);
    for (std::uint32_t i = first_manifold_[place]; i < first_manifold_[place + 1]; ++i)
      riding.update(seats_[place], held_[i], manifolds[i]);
  }
}

template <int D, class T>
  requires Space<D, T>
void LastingPairs<D, T>::commit(const Scene<D, T>& scene, const Manifolds& list) noexcept {
  pairs_.apply(seats_, [&](Seat& seat, std::size_t i) {
    seat = Riding(scene, pair_of(pairs_.fresh()[i].key)).seat();
  });
  list.apply(held_, [&](HeldManifold& held, std::size_t i) {
    held = Riding(scene, pair_of(list.fresh()[i].key)).held(*list.fresh()[i].payload);
  });
  pairs_.commit();

  const std::span<const std::uint64_t> keys = pairs_.keys();
  first_pair_.assign(scene.slots + 1, 0);
  first_manifold_.resize(keys.size() + 1);
  std::uint32_t manifold = 0;
  for (std::size_t place = 0; place < keys.size(); ++place) {
    ++first_pair_[pair_of(keys[place]).a + 1];
    first_manifold_[place] = manifold;
    while (manifold < list.keys().size() && list.keys()[manifold] == keys[place]) ++manifold;
  }
  assert(manifold == list.keys().size());
  first_manifold_.back() = manifold;
  std::partial_sum(first_pair_.begin(), first_pair_.end(), first_pair_.begin());
}

CHOQUE_INSTANTIATE(class LastingPairs);

}  // namespace choque::detail
