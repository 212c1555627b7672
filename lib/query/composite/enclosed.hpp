#pragma once

#include <concepts>

#include "choque/shapes/mesh.hpp"

namespace choque::detail {

/// Whether a point that is off a mesh's surface is enclosed by it: whether the mesh winds round it,
/// or, since it may be wound either way, a ray crosses it an odd number of times. All six axis
/// directions must agree, so that an open mesh rarely encloses.
template <std::floating_point T>
bool encloses(const Mesh<T>& mesh, const Vec<3, T>& point);

}  // namespace choque::detail
