#pragma once

#include <choque/choque.hpp>
#include <cmath>
#include <cstdio>
#include <limits>
#include <numbers>

#define CHECK(...) released::check(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __LINE__)

/// Runs a function template for each dimension and scalar.
#define IN_EACH_SPACE(run) (run<2, float>(), run<2, double>(), run<3, float>(), run<3, double>())

namespace released {

inline int failures = 0;

inline void check(bool holds, const char* claim, int line) {
  if (holds) return;
  std::printf("line %d: %s\n", line, claim);
  ++failures;
}

inline int exit_code() { return failures == 0 ? 0 : 1; }

/// In 2D, `z` is dropped.
template <int D, class T>
choque::Vec<D, T> at(double x, double y, double z = 0) {
  const choque::Vec<3, T> all(static_cast<T>(x), static_cast<T>(y), static_cast<T>(z));
  return choque::Vec<D, T>(all);
}

template <std::floating_point T>
bool is(T value, double expected) {
  return std::abs(static_cast<double>(value) - expected) <= 1e-4;
}

template <int D, class T>
bool is(const choque::Vec<D, T>& value, double x, double y, double z = 0) {
  return is(value[0], x) && is(value[1], y) && (D == 2 || is(value[D - 1], z));
}

/// Turns +x into +y.
template <int D, class T>
choque::Rotation<D, T> quarter_turn() {
  if constexpr (D == 2) {
    return choque::Rotation<D, T>::from_angle(std::numbers::pi_v<T> / 2);
  } else {
    return choque::Rotation<D, T>::from_axis_angle({0, 0, 5}, std::numbers::pi_v<T> / 2);
  }
}

template <choque::ResultValue V>
bool fails_with(const choque::Result<V>& result, choque::ErrorCode code) {
  return !result && result.error().code == code && !result.error().message.empty();
}

template <std::invocable Call>
bool throws(choque::ErrorCode code, const Call& call) {
  try {
    call();
  } catch (const choque::ResultError& error) {
    return error.code() == code && *error.what() != '\0';
  }
  return false;
}

}  // namespace released
