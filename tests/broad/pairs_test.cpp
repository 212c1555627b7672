#include "support/scenes.hpp"
#include "support/testing.hpp"

namespace choque::test {
namespace {

template <int D, class T>
std::vector<Pair> brute_force(const std::vector<Aabb<D, T>>& first,
                              const std::vector<Aabb<D, T>>& second) {
  std::vector<Pair> pairs;
  for (std::uint32_t a = 0; a < first.size(); ++a) {
    for (std::uint32_t b = &first == &second ? a + 1 : 0; b < second.size(); ++b) {
      int axis = 0;
      while (axis < D && first[a].min[axis] <= second[b].max[axis] &&
             second[b].min[axis] <= first[a].max[axis])
        ++axis;
      if (axis == D) pairs.push_back({a, b});
    }
  }
  return pairs;
}

std::vector<Pair> sorted(std::vector<Pair> pairs) {
  std::ranges::sort(pairs);
  return pairs;
}

template <int D, class T>
void check_scene(const std::vector<Aabb<D, T>>& boxes, const std::vector<Aabb<D, T>>& others) {
  const std::vector<Pair> within = *find_pairs(boxes, {.isa = Isa::scalar()});
  const std::vector<Pair> between = *find_pairs(boxes, others, {.isa = Isa::scalar()});
  require(sorted(within) == brute_force(boxes, boxes), "the pairs within a set");
  require(sorted(between) == brute_force(boxes, others), "the pairs between sets");
  for (const Isa isa : Isa::available()) {
    require(*find_pairs(boxes, {.isa = isa}) == within &&
                *find_pairs(boxes, others, {.isa = isa}) == between,
            "one order on every instruction set");
  }
}

TEST_EACH_SPACE(Pairs, AwkwardScenesMatchBruteForce) {
  const std::size_t count = std::min<std::size_t>(effort(6000), 30000) + 100;
  for (std::size_t layout = 0; layout < layout_names.size(); ++layout) {
    EXPECT_NO_THROW(check_scene(scene_of<D, T>(static_cast<Layout>(layout), count),
                                scene_of<D, T>(static_cast<Layout>(layout), count / 2, 2)))
        << layout_names[layout];
  }
}

TEST_EACH_SPACE(Pairs, TiesZerosAndExtremesMatchBruteForce) {
  for_seeds(60, [](Dice& dice) {
    const int reach = dice.pick({1, 10, 60});
    const T scale = dice.pick<T>(
        {1, std::numeric_limits<T>::denorm_min(), std::numeric_limits<T>::max() / 256});
    const auto draw = [&] {
      std::vector<Aabb<D, T>> boxes(dice.below(dice.pick<std::size_t>({4, 40, 1200})));
      for (Aabb<D, T>& box : boxes) {
        box.min = dice.times(dice.grid_point<D, T>(-reach, reach), {scale, -scale});
        box.max = box.min + dice.grid_point<D, T>(0, dice.one_in(50) ? reach : 2) * scale;
      }
      return boxes;
    };
    const std::vector<Aabb<D, T>> boxes = draw();
    check_scene(boxes, draw());
  });
}

TEST_EACH_SPACE(Pairs, AnInvalidBoxIsRefusedByIndex) {
  std::vector<Aabb<D, T>> boxes(3);
  PairFinder<D, T> finder;
  const std::span<const Pair> before = *finder.find_pairs(boxes);
  const std::vector<Pair> copy(before.begin(), before.end());
  boxes[2].min.x = 1;
  EXPECT_TRUE(refused(finder.find_pairs(boxes), ErrorCode::NegativeSize, "box 2 is inverted"));
  boxes[1].max.y = not_a_number<T>;
  EXPECT_TRUE(refused(finder.find_pairs({}, boxes), ErrorCode::NotFinite, "second set, box 1"));
  EXPECT_TRUE(std::ranges::equal(before, copy));
}

TEST(Pairs, TheLimitIsAnErrorAndCallbacksHaveNone) {
  EXPECT_TRUE(refused(find_pairs(std::vector<Aabb<3>>(100'000), {.max_pairs = 1000}),
                      ErrorCode::LimitExceeded, "max_pairs"));
  const std::vector<Aabb<3>> heap(100);
  EXPECT_EQ(find_pairs(heap, {.max_pairs = 4950})->size(), 4950U);
  PairFinder<3> finder({.max_pairs = 10});
  std::size_t seen = 0;
  EXPECT_TRUE(finder.for_each_pair(heap, [&](Pair) { ++seen; }));
  EXPECT_EQ(seen, 4950U);
  EXPECT_TRUE(finder.for_each_pair(heap, heap, [&](Pair) { return ++seen < 5000; }));
  EXPECT_EQ(seen, 5000U);
}

TEST_EACH_SPACE(Pairs, BetweenACrowdAndARingAroundIt) {
  Dice dice(5);
  std::vector<Aabb<D, T>> crowd;
  std::vector<Aabb<D, T>> ring;
  for (int i = 0; i < 1500; ++i) {
    crowd.push_back(Aabb<D, T>::from_center(dice.point<D, T>(), Vec<D, T>(1)));
    ring.push_back(
        Aabb<D, T>::from_center(dice.direction<D, T>() * T(D == 2 ? 3.5 : 4), Vec<D, T>(1)));
  }
  std::vector<Pair> expected;
  for (std::uint32_t a = 0; a < crowd.size(); ++a) {
    for (std::uint32_t b = 0; b < ring.size(); ++b) {
      if (glm::all(glm::lessThanEqual(glm::max(crowd[a].min, ring[b].min),
                                      glm::min(crowd[a].max, ring[b].max))))
        expected.push_back({a, b});
    }
  }
  std::vector<Pair> found = *find_pairs(crowd, ring);
  std::ranges::sort(found);
  EXPECT_FALSE(expected.empty());
  EXPECT_EQ(found, expected);
}

}  // namespace
}  // namespace choque::test
