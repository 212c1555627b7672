#include "batch/batches.hpp"

namespace choque::test {
namespace {

template <BatchShape B>
void check_one_to_many(const Like<Shape, B>& one, const Batch<B>& batch) {
  check_mask(
      batch.size(), [&](HitMask& hits, Isa isa) { return overlaps(one, batch, hits, isa); },
      [&](std::size_t i) { return overlaps(one, batch[i]); });
}

template <BatchShape A, BatchShape B>
void check_pairing(Stage<dimension_of<A>, ScalarOf<A>>& stage, std::size_t size) {
  const A one = draw<A>(stage);
  check_one_to_many<B>(one, draw_near<B>(one, stage, size));
  const std::pair pairs = draw_pairs<A, B>(stage, size);
  check_mask(
      size,
      [&](HitMask& hits, Isa isa) { return *overlaps_each(pairs.first, pairs.second, hits, isa); },
      [&](std::size_t i) { return overlaps(pairs.first[i], pairs.second[i]); });
}

template <BatchShape S>
void check_point_and_ray(Stage<dimension_of<S>, ScalarOf<S>>& stage, std::size_t size) {
  // Copies of an element tie with it on the ray.
  Batch<S> batch = draw<S>(stage, size - size / 4);
  while (batch.size() < size) batch.push_back(batch[stage.dice.below(batch.size())]);
  const VecOf<S> point = stage.place();
  check_mask(
      size, [&](HitMask& hits, Isa isa) { return contains(batch, point, hits, isa); },
      [&](std::size_t i) { return contains(batch[i], point); });

  const Like<Ray, S> ray{point + stage.dice.times(stage.offset(), {0, 3, 3}), stage.offset()};
  std::pair<ScalarOf<S>, std::size_t> first{endless<ScalarOf<S>>, size};
  for (std::size_t i = 0; i < size; ++i) {
    if (const auto hit = raycast(batch[i], ray)) first = std::min(first, {hit->t, i});
  }
  for (const Isa isa : Isa::available()) {
    const auto hit = raycast(batch, ray, isa);
    require(hit ? std::pair(hit->t, hit->index) == first : first.second == size,
            "the first element on a ray");
  }
}

TEST_EACH_SPACE(Batch, EveryIsaMatchesTheSingleQueryAtEveryLength) {
  for (std::size_t size = 0; size <= 130; ++size) {
    for_seeds(
        3,
        [&](Dice& dice) {
          Stage<D, T> stage(dice);
          for_each_element_type<D, T>([&]<class A>(const A&) {
            check_point_and_ray<A>(stage, size);
            for_each_element_type<D, T>(
                [&]<class B>(const B&) { check_pairing<A, B>(stage, size); });
          });
        },
        size * 1000);
  }
}

TEST_EACH_SPACE(Batch, EveryOtherKindOfShapeMatchesTheSingleQuery) {
  for_seeds(400, [](Dice& dice) {
    Stage<D, T> stage(dice);
    const Shape<D, T> one = any_shape(stage);
    for_each_element_type<D, T>(
        [&]<class B>(const B&) { check_one_to_many<B>(one, draw_near<B>(one, stage, 43)); });
  });
}

/// Most groups are far from the query, so the bounds decide them, and it outgrows the cache.
TEST_EACH_SPACE(Batch, ALargeSparseOneMatchesTheSingleQuery) {
  for_seeds(4, [](Dice& dice) {
    Stage<D, T> stage(dice);
    for_each_element_type<D, T>([&]<class B>(const B&) {
      const Shape<D, T> one = any_shape(stage, convex_kinds<D>);
      Batch<B> batch = draw_near<B>(one, stage, 5003);
      for (std::size_t i = 0; i < batch.size(); ++i) {
        if (dice.one_in(20)) continue;
        batch.set(
            i,
            *shifted(batch[i], dice.direction<D, T>() * stage.scale * T(9)).template get_if<B>());
      }
      check_one_to_many<B>(one, batch);
    });
  });
}

TEST_EACH_SPACE(Batch, InfinitiesMatchTheSingleQuery) {
  for_seeds(100, [](Dice& dice) {
    Stage<D, T> stage(dice);
    const Shape<D, T> one = any_shape(stage, generators<D, T>().size());
    for_each_element_type<D, T>([&]<class B>(const B&) {
      Batch<B> batch = draw<B>(stage, 19);
      for (std::size_t i = 0; i < batch.size(); ++i) {
        const std::size_t column = dice.below(std::min<std::size_t>(Batch<B>::column_count, 2 * D));
        batch.column(column)[i] = column < D ? -endless<T> : endless<T>;
      }
      check_one_to_many<B>(one, batch);
    });
  });
}

template <AnyShape S, int D, class T>
void check_swept(const S& target, Stage<D, T>& stage, std::size_t size) {
  SphereBatch<D, T> bullets;
  SphereBatch<D, T> motions;
  while (bullets.size() < size) {
    const Vec<D, T> motion = stage.dice.times(stage.offset(), {0, 1, 100});
    bullets.push_back({stage.place() - motion / T(2), stage.length() / 4});
    motions.push_back({motion, 0});
  }
  VecView<D, T> columns;
  for (std::size_t axis = 0; axis < D; ++axis) columns[axis] = motions.column(axis);
  HitMask scalar;
  overlaps_swept(target, bullets, columns, scalar, Isa::scalar()).value();
  const Solids still = solids_of<D, T>(target);
  check_mask(
      size,
      [&](HitMask& hits, Isa isa) { return *overlaps_swept(target, bullets, columns, hits, isa); },
      [&](std::size_t i) {
        const Solids path = swept(solids_of<D, T>(bullets[i]), spot(motions[i].center));
        const Real truth = gap(path, still).length;
        return std::abs(truth) >
                       tolerance(path, still, accuracy<T>, std::numeric_limits<T>::epsilon())
                   ? truth < 0
                   : scalar[i];
      });
}

TEST_EACH_SPACE(Batch, SweptSpheresMatchBruteForce) {
  for_seeds(60, [](Dice& dice) {
    Stage<D, T> stage(dice);
    const Sphere<D, T> sphere{stage.place(), stage.length()};
    check_swept(sphere, stage, dice.below(131));
    const auto box = Aabb<D, T>::from_center(sphere.center, stage.sizes());
    check_swept(box, stage, dice.below(131));
  });
}

TEST_EACH_SPACE(Batch, ExactlyTouchingHitsAndNanDoesNot) {
  const SphereBatch<D, T> spheres{ball<D, T>(3, 4, 3), ball<D, T>(3, 4, 2.99),
                                  ball<D, T>(0, 0, not_a_number<T>)};
  const AabbBatch<D, T> boxes{block<D, T>(2, -1, 3, 1), block<D, T>(2.01, -1, 3, 1),
                              block<D, T>(-1, -1, not_a_number<T>, 1)};
  const auto only_first = [](std::size_t i) { return i == 0; };
  check_mask(
      3, [&](HitMask& hits, Isa isa) { return overlaps(ball<D, T>(0, 0, 2), spheres, hits, isa); },
      only_first);
  check_mask(
      3, [&](HitMask& hits, Isa isa) { return overlaps(ball<D, T>(0, 0, 2), boxes, hits, isa); },
      only_first);
  check_mask(
      3,
      [&](HitMask& hits, Isa isa) { return overlaps(block<D, T>(0, 0, 2, 2), boxes, hits, isa); },
      only_first);
}

/// Each column ends where its allocation does, so the address sanitizer sees any read past it.
TEST_EACH_SCALAR(Batch, ViewsReadUnalignedColumnsInPlace) {
  for (std::size_t size = 0; size <= 70; ++size) {
    std::vector<T> xs(size + 1);
    const std::vector<T> zeros(size);
    const std::vector<T> ones(size, 1);
    const std::vector<T> minus_ones(size, -1);
    for (std::size_t i = 0; i < size; ++i) xs[i + 1] = static_cast<T>(i % 5);
    const std::span<const T> x = std::span(xs).subspan(1);
    const SphereView<2, T> spheres{{x, zeros}, ones};
    const AabbView<2, T> boxes{{x, zeros}, {x, ones}};
    check_mask(
        size, [&](HitMask& hits, Isa isa) { return contains(spheres, {0, 0}, hits, isa); },
        [](std::size_t i) { return i % 5 <= 1; });
    check_mask(
        size,
        [&](HitMask& hits, Isa isa) { return overlaps(ball<2, T>(4, 2, 1), boxes, hits, isa); },
        [](std::size_t i) { return i % 5 == 4; });
    check_mask(
        size, [&](HitMask& hits, Isa isa) { return *overlaps_each(boxes, spheres, hits, isa); },
        [](std::size_t) { return true; });
    const CapsuleView<2, T> posts{{x, zeros}, {x, ones}, ones};
    const BoxView<2, T> turned{{x, zeros}, {zeros, ones}, {{{zeros, ones}, {minus_ones, zeros}}}};
    check_mask(
        size, [&](HitMask& hits, Isa isa) { return contains(posts, {0, 1}, hits, isa); },
        [](std::size_t i) { return i % 5 <= 1; });
    check_mask(
        size, [&](HitMask& hits, Isa isa) { return contains(turned, {4.5, 0}, hits, isa); },
        [](std::size_t i) { return i % 5 == 4; });
    std::vector<BatchContact<2, T>> contacts;
    EXPECT_EQ(*collide_each(turned, posts, contacts), size);
    EXPECT_EQ(raycast(spheres, {{9, 0}, {-1, 0}}).has_value(), size > 0);
  }
}

TEST(Batch, ReadsLikeAVector) {
  SphereBatch<2> batch{{{0, 0}, 1}, {{1, 0}, 2}, {{2, 0}, 3}};
  batch.swap_remove(0);
  batch.set(1, {{7, 8}, 9});
  batch.center(1)[0] = 5;
  batch.resize(100);
  EXPECT_EQ(batch[0].center, Vec<2>(2, 5));
  EXPECT_EQ(batch.radius()[1], 9);
  EXPECT_EQ(batch[99].radius, 0);
  EXPECT_THROW(batch.set(100, {}), ResultError);
  EXPECT_THROW(batch.reserve(limits::max_batch + 1), ResultError);
}

TEST(Batch, UnequalSizesAreRefusedAndLeaveTheMask) {
  const SphereBatch<2> two{{{0, 0}, 1}, {{9, 0}, 1}};
  HitMask hits;
  contains(two, {9, 0}, hits);
  const HitMask before = hits;
  EXPECT_TRUE(
      refused(overlaps_each(two, SphereBatch<2>(), hits), ErrorCode::SizeMismatch, "2 elements"));
  EXPECT_TRUE(refused(overlaps_swept(Circle{}, two, {}, hits), ErrorCode::SizeMismatch, "motions"));
  EXPECT_EQ(hits, before);
  std::vector<BatchContact<2>> contacts(5);
  EXPECT_TRUE(refused(collide_each(two, CapsuleBatch<2>{Capsule<2>{}}, contacts),
                      ErrorCode::SizeMismatch, "2 elements and the second has 1"));
  EXPECT_EQ(contacts.size(), 5U);
}

}  // namespace
}  // namespace choque::test
