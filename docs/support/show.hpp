#pragma once

#include <chrono>
#include <cmath>
#include <cstdio>
#include <iostream>
#include <numbers>
#include <optional>
#include <string>

#include "choque/choque.hpp"
#include "support/files.hpp"

/// What the programs in docs/ share: printing, saving a picture, and timing.
namespace docs {

inline constexpr float degrees = std::numbers::pi_v<float> / 180;

inline std::string text(bool yes) { return yes ? "yes" : "no"; }
inline std::string text(const std::string& words) { return words; }
inline std::string text(const char* words) { return words; }
inline std::string text(std::integral auto count) { return std::to_string(count); }

/// To four decimals, without trailing zeros.
inline std::string text(std::floating_point auto value) {
  std::ostringstream out;
  out.precision(8);
  out << std::round(double{value} * 1e4) / 1e4 + 0.0;
  return out.str();
}

template <int D>
std::string text(const choque::Vec<D>& v) {
  return '(' + text(v[0]) + ", " + text(v[1]) + (D == 3 ? ", " + text(v[D - 1]) : "") + ')';
}

inline std::string text(choque::Interval<float> shadow) {
  return '[' + text(shadow.min) + ", " + text(shadow.max) + ']';
}

template <int D>
std::string text(const std::optional<choque::Contact<D>>& contact) {
  return contact ? "depth " + text(contact->depth) + " along " + text(contact->normal) : "no hit";
}

template <class P>
concept Printable = requires(const P& part) { text(part); };

/// Prints its arguments as one line.
void say(const Printable auto&... parts) { (std::cout << ... << text(parts)) << '\n'; }

/// Into the current folder. The note goes to stderr, since it is no part of the results.
inline void save(const std::string& name, const std::string& svg) {
  write(name, svg);
  std::cout.flush();
  std::cerr << "Picture: " << std::filesystem::absolute(name).string() << '\n';
}

/// The seconds that one call of `work` takes at best, which is what the machine's noise spoils
/// least.
double best_seconds(const std::invocable auto& work) {
  using Clock = std::chrono::steady_clock;
  double best = 1e9;
  int calls = 1;
  for (const auto end = Clock::now() + std::chrono::milliseconds(100); Clock::now() < end;) {
    const auto start = Clock::now();
    // Storing to a volatile keeps the compiler from dropping the work.
    for (int call = 0; call < calls; ++call) [[maybe_unused]]
      const volatile auto kept = work();
    const double spent = std::chrono::duration<double>(Clock::now() - start).count();
    best = std::min(best, spent / calls);
    if (spent < 1e-4) calls *= 2;
  }
  return best;
}

}  // namespace docs
