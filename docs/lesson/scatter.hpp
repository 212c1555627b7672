#pragma once

#include <choque/choque.hpp>
#include <random>
#include <vector>

/// Turned rectangles spread over `area`. They are the same with every standard library.
inline std::vector<choque::Box<2>> scatter(std::size_t count, const choque::Vec<2>& area) {
  std::mt19937 engine(static_cast<unsigned>(count));
  const auto between = [&](float low, float high) {
    return low + (high - low) * (static_cast<float>(engine() >> 8U) * 0x1p-24F);
  };
  std::vector<choque::Box<2>> shapes(count);
  for (choque::Box<2>& box : shapes) {
    box.center = {between(0, area.x), between(0, area.y)};
    box.half_extents = {between(0.4F, 1.4F), between(0.4F, 1.4F)};
    box.rotation = choque::Rotation<2>::from_angle(between(0, 3.14F));
  }
  return shapes;
}
