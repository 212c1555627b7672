#include <set>

#include "support/scenes.hpp"
#include "support/testing.hpp"

namespace choque::test {
namespace {

/// When a moving box first touches a still one, if before `limit`.
template <int D, class T>
std::optional<double> first_touch(const Aabb<D, T>& moving, const Vec<D, T>& motion,
                                  const Aabb<D, T>& still, double limit) {
  double enter = 0;
  for (int axis = 0; axis < D; ++axis) {
    const double from = double{still.min[axis]} - moving.max[axis];
    const double to = double{still.max[axis]} - moving.min[axis];
    if (motion[axis] == 0 && (from > 0 || to < 0)) return std::nullopt;
    if (motion[axis] == 0) continue;
    enter = std::max(enter, std::min(from / motion[axis], to / motion[axis]));
    limit = std::min(limit, std::max(from / motion[axis], to / motion[axis]));
  }
  return enter <= limit ? std::optional(enter) : std::nullopt;
}

/// Whole coordinates and motions that are powers of two make every time exact, ties included.
TEST_EACH_SPACE(Bvh, QueriesMatchBruteForce) {
  for_seeds(100, [](Dice& dice) {
    const auto draw = [&] {
      const Vec<D, T> corner = dice.grid_point<D, T>(-12, 12);
      return Aabb<D, T>::from_corner(corner, dice.grid_point<D, T>(0, 3));
    };
    std::vector<Aabb<D, T>> boxes(dice.below(dice.pick<std::size_t>({3, 20, 600})));
    std::ranges::generate(boxes, draw);
    const Bvh<D, T> bvh = *Bvh<D, T>::create(boxes);
    for (int query = 0; query < 20; ++query) {
      Aabb<D, T> box = draw();
      const bool point = dice.one_in(2);
      if (point) box.max = box.min;
      Vec<D, T> motion(0);
      for (int axis = 0; axis < D; ++axis) motion[axis] = dice.pick<T>({0, -T(0), 4, -8, 16, -16});
      std::multiset<std::uint32_t> expected;
      std::set<std::pair<double, std::uint32_t>> met;
      for (std::uint32_t i = 0; i < boxes.size(); ++i) {
        if (first_touch(box, motion, boxes[i], 0)) expected.insert(i);
        if (const auto t = first_touch(box, motion, boxes[i], 1)) met.emplace(*t, i);
      }
      std::multiset<std::uint32_t> found;
      const auto note = [&](std::uint32_t index) { found.insert(index); };
      point ? bvh.containing(box.min, note) : bvh.overlapping(box, note);
      require(found == expected, "the overlapping boxes");
      const auto hit = point ? bvh.raycast({box.min, motion, 1}) : bvh.sweep(box, motion);
      require(
          hit ? !met.empty() && *met.begin() == std::pair(double{hit->t}, hit->index) : met.empty(),
          "the first box");
      std::size_t visits = 0;
      const auto count = [&](std::uint32_t, T) { return ++visits, T(1); };
      point ? bvh.raycast({box.min, motion, 1}, count) : bvh.sweep(box, motion, count);
      require(visits == met.size(), "the boxes on the way");
    }
  });
}

TEST_EACH_SPACE(Bvh, StaysShallowOnOneCentreAndOnEveryLayout) {
  std::vector<Aabb<D, T>> nested;
  nested.reserve(25'000);
  for (int i = 0; i < 25'000; ++i)
    nested.push_back(Aabb<D, T>::from_center(Vec<D, T>(0), Vec<D, T>(static_cast<T>(1 + i % 100))));
  EXPECT_LE((Bvh<D, T>::create(nested)->depth()), 6U);
  for (std::size_t layout = 0; layout < layout_names.size(); ++layout) {
    EXPECT_LE((Bvh<D, T>::create(scene_of<D, T>(static_cast<Layout>(layout), 4000))->depth()), 8U)
        << layout_names[layout];
  }
}

TEST(Bvh, RefusesAnInvalidBox) {
  EXPECT_TRUE(refused(Bvh<2>::create({{{0, 0}, {1, 1}}, {{0, 0}, {-1, 1}}}),
                      ErrorCode::NegativeSize, "box 1"));
  EXPECT_FALSE(Bvh<2>().raycast({{0, 0}, {1, 0}}));
}

}  // namespace
}  // namespace choque::test
