#include "trials/trials.hpp"

#include "support/testing.hpp"

/// Quick, seeded runs of what the fuzzers try.
namespace choque::test {
namespace {

TEST_EACH_SPACE(Trial, BadNumbersInPairs) {
  for_seeds(3000, [](Dice& dice) { Trials<D, T>::bad_pair(dice); });
}

TEST_EACH_SPACE(Trial, HullsWrapTheirPoints) {
  for_seeds(1500, [](Dice& dice) { Trials<D, T>::hull(dice); });
}

TEST_EACH_SPACE(Trial, WorldMatchesBruteForce) {
  for_seeds(200, [](Dice& dice) { Trials<D, T>::world(dice); });
}

TEST_EACH_SPACE(Trial, ACharacterStaysOnItsSideAndReportsWhatHoldsItUp) {
  for_seeds(300, [](Dice& dice) { Trials<D, T>::character(dice); });
}

TEST_EACH_SCALAR(Trial, OutlinesMatchExactArithmetic) {
  for_seeds(5000, [](Dice& dice) { outline_trial<T>(dice); });
}

TEST_EACH_SCALAR(Trial, MeshesMatchTheirTriangles) {
  for_seeds(700, [](Dice& dice) { mesh_trial<T>(dice); });
}

}  // namespace
}  // namespace choque::test
