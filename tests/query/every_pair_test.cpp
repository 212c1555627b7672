#include "support/generators.hpp"
#include "support/testing.hpp"
#include "trials/trials.hpp"

namespace choque::test {
namespace {

using PairTrial = void (*)(Dice&, std::size_t, std::size_t, Tally&);

template <int D, class T>
Tally run_on_every_pair(PairTrial trial, std::size_t seeds) {
  const auto& kinds = generators<D, T>();
  Tally tally;
  for (std::size_t a = 0; a < kinds.size(); ++a) {
    for (std::size_t b = 0; b < kinds.size(); ++b) {
      SCOPED_TRACE(std::string(kinds[a].name) + " and " + std::string(kinds[b].name));
      for_seeds(seeds, [&](Dice& dice) { trial(dice, a, b, tally); }, (a * 16 + b) * 1'000'000);
    }
  }
  EXPECT_GT(tally.hits * 8, tally.misses);
  EXPECT_GT(tally.misses * 8, tally.hits);
  return tally;
}

TEST_EACH_SPACE(EveryPair, ContactAndDistanceMatchBruteForce) {
  const Tally tally = run_on_every_pair<D, T>(Trials<D, T>::pair, D == 2 ? 300 : 80);
  EXPECT_EQ(tally.decided_by_edges > 0, D == 3);
}

TEST_EACH_SPACE(EveryPair, QueriesAgreeWithinRoundingOfTouching) {
  run_on_every_pair<D, T>(Trials<D, T>::verdicts, 20);
}

/// Each shape is nearly on a cone's axis, where EPA runs out of room.
TEST_EACH_SCALAR(EveryPair, DepthIsRightWhereARingOfDirectionsNearlyTies) {
  const auto at = vec<3, T>;
  Trials<3, T>::pair_of(
      Capsule<3, T>{at(0.05644515417872688, 0.3455195155322713, -1.0618051641899831),
                    at(0.72377547999858771, 1.6671412222688993, -1.3026086120966134), 0},
      Cone<T>{at(2.2566159277202166, -0.8127848159540451, -1.3217660158534061),
              at(-0.38358900053383637, 0.5771803811398553, -1.0098129942448216), 1},
      1);
  Trials<3, T>::pair_of(
      Cone<T>{at(379.28777382047986, 950.02526959149372, -6.7187743297841704),
              at(377.70594336222052, 950.98909591516281, -9.0786156844361585), T(0.5)},
      Cone<T>{at(377.00628281729962, 951.98563449334347, -8.2026099857796737),
              at(378.40560390714143, 949.99255733698214, -9.9546213830926433), T(1.5)},
      1);
  Trials<3, T>::pair_of(
      Cone<T>{at(0.55551150389653306, 0.34721140690073494, 0.47050240323279897),
              at(0.67713328626040629, 0.16046517005359216, -1.3787625688660292), 0},
      Cone<T>{at(-0.76968186901230616, 0.76979061582714467, 0.34068234678812864),
              at(1.8807048768055378, -0.075367802025706426, 0.60032245967748336),
              T(1.3969838619232178)},
      1);
}

TEST_EACH_SCALAR(EveryPair, DepthIsRightForNearlyCoaxialShapes) {
  for_seeds(240, [](Dice& dice) {
    const Vec<3, T> lean = dice.times(dice.point<3, T>(), {T(1e-4), T(0.004), T(0.03)});
    const Vec<3, T> top = vec<3, T>(0, 1.5) + lean;
    const Shape<3, T> outer =
        dice.pick<Shape<3, T>>({Cylinder<T>{-top, top, 2}, Cone<T>{-top * T(3), top * T(3), 2}});
    Trials<3, T>::pair_of(Cylinder<T>{vec<3, T>(0, -1.5), vec<3, T>(0, 1.5), 1}, outer, 1);
  });
}

/// The patch is far narrower than either shape, and the deepest point is no corner of it.
TEST_EACH_SCALAR(EveryPair, ANearlyLevelCapThatBarelyOverlapsALedgeHasItsDeepestPoint) {
  const Aabb<3, T> ledge{vec<3, T>(-4, -4, -4), vec<3, T>(0, 0, 4)};
  for_seeds(200, [&](Dice& dice) {
    const Vec<3, T> up = vec<3, T>(0, 1) + dice.times(dice.point<3, T>(), {T(0.002), T(0.012)});
    const Vec<3, T> foot = vec<3, T>(dice.uniform(0.96, 1), 0);
    const Shape<3, T> standing =
        dice.pick<Shape<3, T>>({Cylinder<T>{foot, foot + up, 1}, Cone<T>{foot, foot + up, 1}});
    Trials<3, T>::pair_of(standing, ledge, T(0.1));
    Trials<3, T>::pair_of(ledge, standing, T(0.1));
  });
}

/// The overlap that is left after each step is smaller than EPA can resolve.
TEST(EveryPair, TheSearchForAWayOutEndsForACone) {
  using V = Vec<3, double>;
  const V corner(-380089783.07548618, 677849927.90938115, 1602056606.2733249);
  const V u = V(-3172676706.8218461, 110188963.65232715, 100220115.69213749) - corner;
  const V v = V(648020241.43169129, 604396473.30275252, -281896786.4467793) - corner;
  const Mat<3, double> axes(glm::normalize(u), glm::normalize(v), glm::normalize(glm::cross(u, v)));
  const Box<3, double> plate{corner + (u + v) / 2.0, V(glm::length(u), glm::length(v), 0) / 2.0,
                             Rotation<3, double>::from_quat(glm::quat_cast(axes))};
  const auto rock =
      *Convex<3, double>::hull({{-562678871.06717479, 168063615.31629038, 2134259474.3877239},
                                {-681732490.66550064, -2170482138.680233, 936528695.05271351},
                                {208403646.68824166, 112973524.80227184, 721294429.48939717},
                                {-1627506407.9951644, -662279907.81529045, 973567401.58713222},
                                {-290739755.80915427, -1547722301.3574157, 1125620256.5001686},
                                {-33712249.890682101, -1566085664.8620887, 654631908.20072627}});
  const Cone<double> cone{{-1262328231.8035395, 357292718.659881, -90838334.888241202},
                          {-964574558.97528136, -1755305986.6845493, 154019744.2549794},
                          1610612736};
  Trials<3, double>::pair_of(cone, *Compound<3, double>::create({plate, rock}), 0x1p30);
}

TEST_EACH_SPACE(EveryPair, TurningSweepsMatchBruteForce) {
  Tally tally;
  for_seeds(600, [&](Dice& dice) { Trials<D, T>::turning(dice, tally); });
  EXPECT_GE(tally.hits, effort(600) / 30);
}

TEST_EACH_SPACE(EveryPair, SweepsMatchBruteForce) {
  run_on_every_pair<D, T>(Trials<D, T>::sweep, D == 2 ? 200 : 40);
}

TEST_EACH_SPACE(EveryShape, RaysAndPointsMatchBruteForce) {
  for (std::size_t kind = 0; kind < generators<D, T>().size(); ++kind) {
    SCOPED_TRACE((generators<D, T>()[kind].name));
    Tally tally;
    for_seeds(1500, [&](Dice& dice) { Trials<D, T>::ray(dice, kind, tally); });
    EXPECT_GT(tally.hits, 0U);
    EXPECT_GT(tally.misses, 0U);
  }
}

}  // namespace
}  // namespace choque::test
