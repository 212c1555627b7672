#include "batch/batches.hpp"

namespace choque::test {
namespace {

/// The indices are the single query's. The reference judges the depth, and the push along the
/// normal.
template <int D, class T>
void check_contacts(
    std::size_t size, Callback<std::size_t, std::vector<BatchContact<D, T>>&, Isa> query,
    const std::function<std::pair<Shape<D, T>, Shape<D, T>>(std::size_t)>& pair_at) {
  std::vector<BatchContact<D, T>> contacts(3);
  require(query(contacts, Isa::scalar()) == contacts.size(), "the count");
  std::size_t next = 0;
  for (std::size_t i = 0; i < size; ++i) {
    const auto [a, b] = pair_at(i);
    const auto single = collide(a, b);
    require(single.has_value() == (next < contacts.size() && contacts[next].index == i),
            "the indices");
    if (!single) continue;
    const BatchContact<D, T>& found = contacts[next++];
    require((found.depth > 0) == (single->depth > 0), "touching has no depth");
    if (found.depth == single->depth && found.normal == single->normal) continue;
    const Solids first = solids_of(a);
    const Solids second = solids_of(b);
    const Real error = tolerance(first, second, accuracy<T>, std::numeric_limits<T>::epsilon());
    const Spot normal = spot(found.normal);
    require_near(glm::length(normal), 1, accuracy<T>, "the length of the normal");
    require_near(found.depth, -gap(first, second).length, error, "the depth");
    require_near(first[0].height(normal) + second[0].height(-normal), found.depth, error,
                 "the push");
  }
  require(next == contacts.size(), "no other contacts");

  std::vector<BatchContact<D, T>> again;
  for (const Isa isa : Isa::available()) {
    query(again, isa);
    require(std::ranges::equal(contacts, again,
                               [](const auto& x, const auto& y) {
                                 return x.index == y.index && x.depth == y.depth &&
                                        x.normal == y.normal;
                               }),
            "the same bits on every instruction set");
  }
}

template <BatchShape B, int D = dimension_of<B>, class T = ScalarOf<B>>
void check_one(const Like<Shape, B>& one, const Batch<B>& batch) {
  check_contacts<D, T>(
      batch.size(), [&](auto& out, Isa isa) { return collide(one, batch, out, isa); },
      [&](std::size_t i) { return std::pair(one, Shape<D, T>(batch[i])); });
}

template <BatchShape A, BatchShape B, int D = dimension_of<A>, class T = ScalarOf<A>>
void check_each(const Batch<A>& a, const Batch<B>& b) {
  check_contacts<D, T>(
      a.size(), [&](auto& out, Isa isa) { return *collide_each(a, b, out, isa); },
      [&](std::size_t i) { return std::pair(Shape<D, T>(a[i]), Shape<D, T>(b[i])); });
}

TEST_EACH_SPACE(BatchContacts, OfEveryPairAreRight) {
  for_seeds(40, [](Dice& dice) {
    Stage<D, T> stage(dice);
    for_each_element_type<D, T>([&]<class B>(const B&) {
      const Shape<D, T> one = any_shape(stage);
      check_one<B>(one, draw_near<B>(one, stage, dice.below(30)));
      for_each_element_type<D, T>([&]<class A>(const A&) {
        const auto [a, b] = draw_pairs<A, B>(stage, 1 + dice.below(30));
        check_each(a, b);
        check_one<B>(a[0], b);
      });
    });
  });
}

TEST_EACH_SPACE(BatchContacts, KeepTheirIndicesInALongBatch) {
  for_seeds(1, [](Dice& dice) {
    Stage<D, T> stage(dice);
    const auto [a, b] = draw_pairs<Capsule<D, T>, Sphere<D, T>>(stage, 8197);
    check_each(a, b);
    check_one<Sphere<D, T>>(ball<D, T>(0, 0, stage.scale), b);
  });
}

}  // namespace
}  // namespace choque::test
