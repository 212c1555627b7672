#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "exercises.hpp"
#include "support/show.hpp"

namespace checker {

using namespace choque;
using docs::text;

/// A case is a list of small whole numbers. So any case can be shrunk in the same way, by making
/// its numbers fewer and nearer to 0.
using Numbers = std::vector<int>;

/// Turns numbers into shapes. Past the last number it reads zeros.
class Case {
 public:
  explicit Case(const Numbers& numbers) : numbers_(numbers) {}

  [[nodiscard]] bool has_more() const { return next_ < numbers_.size(); }
  float number() { return has_more() ? static_cast<float>(numbers_[next_++]) : 0; }
  float size() { return 1 + std::abs(number()); }

  template <int D>
  Vec<D> point() {
    Vec<D> at(0);
    for (int axis = 0; axis < D; ++axis) at[axis] = number();
    return at;
  }

  template <int D>
  Sphere<D> sphere() {
    return {point<D>(), size()};
  }

  template <int D>
  Aabb<D> aabb() {
    const Vec<D> corner = point<D>();
    return Aabb<D>::from_corner(corner, glm::abs(point<D>()) + 1.0F);
  }

  Box<3> box();
  student::Polygon polygon();

 private:
  const Numbers& numbers_;
  std::size_t next_ = 0;
};

struct Failure {
  std::string input;
  std::string expected;
  std::string got;
  std::string hint;
  std::function<std::string()> picture{};
};

inline constexpr const char* touching_hint = "Touching counts: compare with <=, not with <.";

using Outcome = std::optional<Failure>;

struct Exercise {
  std::size_t numbers;         ///< How many a random case has.
  std::vector<Numbers> fixed;  ///< Cases that must not be left to chance.
  Outcome (*judge)(Case& drawn);
  void (*finish)() = nullptr;  ///< Runs once every case has passed.
};

/// Each exercise's file in this folder defines it.
Exercise exercise();

template <int D>
std::string describe(const Sphere<D>& sphere) {
  return "centre " + text(sphere.center) + ", radius " + text(sphere.radius);
}

template <int D>
std::string describe(const Aabb<D>& box) {
  return "AABB from " + text(box.min) + " to " + text(box.max);
}

std::string describe(const Box<3>& box);
std::string describe(const student::Polygon& polygon);
std::string describe(const student::Points& points);

/// For a yes-or-no answer on shapes whose arithmetic is exact. `likely` is the hint if nothing more
/// exact is known.
template <int D>
Outcome judge_overlap(const Shape<D>& a, const Shape<D>& b, const std::string& input, bool got,
                      const std::string& likely) {
  if (got == overlaps(a, b)) return std::nullopt;
  const bool touching = !got && !penetrates(a, b);
  return Failure{input, text(!got), text(got), touching ? touching_hint : likely,
                 [=] { return to_svg(explain(a, b)); }};
}

/// Which parts of a `Push` an exercise asks for.
enum class Asks { FaceGap, Hit, Depth, Push };

/// For a SAT answer. The hint comes from trying each usual mistake, to see which gives `got`.
template <int D>
Outcome judge_sat(const Shape<D>& a, const Shape<D>& b, const std::string& input,
                  const student::Push<D>& got, Asks asks);

inline std::string pair_text(const std::string& a, const std::string& b) {
  return "a: " + a + "\n            b: " + b;
}

}  // namespace checker
