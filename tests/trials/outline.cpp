#include <algorithm>
#include <cmath>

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

double area_of(const Ring& ring) {
  double sum = 0;
  for (std::size_t i = 2; i < ring.size(); ++i) sum += area_of(ring[0], ring[i - 1], ring[i]);
  return std::abs(sum);
}

bool lies_on(const Corner& p, const Corner& a, const Corner& b) {
  return area_of(a, b, p) == 0 && glm::dot(a - p, b - p) <= 0;
}

bool encloses(const Ring& ring, const Corner& p) {
  bool inside = false;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Corner& a = ring[i];
    const Corner& b = ring[(i + 1) % ring.size()];
    if ((a.y > p.y) != (b.y > p.y) && (area_of(a, b, p) > 0) == (b.y > a.y)) inside = !inside;
  }
  return inside;
}

/// Whether an edge of `ring` crosses an edge of `other`, or starts on one that is not its own.
bool meets(const Ring& ring, const Ring& other) {
  for (std::size_t i = 0; i < ring.size(); ++i) {
    for (std::size_t j = 0; j < other.size(); ++j) {
      const std::size_t after = (j + 1) % other.size();
      const auto [a, b, c, d] =
          std::array{ring[i], ring[(i + 1) % ring.size()], other[j], other[after]};
      if (area_of(a, b, c) * area_of(a, b, d) < 0 && area_of(c, d, a) * area_of(c, d, b) < 0)
        return true;
      if ((&ring != &other || (i != j && i != after)) && lies_on(a, c, d)) return true;
    }
  }
  return false;
}

bool is_valid(std::vector<Ring> rings) {
  for (Ring& ring : rings) {
    ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
    if (ring.size() > 1 && ring.front() == ring.back()) ring.pop_back();
    if (area_of(ring) == 0) return false;
  }
  for (std::size_t i = 0; i < rings.size(); ++i) {
    for (std::size_t j = 0; j < rings.size(); ++j) {
      if (meets(rings[i], rings[j])) return false;
      if (i != 0 && i != j && encloses(rings[j], rings[i][0]) != (j == 0)) return false;
    }
  }
  return true;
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
    const auto inside =
        std::ranges::count_if(rings, [&](const Ring& ring) { return encloses(ring, point); });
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
  const double scale = dice.pick({1.0, 0x1p-20, 0x1p20});
  std::vector<std::vector<Vec<2, T>>> holes;
  for (const Ring& ring : rings) {
    holes.emplace_back();
    for (const Corner& corner : ring) holes.back().emplace_back(corner * scale);
  }
  std::vector<Vec<2, T>> outline = holes.front();
  holes.erase(holes.begin());

  const Result<Compound<2, T>> compound = Compound<2, T>::from_outline(outline, holes);
  require(compound.has_value() == is_valid(rings), "exactly the valid outlines are taken");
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
