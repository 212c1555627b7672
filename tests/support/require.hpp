#pragma once

#include <cmath>
#include <sstream>
#include <stdexcept>
#include <string>

#include "choque/math/vec.hpp"

/// Checks that throw, so that GoogleTest and libFuzzer can run the same trials.
namespace choque::test {

inline std::string text(long double value) {
  std::ostringstream out;
  out.precision(17);
  out << value;
  return out.str();
}

template <int D, class T>
std::string text(const Vec<D, T>& v) {
  std::string list = "(";
  for (int axis = 0; axis < D; ++axis) list.append(text(v[axis])).append(axis + 1 < D ? ", " : ")");
  return list;
}

inline void require(bool holds, const char* promise) {
  if (!holds) throw std::runtime_error(std::string("broken: ") + promise);
}

inline void require_at_most(long double value, long double limit, const char* what) {
  if (value <= limit) return;
  throw std::runtime_error(std::string(what) + " is " + text(value) + ", above " + text(limit));
}

inline void require_near(long double value, long double expected, long double tolerance,
                         const char* what) {
  if (std::abs(value - expected) <= tolerance) return;
  throw std::runtime_error(std::string(what) + " is " + text(value) + ", not " + text(expected) +
                           " within " + text(tolerance));
}

}  // namespace choque::test
