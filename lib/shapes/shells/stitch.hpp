#pragma once

#include <vector>

#include "shapes/shells/welded_mesh.hpp"

namespace choque::detail {

/// An edge of a triangle, or a stretch of one, between two vertices.
struct HalfEdge {
  std::uint32_t from;
  std::uint32_t to;
  std::uint32_t slot;
};

/// Makes edges that lie on each other have the same ends: vertices within a crack's width become
/// one, and an edge is split at each vertex on it, as at a T-junction.
template <std::floating_point T>
std::vector<HalfEdge> stitched(const WeldedMesh<T>& mesh, std::span<const HalfEdge> edges);

}  // namespace choque::detail
