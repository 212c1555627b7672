#include "support/reference.hpp"

#include <algorithm>
#include <limits>

#include "support/require.hpp"

namespace choque::test {
namespace {

constexpr Real far = std::numeric_limits<Real>::infinity();

struct Chord {
  Spot from;
  Spot along;
};

std::vector<Chord> chords_of(const Solid& solid) {
  std::vector<Chord> chords;
  for (std::size_t i = 0; i < solid.points.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (solid.points[i] != solid.points[j])
        chords.push_back({solid.points[j], solid.points[i] - solid.points[j]});
    }
  }
  return chords;
}

/// Perpendicular to both, even if they are nearly parallel.
Spot across(const Spot& u, const Spot& v) {
  return glm::cross(u, v - u * (glm::dot(u, v) / glm::dot(u, u)));
}

class WidestGap {
 public:
  WidestGap(const Solid& a, const Solid& b) : a_(a), b_(b) {}

  void consider(const Spot& axis) {
    if (axis == Spot(0) || (a_.dimension == 2 && axis.z != 0)) return;
    const Spot unit = glm::normalize(axis);
    const auto [least_a, most_a] = shadow(a_, unit);
    const auto [least_b, most_b] = shadow(b_, unit);
    if (least_b - most_a > best.length) best = {least_b - most_a, unit, false};
    if (least_a - most_b > best.length) best = {least_a - most_b, -unit, false};
  }

  /// The faces of `own`, and the directions from its edges to the points of `other`.
  void consider_sides(const Solid& own, const Solid& other) {
    for (const Chord& chord : chords_of(own)) {
      for (const Spot& axis : {Spot(1, 0, 0), Spot(0, 1, 0), Spot(0, 0, 1)})
        consider(across(chord.along, axis));
      if (own.dimension == 2) continue;
      for (const Spot& point : own.points) consider(across(chord.along, point - chord.from));
      for (const Spot& point : other.points)
        consider(glm::cross(chord.along, across(chord.along, point - chord.from)));
    }
  }

  Gap best{-far, Spot(0), false};

 private:
  static std::pair<Real, Real> shadow(const Solid& solid, const Spot& unit) {
    Real least = far;
    Real most = -far;
    for (const Spot& point : solid.points) {
      least = std::min(least, glm::dot(point, unit));
      most = std::max(most, glm::dot(point, unit));
    }
    return {least - solid.radius, most + solid.radius};
  }

  const Solid& a_;
  const Solid& b_;
};

}  // namespace

Real Solid::height(const Spot& unit) const {
  Real most = -far;
  for (const Spot& point : points) most = std::max(most, glm::dot(point, unit));
  return most + radius;
}

Solid Solid::moved(const Spot& offset) const {
  Solid solid = *this;
  for (Spot& point : solid.points) point += offset;
  return solid;
}

Solid Solid::swept(const Spot& motion) const {
  Solid solid = *this;
  for (const Spot& point : points) solid.points.push_back(point + motion);
  return solid;
}

Gap gap(const Solid& a, const Solid& b) {
  WidestGap search(a, b);
  search.consider({1, 0, 0});
  for (const Spot& p : a.points) {
    for (const Spot& q : b.points) search.consider(q - p);
  }
  search.consider_sides(a, b);
  search.consider_sides(b, a);
  if (a.dimension == 2) return search.best;

  const Real without_edges = search.best.length;
  const std::vector<Chord> of_b = chords_of(b);
  for (const Chord& u : chords_of(a)) {
    for (const Chord& v : of_b) search.consider(across(u.along, v.along));
  }
  search.best.needs_edges = search.best.length - without_edges > std::abs(without_edges) / 100;
  return search.best;
}

Gap gap(const Solids& a, const Solids& b) {
  Gap least{far, Spot(0), false};
  for (const Solid& first : a) {
    for (const Solid& second : b) {
      if (const Gap found = gap(first, second); found.length < least.length) least = found;
    }
  }
  return least;
}

Real gap(const Solids& a, const Spot& point) {
  return gap(a, Solids{{a[0].dimension, {point}}}).length;
}

Solids moved(Solids solids, const Spot& offset) {
  for (Solid& solid : solids) solid = solid.moved(offset);
  return solids;
}

Solids swept(Solids solids, const Spot& motion) {
  for (Solid& solid : solids) solid = solid.swept(motion);
  return solids;
}

Real tolerance(const Solids& a, const Solids& b, Real accuracy, Real epsilon) {
  Real size = 0;
  Real coordinate = 0;
  for (const Spot& axis : {Spot(1, 0, 0), Spot(0, 1, 0), Spot(0, 0, 1)}) {
    Real up = -far;
    Real down = -far;
    for (const Solids* solids : {&a, &b}) {
      for (const Solid& solid : *solids) {
        up = std::max(up, solid.height(axis));
        down = std::max(down, solid.height(-axis));
      }
    }
    size = std::max(size, up + down);
    coordinate = std::max({coordinate, up, down});
  }
  return accuracy * size + 8 * epsilon * coordinate;
}

std::string text(const Solids& solids) {
  std::string list;
  for (const Solid& solid : solids) {
    list.append("\n    radius ").append(text(solid.radius)).append(" about");
    for (const Spot& point : solid.points) list.append(" ").append(text(point));
  }
  return list;
}

}  // namespace choque::test
