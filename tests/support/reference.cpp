#include "support/reference.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <numbers>
#include <tuple>

#include "support/require.hpp"

namespace choque::test {
namespace {

constexpr Real far = std::numeric_limits<Real>::infinity();

/// Emscripten 4.0.9 gets 2 for 1 / x when x is the `long double` just below 1, which is often the
/// length of a vector that is already unit.
Spot unit_of(const Spot& v) { return glm::normalize(v * 3.0L); }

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

Spot any_across(const Spot& unit) {
  return unit_of(glm::cross(unit, std::abs(unit.x) < 0.6L ? Spot(1, 0, 0) : Spot(0, 1, 0)));
}

Spot bearing_of(const Disc& disc, const Spot& point) {
  const Spot tangent = glm::cross(disc.axis, point - disc.center);
  return tangent == Spot(0) ? any_across(disc.axis) : unit_of(glm::cross(tangent, disc.axis));
}

/// Climbs a function of the unit vectors across an axis, from each peak among a ring of samples.
void search_around(const Spot& axis, const std::invocable<Spot> auto& value_at) {
  constexpr std::size_t samples = 48;
  const Spot u = any_across(axis);
  const Spot v = glm::cross(axis, u);
  const auto value = [&](double step) {
    const double angle = step * 2 * std::numbers::pi / samples;
    return value_at(u * Real{std::cos(angle)} + v * Real{std::sin(angle)});
  };
  std::array<Real, samples> ring{};
  for (std::size_t i = 0; i < samples; ++i) ring[i] = value(static_cast<double>(i));
  for (std::size_t i = 0; i < samples; ++i) {
    if (ring[i] <= ring[(i + 1) % samples] || ring[i] < ring[(i + samples - 1) % samples]) continue;
    auto peak = static_cast<double>(i);
    Real most = ring[i];
    for (int halving = 1; halving <= 20; ++halving) {
      const double from = peak;
      for (const double next : {from - std::ldexp(1, -halving), from + std::ldexp(1, -halving)}) {
        if (const Real here = value(next); here > most)
          std::tie(most, peak) = std::pair(here, next);
      }
    }
  }
}

class WidestGap {
 public:
  WidestGap(const Solid& a, const Solid& b) : a_(a), b_(b) {}

  /// Returns the gap on that axis.
  Real consider(const Spot& axis) {
    if (axis == Spot(0) || (a_.dimension == 2 && axis.z != 0)) return -far;
    const Spot unit = unit_of(axis);
    const auto [least_a, most_a] = shadow(a_, unit);
    const auto [least_b, most_b] = shadow(b_, unit);
    if (least_b - most_a > best.length) best = {least_b - most_a, unit, false};
    if (least_a - most_b > best.length) best = {least_a - most_b, -unit, false};
    return std::max(least_b - most_a, least_a - most_b);
  }

  /// The axes on which a disc, or the side above it, may meet a point or a rim of `other`.
  void consider_disc(const Disc& disc, const Solid& other) {
    const auto side = [&](const Spot& bearing) { return bearing + disc.axis * disc.taper; };
    consider(disc.axis);
    for (const Spot& point : other.points) {
      const Spot bearing = bearing_of(disc, point);
      consider(side(bearing));
      consider(point - disc.center - bearing * disc.radius);
    }
    if (other.points.size() == 1) return;
    search_around(disc.axis, [&](const Spot& bearing) { return consider(side(bearing)); });
    for (const Disc& second : other.discs) {
      search_around(disc.axis, [&](const Spot& bearing) {
        const Spot point = disc.center + bearing * disc.radius;
        const Spot towards = bearing_of(second, point);
        return std::max(
            consider(glm::cross(glm::cross(disc.axis, bearing), glm::cross(second.axis, towards))),
            consider(point - second.center - towards * second.radius));
      });
    }
  }

  /// An edge may meet a rim on any axis across it.
  void consider_across(const std::vector<Chord>& chords) {
    std::vector<Spot> done;
    for (const Chord& chord : chords) {
      const Spot unit = unit_of(chord.along);
      if (std::ranges::any_of(done, [&](const Spot& other) {
            return glm::length(glm::cross(unit, other)) < 1e-12L;
          }))
        continue;
      done.push_back(unit);
      search_around(unit, [&](const Spot& bearing) { return consider(bearing); });
    }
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
    for (const Disc& disc : solid.discs) {
      const Real width = disc.radius * glm::length(glm::cross(disc.axis, unit));
      least = std::min(least, glm::dot(disc.center, unit) - width);
      most = std::max(most, glm::dot(disc.center, unit) + width);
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
  for (const Disc& disc : discs)
    most = std::max(
        most, glm::dot(disc.center, unit) + disc.radius * glm::length(glm::cross(disc.axis, unit)));
  return outward == Spot(0) || glm::distance(unit, outward) < 1e-6L ? most + radius : far;
}

Spot Solid::farthest(const Spot& unit) const {
  Spot best = points[0];
  const auto offer = [&](const Spot& point) {
    if (glm::dot(point - best, unit) > 0) best = point;
  };
  std::ranges::for_each(points, offer);
  for (const Disc& disc : discs)
    offer(disc.center + bearing_of({Spot(0), disc.axis, 0, 0}, unit) * disc.radius);
  return best + unit * radius;
}

Solid Solid::moved(const Spot& offset) const {
  Solid solid = *this;
  for (Spot& point : solid.points) point += offset;
  for (Disc& disc : solid.discs) disc.center += offset;
  return solid;
}

Solid Solid::swept(const Spot& motion) const {
  Solid solid = *this;
  for (const Spot& point : points) solid.points.push_back(point + motion);
  for (const Disc& disc : moved(motion).discs) solid.discs.push_back(disc);
  return solid;
}

Solid round_solid(const Spot& base, const Spot& top, Real radius, bool pointed) {
  const Spot axis = base == top ? Spot(0, 1, 0) : unit_of(top - base);
  Solid solid{
      3,
      {base, top},
      0,
      {{base, axis, radius, pointed && base != top ? radius / glm::distance(base, top) : 0}}};
  if (!pointed) solid.discs.push_back({top, axis, radius, 0});
  return solid;
}

Gap gap(const Solid& a, const Solid& b) {
  if (a.outward != Spot(0)) return {-a.height(a.outward) - b.height(-a.outward), a.outward, false};
  if (b.outward != Spot(0)) return {gap(b, a).length, -b.outward, false};
  WidestGap search(a, b);
  for (const auto& [own, other] : {std::pair(&a, &b), {&b, &a}}) {
    for (const Disc& disc : own->discs) search.consider_disc(disc, *other);
    if (own->discs.empty()) continue;
    search.consider_across(chords_of(*other));
    if (own->points.size() > 2) search.consider_across(chords_of(*own));
  }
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
      for (Solid solid : *solids) {
        if (!solid.discs.empty() || solid.custom) accuracy = std::max(accuracy, curved_accuracy);
        solid.outward = Spot(0);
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
    if (!solid.discs.empty())
      list.append(" disc ")
          .append(text(solid.discs[0].radius))
          .append(" taper ")
          .append(text(solid.discs[0].taper));
    if (solid.custom) list.append(" custom");
    if (solid.outward != Spot(0)) list.append(" outward ").append(text(solid.outward));
  }
  return list;
}

}  // namespace choque::test
