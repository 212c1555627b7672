#pragma once

#include <choque/choque.hpp>
#include <glm/geometric.hpp>
#include <vector>

/// What one round of GJK knows: up to three corners of b - a, and their point nearest to the
/// origin.
struct Round {
  choque::Triangle<2> simplex;
  choque::Vec<2> nearest;
};

// [step]
inline std::vector<Round> gjk(const choque::Shape<2>& a, const choque::Shape<2>& b) {
  using namespace choque;
  const auto corner_towards = [&](Vec<2> way) { return support(b, way) - support(a, -way); };
  const auto length_to = [](Vec<2> from, Vec<2> to) {
    return glm::length(closest_point(Capsule<2>{from, to, 0}, {0, 0}));
  };
  const Vec<2> first = corner_towards({1, 0});
  std::vector<Round> rounds{{{first, first, first}, first}};
  while (rounds.size() < 32) {
    auto [simplex, nearest] = rounds.back();
    const Vec<2> corner = corner_towards(-nearest);
    // Stop when nothing in b - a lies nearer to the origin, or the origin has been reached.
    if (glm::dot(nearest, nearest - corner) <= 1e-5F * glm::dot(nearest, nearest)) break;
    // Keep the newest corner, and the older one that makes the nearer side with it.
    const bool keep_a = length_to(simplex.a, simplex.c) < length_to(simplex.b, simplex.c);
    simplex = {keep_a ? simplex.a : simplex.b, simplex.c, corner};
    rounds.push_back({simplex, closest_point(simplex, {0, 0})});
  }
  return rounds;
}
// [step]

/// The outline of b - a, as its support points in many directions. It is only for drawing.
inline std::vector<choque::Vec<2>> difference(const choque::Shape<2>& a,
                                              const choque::Shape<2>& b) {
  std::vector<choque::Vec<2>> outline;
  for (int step = 0; step < 360; ++step) {
    const auto turn = choque::Rotation<2>::from_angle(static_cast<float>(step) * 0.01745F);
    const choque::Vec<2> way = turn * choque::Vec<2>(1, 0);
    const choque::Vec<2> corner = support(b, way) - support(a, -way);
    if (outline.empty() || corner != outline.back()) outline.push_back(corner);
  }
  return outline;
}
