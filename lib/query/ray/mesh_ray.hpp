#pragma once

#include "choque/query/cast.hpp"
#include "choque/simd/isa.hpp"
#include "query/ray/ray.hpp"

/// Rays at a mesh or a height field.
namespace choque::detail {

/// The first triangle on a ray; among equals, the one with the lowest index.
template <std::floating_point T>
void first_triangle(ShapeRef<3, T> surface, const Ray<3, T>& ray, std::optional<RayHit<3, T>>& out);

/// The same for many rays, which go in packets. Returns how many hit.
template <std::floating_point T>
std::size_t first_triangles(const Mesh<T>& mesh, std::span<const Ray<3, T>> rays,
                            std::span<std::optional<RayHit<3, T>>> out, Isa isa);

/// Visits every triangle on a ray, in no order. Some may be a little past its end.
template <std::floating_point T>
void all_triangles(ShapeRef<3, T> surface, const Ray<3, T>& ray,
                   Callback<bool, const PieceHit<3>&> visit);

}  // namespace choque::detail
