#pragma once

#include <cstdlib>
#include <random>

#include "peers/work.hpp"

/// The seeded meshes, and the random numbers for all that is placed on them.
namespace choque::bench {

inline constexpr float tau = 6.2831853F;
inline constexpr Vec<3> up{0, 1, 0};

struct Random {
  static std::uint32_t seed() {
    const char* text = std::getenv("CHOQUE_SEED");
    return text != nullptr ? static_cast<std::uint32_t>(std::stoul(text)) : 1;
  }

  std::mt19937 engine{seed()};

  float operator()(float low, float high) {
    return low + (high - low) * static_cast<float>(engine() >> 8) * 0x1p-24F;
  }
  Vec<3> cube(float half, int d = 3) {
    return {(*this)(-half, half), (*this)(-half, half), d == 3 ? (*this)(-half, half) : 0};
  }
  Vec<3> unit(int d = 3) {
    for (;;)
      if (const Vec<3> v = cube(1, d); length(v) <= 1 && length(v) > 0.1F) return normalize(v);
  }
  Vec<3> level() {
    const Vec<3> v = unit(2);
    return {v.x, 0, v.y};
  }
  glm::quat turn(int d = 3) {
    const Vec<3> axis = d == 3 ? unit() : Vec<3>(0, 0, 1);
    return glm::angleAxis((*this)(0, tau), axis);
  }
};

template <std::invocable<Random&> Make>
std::vector<std::invoke_result_t<Make, Random&>> several(std::size_t count, const Make& make) {
  Random random;
  std::vector<std::invoke_result_t<Make, Random&>> out;
  while (out.size() < count) out.push_back(make(random));
  return out;
}

/// The terrain's height before it is roughened.
float height(float x, float z);

/// 500 by 500 cells of 0.5, in 500,000 triangles.
const Model* terrain();
/// The same hills as a height field of 1,025 by 1,025 samples.
const Model* field();

/// A closed, bumpy tube along a trefoil knot, about 20 wide, in 69,120 triangles.
const Model* knot();

/// A flat floor 20 wide, in cells of 0.1.
const Model* fine_floor();

/// The OBJ file that CHOQUE_LEVEL names, whose faces are triangles of plain indices; else null.
const Model* level();

}  // namespace choque::bench
