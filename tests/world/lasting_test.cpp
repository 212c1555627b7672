#include <map>
#include <set>

#include "support/reference.hpp"
#include "support/testing.hpp"

/// What a world keeps from one update to the next.
namespace choque::test {
namespace {

template <int D, class T>
std::vector<double> numbers_of(const World<D, T>& world) {
  std::vector<double> all;
  for (const BodyManifold<D, T>& each : world.manifolds()) {
    all.insert(all.end(), {1.0 * each.a.index, 1.0 * each.b.index, each.normal.y, each.depth,
                           1.0 * each.previous.value_or(~0U)});
    for (const auto& [position, depth, id] : each.points)
      all.insert(all.end(), {position.x, position.y, depth, 1.0 * id});
  }
  all.insert(all.end(), {static_cast<double>(world.contacts().size()),
                         static_cast<double>(world.entered().size())});
  return all;
}

/// A long beam, crates and balls, each resting on a floor of two tiles and beside the next.
template <int D, class T>
std::vector<Id> furnish(World<D, T>& world) {
  world.add(block<D, T>(-60, -1, 0.25, 0), {}, {.kind = BodyKind::Static}).value();
  world.add(block<D, T>(0.25, -1, 60, 0), {}, {.kind = BodyKind::Static}).value();
  std::vector<Id> ids{
      *world.add(Box<D, T>{Vec<D, T>(0), vec<D, T>(20, 0.5, 0.5)}, {vec<D, T>(-25, 0.495)})};
  for (int i = 0; i < 6; ++i) {
    const Shape<D, T> shape =
        i % 3 == 2 ? Shape<D, T>(ball<D, T>(0, 0, 0.5)) : cube<D, T>(0, 0, 0.5);
    ids.push_back(*world.add(shape, {vec<D, T>(i, 0.499)}));
  }
  return ids;
}

template <int D, class T>
void nudge(Dice& dice, World<D, T>& world, const std::vector<Id>& ids, const Vec<D, T>& drift) {
  std::vector<Pose<D, T>> poses;
  for (const Id id : ids) {
    const Vec<D, T> shift = drift + dice.point<D, T>(-1e-4, 1e-4);
    poses.push_back({world.pose(id)->position + shift,
                     turn<D, T>(dice.uniform(-2e-5, 4e-5)) * world.pose(id)->rotation});
  }
  world.set_poses(ids, poses).value();
}

TEST_EACH_SPACE(Reuse, AManifoldIsNeverOutByMoreThanItsLength) {
  constexpr T reuse = T(0.004);
  std::size_t carried = 0;
  for_seeds(4, [&](Dice& dice) {
    World<D, T> world = *World<D, T>::create({.margin = T(0.02), .reuse_within = reuse});
    const std::vector<Id> ids = furnish(world);
    World<D, T> exact = *World<D, T>::create({.margin = T(0.02)});
    furnish(exact);
    const Vec<D, T> drift = dice.point<D, T>(-2e-4, 2e-4);
    const auto solids = [&](Id id) {
      return solids_of(transformed(*world.shape(id), *world.pose(id)));
    };
    for (int frame = 0; frame < 50; ++frame) {
      nudge(dice, world, ids, drift);
      world.update();
      for (const Id id : ids) exact.set_pose(id, *world.pose(id)).value();
      exact.update();
      carried += numbers_of(world) != numbers_of(exact) ? 1 : 0;
      for (const BodyManifold<D, T>& each : world.manifolds()) {
        const Solids a = solids(each.a);
        const Solids b = solids(each.b);
        for (const auto& [position, depth, id] : each.points) {
          const Spot half = spot(each.normal) * Real{depth / 2};
          require_at_most(std::abs(gap(a, spot(position) + half)), reuse, "the gap to a");
          require_at_most(std::abs(gap(b, spot(position) - half)), reuse, "the gap to b");
        }
        // The tiles hide each other's edges.
        if (each.a.index < 2 && each.b != ids[0]) continue;
        require_near(each.depth, -gap(a, b).length, reuse, "the depth");
      }
      for (std::size_t i = 1; i < ids.size(); ++i) {
        const bool listed = std::ranges::any_of(world.contacts(), [&](const BodyPair& pair) {
          return pair.a == ids[i - 1] && pair.b == ids[i];
        });
        const Real apart = gap(solids(ids[i - 1]), solids(ids[i])).length;
        require_at_most(listed ? apart : -apart, reuse, "the error of a verdict");
      }
    }
  });
  EXPECT_GT(carried, effort(4) * 40);
}

TEST_EACH_SPACE(Reuse, EndsWhenAShapeOrTheGroundChanges) {
  World<D, T> world = *World<D, T>::create({.margin = T(0.02), .reuse_within = T(0.02)});
  const Id left = *world.add(block<D, T>(-2, -1, 0, 0), {}, {.kind = BodyKind::Static});
  world.add(block<D, T>(0, -1, 2, 0), {}, {.kind = BodyKind::Static}).value();
  const Id mover = *world.add(ball<D, T>(-0.3, 1, 1.25));
  world.update();
  world.remove(left).value();
  world.set_position(mover, vec<D, T>(1e-7, 0)).value();
  world.update();
  ASSERT_EQ(world.manifolds().size(), 1U);
  EXPECT_TRUE(near(world.manifolds()[0].normal, glm::normalize(vec<D, T>(-0.3, 1)), 1e6));
  world.set_shape(mover, ball<D, T>(-0.3, 1, 1)).value();
  world.update();
  EXPECT_TRUE(world.manifolds().empty());
}

TEST_EACH_SPACE(Rollback, ACopyReplaysTheSameBits) {
  for (const T reuse : {T(0), T(0.004)}) {
    World<D, T> world = *World<D, T>::create({.margin = T(0.02), .reuse_within = reuse});
    const std::vector<Id> ids = furnish(world);
    CharacterController<D, T> hero(*world.add(ball<D, T>(0, 0, 0.4), {vec<D, T>(-1, 2)}));
    const auto play = [&](World<D, T>& played, CharacterController<D, T>& walker,
                          std::uint64_t seed) {
      Dice dice(seed);
      std::vector<std::vector<double>> frames;
      for (int frame = 0; frame < 40; ++frame) {
        nudge(dice, played, ids, Vec<D, T>(0));
        walker.move(played, vec<D, T>(0.05, -0.1)).value();
        played.update();
        frames.push_back(numbers_of(played));
      }
      return frames;
    };
    play(world, hero, 1);
    World<D, T> saved = world;
    CharacterController<D, T> saved_hero = hero;
    EXPECT_EQ(play(world, hero, 2), play(saved, saved_hero, 2));
  }
}

TEST_EACH_SPACE(Previous, NamesTheSameManifoldAtTheUpdateBefore) {
  for_seeds(20, [](Dice& dice) {
    World<D, T> world =
        *World<D, T>::create({.margin = T(0.1), .reuse_within = dice.pick({T(0), T(0.05)})});
    world.add(*Compound<D, T>::create({block<D, T>(-1, -1, 9, 0), block<D, T>(-1, 0, 0, 9)}))
        .value();
    std::vector<Id> ids(8);
    std::map<std::tuple<Id, Id, long>, std::uint32_t> before;
    for (int frame = 0; frame < 30; ++frame) {
      for (Id& id : std::span(ids).first(dice.below(ids.size()))) {
        if (dice.one_in(9) && world.contains(id)) world.remove(id).value();
        if (!world.contains(id)) id = *world.add(cube<D, T>(0, 0, 0.5));
        const double x = 0.5 + 2 * dice.whole(0, 1);
        if (dice.one_in(2)) world.set_position(id, vec<D, T>(x, dice.uniform(0.49, 0.51))).value();
      }
      world.update();
      std::map<std::tuple<Id, Id, long>, std::uint32_t> now;
      for (const BodyManifold<D, T>& each : world.manifolds()) {
        // Only a pair with the corner has two normals.
        const std::tuple key(each.a, each.b, each.a.index == 0 ? std::lround(each.normal.x) : 0);
        now[key] = static_cast<std::uint32_t>(&each - world.manifolds().data());
        if (before.contains(key)) require(each.previous == before[key], "it names the one before");
        if (!before.contains(key) && each.a.index != 0) require(!each.previous, "it is new");
      }
      before = now;
    }
  });
}

TEST_EACH_SPACE(SetPoses, MovesAllOrNone) {
  World<D, T> world;
  const Id a = *world.add(ball<D, T>(0, 0, 1));
  const Id b = *world.add(ball<D, T>(0, 0, 1));
  const Pose<D, T> aside{vec<D, T>(5, 0)};
  EXPECT_TRUE(refused(world.set_poses({a, b}, {aside}), ErrorCode::SizeMismatch, "2 ids but 1"));
  EXPECT_TRUE(refused(world.set_poses({a, Id{}}, {aside, aside}), ErrorCode::StaleId, "index 1"));
  EXPECT_TRUE(refused(world.set_poses({a, b}, {aside, {Vec<D, T>(endless<T>)}}),
                      ErrorCode::NotFinite, "index 1"));
  EXPECT_EQ(world.pose(a)->position, (Vec<D, T>(0)));
  world.set_poses(std::array{b}, std::vector{aside}).value();
  EXPECT_EQ(world.overlapping(aside.position).at(0).id, b);
  EXPECT_TRUE(refused(World<D, T>::create({.margin = 1, .reuse_within = 2}),
                      ErrorCode::InvalidOption, "reuse_within"));
}

TEST_EACH_SPACE(Margins, OfTheWorldAndOfBothBodiesAddUp) {
  for (const Shape<D, T>& floor :
       std::vector<Shape<D, T>>{block<D, T>(-9, -1, 9, 0), HalfSpace<D, T>{vec<D, T>(0, 1), 0}}) {
    World<D, T> world;
    const Id ground = *world.add(floor, {}, {.kind = BodyKind::Static});
    const Id fast = *world.add(ball<D, T>(0, 2, 1));
    world.add(ball<D, T>(5, 1.5, 1)).value();
    const auto count_with = [&](Id id, double margin) {
      world.set_margin(id, static_cast<T>(margin)).value();
      world.update();
      return world.manifolds().size();
    };
    EXPECT_EQ(count_with(fast, 0.75), 0U);
    EXPECT_EQ(count_with(ground, 0.3), 1U);
    EXPECT_EQ(count_with(ground, 0.6), 2U);
    EXPECT_EQ(count_with(fast, 0), 1U);
    EXPECT_TRUE(world.contacts().empty());
    EXPECT_TRUE(refused(world.set_margin(fast, -1), ErrorCode::InvalidOption, "margin"));
  }
}

/// The crowd is so dense that the sweep sorts it into classes.
TEST_EACH_SPACE(Groups, AndIgnoredPairsNeverMeet) {
  for_seeds(4, [](Dice& dice) {
    World<D, T> world = *World<D, T>::create({.mask_rule = MaskRule::Both});
    std::vector<Id> ids(dice.pick({30U, 700U}));
    for (Id& id : ids) {
      const auto layer = static_cast<std::uint32_t>(dice.below(3));
      const std::uint32_t mask = dice.one_in(20) ? 7 : 1U << (layer + 1) % 3;
      const auto group = static_cast<std::uint32_t>(dice.below(3));
      id = *world.add(ball<D, T>(0, 0, 2), {dice.point<D, T>()},
                      {.layer = 1U << layer, .mask = mask, .group = group});
    }
    std::set<std::pair<Id, Id>> ignored;
    for (int round = 0; round < 3; ++round) {
      world.update();
      std::vector<std::pair<Id, Id>> expected;
      for (const Id a : ids) {
        for (const Id b : ids) {
          const BodyOptions x = *world.options(a);
          const BodyOptions y = *world.options(b);
          if (a < b && (x.mask & y.layer) != 0 && (y.mask & x.layer) != 0 &&
              (x.group == 0 || x.group != y.group) && !ignored.contains({a, b}))
            expected.emplace_back(a, b);
        }
      }
      require(std::ranges::equal(world.contacts(), expected, {},
                                 [](const BodyPair& pair) { return std::pair(pair.a, pair.b); }),
              "the contacts");
      for (const auto& [a, b] : std::exchange(ignored, {})) world.set_ignored(a, b, false).value();
      for (std::size_t i = 0; i < expected.size(); i += 7) {
        ignored.insert(expected[i]);
        world.set_ignored(expected[i].second, expected[i].first, true).value();
      }
    }
  });
}

TEST_EACH_SPACE(Groups, AnIgnoredPairEndsWithEitherBodyAndLetsACharacterPass) {
  World<D, T> world;
  const Id wall = *world.add(block<D, T>(2, -9, 3, 9));
  const Id hero = *world.add(ball<D, T>(0, 0, 1));
  world.set_ignored(hero, wall, true).value();
  EXPECT_FALSE(world.move_and_slide(hero, vec<D, T>(2, 0))->on_wall);
  world.remove(wall).value();
  EXPECT_TRUE(refused(world.set_ignored(hero, wall, true), ErrorCode::StaleId, "stale"));
  const Id other = *world.add(block<D, T>(2, -9, 3, 9));
  world.set_ignored(other, *world.add(ball<D, T>(50, 0, 1)), true).value();
  world.update();
  EXPECT_EQ(world.contacts().size(), 1U);
}

}  // namespace
}  // namespace choque::test
