#include "checker/checker.hpp"

namespace student {
vec3 nearest_on_segment(vec3 point, vec3 a, vec3 b);
}

namespace checker {
namespace {

/// Draws one case, and gives a `Failure` unless the student agrees with the library.
Outcome judge(Case& drawn) {
  const Vec<3> point = drawn.point<3>();
  const Vec<3> a = drawn.point<3>();
  const Vec<3> b = drawn.point<3>();
  const Vec<3> expected = closest_point(Capsule<3>{a, b, 0}, point);
  const Vec<3> got = student::nearest_on_segment(point, a, b);
  if (glm::distance(got, expected) < 1e-4F) return std::nullopt;

  const char* hint = "Divide dot(point - a, b - a) by the segment's squared length.";
  if (expected == a || expected == b) hint = "Keep the share of the way between 0 and 1.";
  if (a == b) hint = "The ends may be the same point: do not divide by zero.";
  return Failure{"point " + text(point) + ", segment from " + text(a) + " to " + text(b),
                 text(expected), text(got), hint};
}

}  // namespace

/// A random case has nine numbers, which `judge` reads in order.
Exercise exercise() {
  const Numbers ends_coincide{1, 2, 3};
  return {9, {ends_coincide}, judge};
}

}  // namespace checker
