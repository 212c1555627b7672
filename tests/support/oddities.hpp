#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "support/build.hpp"
#include "support/dice.hpp"

namespace choque::test {

/// A number of the kinds that break geometry code.
template <std::floating_point T>
T odd_number(Dice& dice) {
  using Limits = std::numeric_limits<T>;
  const T size = dice.pick<T>({not_a_number<T>, endless<T>, Limits::denorm_min(), Limits::min(),
                               Limits::max(), T(1e30), T(1e-30), T(1e14), 0, 1});
  return dice.one_in(2) ? size : -size;
}

/// A plain shape or a vector with some of its first `count` numbers replaced by odd ones.
template <std::floating_point T, std::copyable S>
S spoiled(Dice& dice, const S& plain, std::size_t count = sizeof(S) / sizeof(T)) {
  auto numbers = std::bit_cast<std::array<T, sizeof(S) / sizeof(T)>>(plain);
  for (std::size_t left = dice.below(3); left > 0; --left) {
    const std::size_t place = dice.below(count);
    numbers[place] = odd_number<T>(dice);
  }
  return std::bit_cast<S>(numbers);
}

template <int D, class T>
bool is_within_limits(const Vec<D, T>& point) {
  return glm::all(glm::lessThanEqual(glm::abs(point), Vec<D, T>(limits::max_coordinate<T>)));
}

}  // namespace choque::test
