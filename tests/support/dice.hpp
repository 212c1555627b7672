#pragma once

#include <array>
#include <cstdint>
#include <random>
#include <span>
#include <vector>

#include "choque/choque.hpp"

namespace choque::test {

/// Random numbers that are the same with every standard library. Draw them in separate statements,
/// or in braces: the order of a call's arguments and of operands differs between compilers.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  /// Rolls what a fuzzer dictates, two bytes at a time, for as long as its bytes last.
  explicit Dice(std::span<const std::uint8_t> script) : engine_(script.size()), script_(script) {}

  double uniform(double low = -1, double high = 1) { return low + (high - low) * share(); }

  std::size_t below(std::size_t count) {
    return static_cast<std::size_t>(share() * static_cast<double>(count));
  }

  double whole(int low, int high) {
    return low + static_cast<double>(below(static_cast<std::size_t>(std::int64_t{high} - low) + 1));
  }

  bool one_in(std::size_t count) { return below(count) == 0; }

  template <std::copyable E>
  E pick(std::initializer_list<E> choices) {
    return choices.begin()[below(choices.size())];
  }

  /// A vector, which may itself be drawn, times one of the factors.
  template <int D, class T>
  Vec<D, T> times(const Vec<D, T>& v, std::initializer_list<std::type_identity_t<T>> factors) {
    return v * pick(factors);
  }

  template <int D, class T>
  Vec<D, T> point(double low = -1, double high = 1) {
    Vec<D, T> drawn(0);
    for (int axis = 0; axis < D; ++axis) drawn[axis] = static_cast<T>(uniform(low, high));
    return drawn;
  }

  template <int D, class T>
  Vec<D, T> grid_point(int low, int high) {
    Vec<D, T> drawn(0);
    for (int axis = 0; axis < D; ++axis) drawn[axis] = static_cast<T>(whole(low, high));
    return drawn;
  }

  template <int D, class T>
  Vec<D, T> direction() {
    return Vec<D, T>(glm::normalize(in_ball<D>()));
  }

  /// Uniform over all rotations.
  template <int D, class T>
  Rotation<D, T> rotation() {
    if constexpr (D == 2) {
      return Rotation<D, T>::from_angle(static_cast<T>(uniform(0, 2 * std::numbers::pi)));
    } else {
      const Vec<4, double> q = in_ball<4>();
      return Rotation<D, T>::from_quat(glm::dquat(q.w, q.x, q.y, q.z));
    }
  }

  template <std::movable E>
  void shuffle(std::vector<E>& list) {
    for (std::size_t i = list.size(); i > 1; --i) std::swap(list[i - 1], list[below(i)]);
  }

 private:
  double share() {
    if (script_.size() < 2) return static_cast<double>(engine_() >> 11U) * 0x1p-53;
    const double scripted = (script_[0] * 256 + script_[1]) * 0x1p-16;
    script_ = script_.subspan(2);
    return scripted;
  }

  template <int N>
  Vec<N, double> in_ball() {
    while (true) {
      const Vec<N, double> drawn = point<N, double>();
      if (glm::dot(drawn, drawn) <= 1 && glm::dot(drawn, drawn) > 1e-3) return drawn;
    }
  }

  std::mt19937_64 engine_;
  std::span<const std::uint8_t> script_;
};

}  // namespace choque::test
