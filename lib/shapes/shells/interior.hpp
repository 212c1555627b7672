#pragma once

#include "shapes/shells/welded_mesh.hpp"

namespace choque::detail {

template <std::floating_point T>
MeshInterior find_interior(const WeldedMesh<T>& mesh);

}  // namespace choque::detail
