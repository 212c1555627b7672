#pragma once

#include <span>
#include <vector>

#include "shapes/outline/boundary.hpp"

namespace choque::detail {

/// Cuts an outline with holes into strictly convex, counter-clockwise pieces.
///
/// It triangulates, then removes every diagonal that leaves both its ends convex (Hertel and
/// Mehlhorn). At most two diagonals remain for each reflex corner.
Result<std::vector<Ring>> decompose(std::span<const Ring> rings);

}  // namespace choque::detail
