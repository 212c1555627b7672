#pragma once

#include <concepts>

#include "choque/shapes/mesh.hpp"

namespace choque::detail {

/// Whether a point that is off a mesh's surface is in the solid that its closed shells bound.
template <std::floating_point T>
bool encloses(const Mesh<T>& mesh, const Vec<3, T>& point);

}  // namespace choque::detail
