#include <algorithm>
#include <cmath>
#include <optional>

#include "support/oddities.hpp"
#include "support/require.hpp"
#include "trials/trials.hpp"

namespace choque::test {
namespace {

/// Whole coordinates, so that plain arithmetic on them is exact.
using Corner = Vec<2, double>;
using Ring = std::vector<Corner>;

double area_of(const Corner& a, const Corner& b, const Corner& c) {
  return ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;
}

double signed_area(const Ring& ring) {
  double sum = 0;
  for (std::size_t i = 2; i < ring.size(); ++i) sum += area_of(ring[0], ring[i - 1], ring[i]);
  return sum;
}

double area_of(const Ring& ring) { return std::abs(signed_area(ring)); }

bool lies_on(const Corner& p, const Corner& a, const Corner& b) {
  return area_of(a, b, p) == 0 && glm::dot(a - p, b - p) <= 0;
}

/// The times that the rings go round a point, with the outline counted as +1 and each hole as -1.
int winding_number(const std::vector<Ring>& rings, const Corner& p) {
  int sum = 0;
  for (const Ring& ring : rings) {
    const int sign = (signed_area(ring) < 0) == (&ring == rings.data()) ? -1 : 1;
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Corner& a = ring[i];
      const Corner& b = ring[(i + 1) % ring.size()];
      if ((a.y > p.y) != (b.y > p.y) && (area_of(a, b, p) > 0) == (b.y > a.y))
        sum += b.y > a.y ? sign : -sign;
    }
  }
  return sum;
}

/// Each straight run of a ring, from one turn to the next.
std::vector<std::array<Corner, 2>> edges_of(Ring ring) {
  ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
  if (ring.size() > 1 && ring.front() == ring.back()) ring.pop_back();
  Ring turns;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    if (!lies_on(ring[i], ring[(i + ring.size() - 1) % ring.size()], ring[(i + 1) % ring.size()]))
      turns.push_back(ring[i]);
  }
  std::vector<std::array<Corner, 2>> edges(turns.size());
  for (std::size_t i = 0; i < turns.size(); ++i)
    edges[i] = {turns[i], turns[(i + 1) % turns.size()]};
  return edges;
}

/// Nothing if edges cross and yet no winding number is wrong, as with a cut of no width.
std::optional<bool> is_valid(const std::vector<Ring>& rings) {
  std::vector<std::array<Corner, 2>> edges;
  for (const Ring& ring : rings) {
    const auto own = edges_of(ring);
    if (std::ranges::all_of(
            own, [&](const auto& edge) { return area_of(own[0][0], own[0][1], edge[0]) == 0; }))
      return false;
    edges.insert(edges.end(), own.begin(), own.end());
  }
  bool crossed = false;
  bool has_area = false;
  for (const auto& edge : edges) {
    const auto [a, b] = edge;
    Ring stops{a, b};
    for (const auto& [c, d] : edges) {
      crossed |= area_of(a, b, c) * area_of(a, b, d) < 0 && area_of(c, d, a) * area_of(c, d, b) < 0;
      if (lies_on(c, a, b)) stops.push_back(c);
    }
    // Every region has a corner of some edge, and so lies beside one just past a stop.
    for (const Corner& stop : stops) {
      for (const Corner& step : {Corner(1, 1), Corner(1, -1), Corner(-1, 1), Corner(-1, -1)}) {
        const Corner beside =
            stop + (b - a) * (step.x * 0x1p-14) + Corner(a.y - b.y, b.x - a.x) * (step.y * 0x1p-30);
        const int winding = winding_number(rings, beside);
        if (winding < 0 || winding > 1) return false;
        has_area |= winding == 1;
      }
    }
  }
  return crossed ? std::nullopt : std::optional(has_area);
}

/// Mostly a star about its middle, so that it seldom crosses itself.
Ring draw_ring(Dice& dice, const Corner& middle, int reach, std::size_t most) {
  Ring ring(3 + dice.below(most));
  for (Corner& corner : ring) corner = dice.grid_point<2, double>(-reach, reach);
  if (!dice.one_in(6)) {
    std::ranges::sort(ring, {}, [](const Corner& c) { return std::atan2(c.y + 0.31, c.x + 0.17); });
  }
  for (Corner& corner : ring) corner += middle;
  if (dice.one_in(2)) std::ranges::reverse(ring);
  if (dice.one_in(4)) ring.push_back(ring.front());
  return ring;
}

template <std::floating_point T>
void check_pieces(const Compound<2, T>& compound, const std::vector<Ring>& rings, double scale,
                  Dice& dice) {
  double area = 2 * area_of(rings[0]);
  for (const Ring& ring : rings) area -= area_of(ring);
  require_near(measure(compound) / (scale * scale), area, accuracy<T> * area, "the area");
  for (std::size_t i = 0; i < compound.part_count(); ++i)
    require(measure(compound.part(i)) > 0, "no piece is empty");
  for (int i = 0; i < 30; ++i) {
    // No line through two corners comes near such a point.
    const Corner point = dice.grid_point<2, double>(-20, 20) + Corner(0.5, 0x1p-8);
    const int inside = winding_number(rings, point);
    const bool on_a_line =
        distance(compound, Sphere<2, T>{Vec<2, T>(point * scale), 0}).distance == 0;
    require(
        contains(compound, Vec<2, T>(point * scale)) == (inside == 1) && on_a_line == (inside == 1),
        "the pieces fill the outline");
  }
}

}  // namespace

template <std::floating_point T>
void outline_trial(Dice& dice) {
  const int reach = dice.pick({3, 8, 20, 20});
  std::vector<Ring> rings{draw_ring(dice, {0, 0}, reach, dice.pick<std::size_t>({4, 12, 40}))};
  while (dice.one_in(2) && rings.size() < 5) {
    const Corner middle = dice.grid_point<2, double>(-reach / 3, reach / 3);
    rings.push_back(draw_ring(dice, middle, 2, 4));
  }
  // A keyhole: the outline goes in along a cut, round a hole, and back.
  if (rings.size() > 1 && dice.one_in(3)) {
    rings[0].push_back(rings[0].front());
    rings[0].insert(rings[0].end(), rings.back().begin(), rings.back().end());
    rings[0].push_back(rings.back().front());
    rings.pop_back();
  }
  const double scale = dice.pick({1.0, 0x1p-20, 0x1p20});
  std::vector<std::vector<Vec<2, T>>> holes;
  for (const Ring& ring : rings) {
    holes.emplace_back();
    for (const Corner& corner : ring) holes.back().emplace_back(corner * scale);
  }
  std::vector<Vec<2, T>> outline = holes.front();
  holes.erase(holes.begin());

  const Result<Compound<2, T>> compound = Compound<2, T>::from_outline(outline, holes);
  require(compound.has_value() == is_valid(rings).value_or(compound.has_value()),
          "exactly the valid outlines are taken");
  if (compound) check_pieces(*compound, rings, scale, dice);
  if (const auto convex = Convex<2, T>::from_outline(outline)) {
    require_near(measure(*convex) / (scale * scale), area_of(rings[0]), 1e-3,
                 "the area of a convex outline");
  }

  outline[0] = spoiled<T>(dice, outline[0]);
  const Result<Compound<2, T>> odd = Compound<2, T>::from_outline(outline, holes);
  require(odd ? is_within_limits(outline[0]) && measure(*odd) >= 0 : !odd.error().message.empty(),
          "an odd vertex is handled");
}

template void outline_trial<float>(Dice&);
template void outline_trial<double>(Dice&);

}  // namespace choque::test
