#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "shapes/outline/boundary.hpp"

namespace choque::detail {

/// Three corners of a boundary, counter-clockwise.
using CornerTriple = std::array<std::uint32_t, 3>;

/// Fills the inside with triangles, in one sweep that also finds crossings and misplaced holes.
Result<std::vector<CornerTriple>> triangulate(const Boundary& boundary);

}  // namespace choque::detail
