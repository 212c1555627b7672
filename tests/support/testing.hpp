#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <string>

#include "support/build.hpp"
#include "support/dice.hpp"
#include "support/require.hpp"

/// A test whose body sees `D` and `T`, run for each dimension and scalar.
#define TEST_EACH_SPACE(Suite, Name)                          \
  template <int D, class T>                                   \
  void Suite##Name();                                         \
  TEST(Suite, Name##_2D_float) { Suite##Name<2, float>(); }   \
  TEST(Suite, Name##_2D_double) { Suite##Name<2, double>(); } \
  TEST(Suite, Name##_3D_float) { Suite##Name<3, float>(); }   \
  TEST(Suite, Name##_3D_double) { Suite##Name<3, double>(); } \
  template <int D, class T>                                   \
  void Suite##Name()

/// A test whose body sees `T`, run for each scalar.
#define TEST_EACH_SCALAR(Suite, Name)                   \
  template <std::floating_point T>                      \
  void Suite##Name();                                   \
  TEST(Suite, Name##_float) { Suite##Name<float>(); }   \
  TEST(Suite, Name##_double) { Suite##Name<double>(); } \
  template <std::floating_point T>                      \
  void Suite##Name()

namespace choque::test {

/// `usual`, times the environment variable CHOQUE_EFFORT: below 1 for emulators, above for a soak.
inline std::size_t effort(std::size_t usual) {
  const char* factor = std::getenv("CHOQUE_EFFORT");
  const double scaled =
      static_cast<double>(usual) * (factor != nullptr ? std::strtod(factor, nullptr) : 1);
  return std::max(static_cast<std::size_t>(scaled), std::size_t{1});
}

/// Runs a trial once for each of so many seeds, and reports the first few that break a promise.
inline void for_seeds(std::size_t count, Callback<bool, Dice&> trial, std::uint64_t first = 0) {
  int failures = 0;
  for (std::uint64_t seed = first; seed < first + effort(count) && failures < 3; ++seed) {
    try {
      Dice dice(seed);
      trial(dice);
    } catch (const std::exception& broken) {
      ADD_FAILURE() << "seed " << seed << ": " << broken.what();
      ++failures;
    }
  }
}

/// Within the promised accuracy for a scene of that `size`.
template <int D, class T>
testing::AssertionResult near(const Vec<D, T>& got, const VecArg<D, T>& expected, double size = 1) {
  if (glm::length(got - expected) <= accuracy<T> * size) return testing::AssertionSuccess();
  return testing::AssertionFailure() << text(got) << " is not " << text(expected);
}

template <int D, class T>
testing::AssertionResult pushes(const std::optional<Contact<D, T>>& contact,
                                const VecArg<D, T>& normal, double depth, double size = 1) {
  if (!contact) return testing::AssertionFailure() << "no contact";
  if (std::abs(contact->depth - depth) <= accuracy<T> * size) return near(contact->normal, normal);
  return testing::AssertionFailure() << "depth " << text(contact->depth) << " is not " << depth;
}

/// Whether a call failed with this code, and with these words in its message.
template <ResultValue V>
testing::AssertionResult refused(const Result<V>& result, ErrorCode code,
                                 const std::string& words) {
  if (result) return testing::AssertionFailure() << "the call succeeded";
  if (result.error().code == code && result.error().message.find(words) != std::string::npos)
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "another error: " << result.error().message;
}

}  // namespace choque::test
