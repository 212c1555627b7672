#include "checker/checker.hpp"

namespace checker {
namespace {

std::string share_text(const std::optional<float>& share) {
  return share ? text(*share) : "no hit";
}

std::optional<float> share_of(const Aabb<3>& a, const Vec<3>& motion, const Aabb<3>& b,
                              float growth = 0) {
  const auto hit = sweep(a, motion, Aabb<3>{b.min - growth, b.max + growth});
  return hit ? std::optional(hit->t) : std::nullopt;
}

const char* hint_for(const Aabb<3>& a, const Vec<3>& motion, const Aabb<3>& b,
                     const std::optional<float>& got) {
  if (got && !(*got >= 0 && *got <= 1)) return "Only times from 0 to 1 are part of the motion.";
  if (got && !share_of(a, motion, b)) {
    return glm::any(glm::equal(motion, Vec<3>(0)))
               ? "On an axis along which it does not move, a gap stays for ever."
               : "The shadows must meet on all axes at once: compare the latest meeting with the "
                 "earliest parting.";
  }
  if (got)
    return "The boxes touch at the latest of the three meetings. Measure from a's leading side to "
           "b's near side.";
  if (glm::any(glm::lessThan(motion, Vec<3>(0))) &&
      student::sweep_aabb({{0, 0, 0}, {1, 1, 1}}, {4, 4, 4}, {{2, 2, 2}, {3, 3, 3}}))
    return "Moving backwards along an axis, it meets b's high side first. Swap the two times.";
  return "It tunnels. Find when the shadows meet and part on each axis, and do not test places "
         "along the way.";
}

Outcome judge(Case& drawn) {
  const Aabb<3> a = drawn.aabb<3>();
  const Aabb<3> b = drawn.aabb<3>();
  // Aimed near b, or nearly every case would miss.
  const Vec<3> motion = drawn.point<3>() + (b.min - a.min) * drawn.number();
  const std::optional<float> expected = share_of(a, motion, b);
  const bool grazes = !share_of(a, motion, b, 0.01F) != !share_of(a, motion, b, -0.01F);
  if (overlaps(a, b) || grazes) return std::nullopt;
  const std::optional<float> got = student::sweep_aabb(a, motion, b);
  if (got && expected ? std::abs(*got - *expected) < 1e-4F : got == expected) return std::nullopt;
  return Failure{pair_text(describe(a) + ", moving by " + text(motion), describe(b)),
                 share_text(expected), share_text(got), hint_for(a, motion, b, got)};
}

}  // namespace

Exercise exercise() {
  const Numbers straight_through{0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 9};
  const Numbers passing_beside{0, 0, 0, 0, 0, 0, 3, 2, 0, 0, 0, 0, 9};
  return {16, {straight_through, passing_beside}, judge};
}

}  // namespace checker
