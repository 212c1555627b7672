#pragma once

#include "support/generators.hpp"
#include "support/oddities.hpp"
#include "support/reference.hpp"
#include "support/testing.hpp"

namespace choque::test {

/// Calls `use(shape)` with a value of each type that a batch holds.
template <int D, class T>
void for_each_element_type(const auto& use) {
  use(Sphere<D, T>());
  use(Capsule<D, T>());
  use(Aabb<D, T>());
  use(Box<D, T>());
}

/// Moves a shape until it is within a few roundings of touching `other`, on either side.
template <BatchShape S>
S nearly_touching(const S& shape, const std::type_identity_t<Like<Shape, S>>& other, Dice& dice) {
  using T = ScalarOf<S>;
  const auto contact = collide(other, shape, endless<T>);
  if (!contact) return shape;
  const T rounding =
      glm::length(bounds(shape).max - bounds(shape).min) * std::numeric_limits<T>::epsilon();
  const T side = dice.pick<T>({-1, 1});
  const T gap = side * rounding * dice.pick<T>({0, 1, 4, 16, 64, 256});
  return *shifted(shape, contact->normal * (contact->depth + gap)).template get_if<S>();
}

/// On a grid many pairs touch exactly. One in twenty holds a NaN.
template <BatchShape S>
S draw(Stage<dimension_of<S>, ScalarOf<S>>& stage) {
  using T = ScalarOf<S>;
  const auto kind = static_cast<std::size_t>(Like<Shape, S>(S{}).kind());
  auto numbers = std::bit_cast<std::array<T, Batch<S>::column_count>>(
      *generators<dimension_of<S>, T>()[kind].make(stage).template get_if<S>());
  // A rotation is NaN as a whole or not at all.
  const std::size_t first_of_rotation =
      std::same_as<S, Like<Box, S>> ? 2 * dimension_of<S> : numbers.size();
  if (stage.dice.one_in(20)) {
    const std::size_t place = stage.dice.below(numbers.size());
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      if (std::min(i, first_of_rotation) == std::min(place, first_of_rotation))
        numbers[i] = not_a_number<T>;
    }
  }
  return std::bit_cast<S>(numbers);
}

template <BatchShape S>
Batch<S> draw(Stage<dimension_of<S>, ScalarOf<S>>& stage, std::size_t count) {
  Batch<S> batch;
  while (batch.size() < count) batch.push_back(draw<S>(stage));
  return batch;
}

/// Runs a batch query on every instruction set, and compares it with the single query.
inline void check_mask(std::size_t size, Callback<std::size_t, HitMask&, Isa> query,
                       Callback<bool, std::size_t> is_hit) {
  std::vector<std::size_t> expected;
  for (std::size_t i = 0; i < size; ++i) {
    if (is_hit(i)) expected.push_back(i);
  }
  HitMask hits;
  for (const Isa isa : Isa::available()) {
    require(query(hits, isa) == expected.size() && hits.count() == expected.size() &&
                hits.size() == size,
            "the count");
    require(std::ranges::equal(hits.indices(), expected), "the indices");
    for (const std::size_t i : expected) require(hits[i], "the bits");
  }
}

/// Half of them all but touch `other`.
template <BatchShape S>
Batch<S> draw_near(const Like<Shape, S>& other, Stage<dimension_of<S>, ScalarOf<S>>& stage,
                   std::size_t count) {
  Batch<S> batch;
  while (batch.size() < count) {
    const S shape = draw<S>(stage);
    batch.push_back(stage.dice.one_in(2) ? shape : nearly_touching(shape, other, stage.dice));
  }
  return batch;
}

/// Pairs, of which half all but touch.
template <BatchShape A, BatchShape B>
std::pair<Batch<A>, Batch<B>> draw_pairs(Stage<dimension_of<A>, ScalarOf<A>>& stage,
                                         std::size_t count) {
  std::pair<Batch<A>, Batch<B>> pairs{draw<A>(stage, count), {}};
  for (std::size_t i = 0; i < count; ++i)
    pairs.second.push_back(draw_near<B>(pairs.first[i], stage, 1)[0]);
  return pairs;
}

}  // namespace choque::test
