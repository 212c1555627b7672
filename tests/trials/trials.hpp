#pragma once

#include <cstddef>

#include "support/dice.hpp"

/// Each trial draws one input, runs the library on it, and throws if a promise is broken.
/// The tests run them from seeds, and the fuzzers from bytes.
namespace choque::test {

/// What the pair trials came across, to show that they tested something.
struct Tally {
  std::size_t hits = 0;
  std::size_t misses = 0;
  std::size_t decided_by_edges = 0;
};

template <int D, class T>
  requires Space<D, T>
struct Trials {
  /// The kinds are rows of `generators()`.
  static void pair(Dice& dice, std::size_t kind_a, std::size_t kind_b, Tally& tally);
  static void pair_of(const Shape<D, T>& a, const Shape<D, T>& b, T margin);
  static void verdicts(Dice& dice, std::size_t kind_a, std::size_t kind_b, Tally& tally);
  static void sweep(Dice& dice, std::size_t kind_a, std::size_t kind_b, Tally& tally);
  static void ray(Dice& dice, std::size_t kind, Tally& tally);
  static void turning(Dice& dice, Tally& tally);

  /// Plain shapes that hold NaN, infinite, denormal, huge and negative numbers.
  static void bad_pair(Dice& dice);

  static void hull(Dice& dice);
  static void world(Dice& dice);
  static void character(Dice& dice);
};

template <std::floating_point T>
void outline_trial(Dice& dice);

template <std::floating_point T>
void mesh_trial(Dice& dice);

}  // namespace choque::test

/// Instantiates the members of `Trials` that the file defines.
#define CHOQUE_TRIAL(member, ...)                       \
  template void Trials<2, float>::member(__VA_ARGS__);  \
  template void Trials<2, double>::member(__VA_ARGS__); \
  template void Trials<3, float>::member(__VA_ARGS__);  \
  template void Trials<3, double>::member(__VA_ARGS__)
