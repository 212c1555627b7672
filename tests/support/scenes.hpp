#pragma once

#include <array>
#include <cmath>
#include <string_view>
#include <vector>

#include "support/dice.hpp"

/// Scenes of boxes for the broadphase's tests and benchmarks. All have a few pairs for each box.
namespace choque::test {

enum class Layout {
  Uniform,
  Outlier,
  Floors,
  Line,
  Wall,
  Tiles,
  Clusters,
  MixedSizes,
  Cross,
  Beams
};

inline constexpr std::array<std::string_view, 10> layout_names{
    "uniform", "outlier",  "floors",      "line",  "wall",
    "tiles",   "clusters", "mixed_sizes", "cross", "beams"};

/// The side of a region that holds `count` boxes along so many axes.
inline double side_for(std::size_t count, int axes) {
  const auto boxes = static_cast<double>(count);
  return axes == 3 ? std::cbrt(2 * boxes) : axes == 2 ? std::sqrt(boxes) : boxes / 2;
}

template <int D, class T>
Aabb<D, T> box_in(Layout layout, std::size_t index, std::size_t count, Dice& dice) {
  using Point = Vec<D, double>;
  const Point share = dice.point<D, double>(0, 1);
  Point size = dice.point<D, double>(0.5, 1.5);
  Point at = share * side_for(count, D);
  const int lane = static_cast<int>(index % D);
  if (layout == Layout::Outlier && index == 0) at = Point(1e9);
  if (layout == Layout::Floors && index < 4) {
    size = Point(4 * side_for(count, D));
    size.y = 1;
  }
  if (layout == Layout::Line) at = Point(share.x * side_for(count, 1) * 0.6);
  if (layout == Layout::Wall) {
    at = share * side_for(count, D - 1);
    at.x = 0;
  }
  if (layout == Layout::Tiles) {
    const auto row = static_cast<std::size_t>(side_for(count, 2));
    const std::size_t column = index / row;
    at = Point(Vec<3, double>(index % row, column, 0));
    size = Point(1);
  }
  if (layout == Layout::Clusters)
    at = share * side_for(count / 8, D) + static_cast<double>(index % 8) * 1e5;
  if (layout == Layout::MixedSizes)
    size = Point((D == 2 ? 0.04 : 0.035) * std::pow(100, size.x - 0.5));
  if (layout == Layout::Cross) {
    at = Point(0);
    at[lane] = (share.x - 0.5) * side_for(count / D, 1);
  }
  // A scaffold along every axis, in which a few beams are thick enough to touch. In 2D, any two
  // beams across each other would, so all lie one way.
  if (layout == Layout::Beams) {
    const double side = std::ceil(side_for(count / D, D - 1));
    const std::size_t place = index / D;
    const auto row = static_cast<double>(place);
    const int along = D == 3 ? lane : 0;
    at = Point(side / 2);
    size = Point(index % 1000 == 0 ? 0.9 : 0.2);
    at[(along + 1) % D] = D == 3 ? std::floor(row / side) : static_cast<double>(index) / 2;
    if (D == 3) at[(along + 2) % D] = std::fmod(row, side) + 0.5;
    size[along] = side;
  }
  return {Vec<D, T>(at - size / 2.0), Vec<D, T>(at + size / 2.0)};
}

template <int D, class T = float>
std::vector<Aabb<D, T>> scene_of(Layout layout, std::size_t count, std::uint64_t seed = 1) {
  Dice dice(seed);
  std::vector<Aabb<D, T>> boxes;
  boxes.reserve(count);
  while (boxes.size() < count) boxes.push_back(box_in<D, T>(layout, boxes.size(), count, dice));
  return boxes;
}

}  // namespace choque::test
