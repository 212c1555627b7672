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

/// These seeds draw the scenes that their tests name under GCC, whose order of arguments they
/// follow.
template <std::floating_point T>
void replay(std::size_t seed) {
  const std::size_t kinds = seed / 1'000'000;
  Tally tally;
  Dice dice(seed);
  EXPECT_NO_THROW((Trials<3, T>::pair(dice, kinds / 16, kinds % 16, tally))) << "seed " << seed;
}

/// Each shape is nearly on a cone's axis, where EPA runs out of room.
TEST_EACH_SCALAR(EveryPair, DepthIsRightWhereARingOfDirectionsNearlyTies) {
  for (const std::size_t seed : {55'000'172U, 119'000'167U, 119'000'298U}) replay<T>(seed);
}

/// The overlap that is left after each step is smaller than EPA can resolve.
TEST(EveryPair, TheSearchForAWayOutEndsForACone) { replay<double>(120'000'174); }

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
