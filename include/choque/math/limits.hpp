#pragma once

#include <concepts>
#include <cstddef>

/// Past these limits, a call that returns a `Result` fails with `ErrorCode::LimitExceeded`.
namespace choque::limits {

/// The largest magnitude of a coordinate or size in a shape, pose or motion.
template <std::floating_point T>
inline constexpr T max_coordinate = static_cast<T>(sizeof(T) == sizeof(float) ? 1e15 : 1e30);

/// The least extent of a hull or an outline.
template <std::floating_point T>
inline constexpr T min_extent = 1 / max_coordinate<T>;

/// The most points given to `Convex::hull`, or to an outline and its holes together.
inline constexpr std::size_t max_points = std::size_t{1} << 22;

/// The most triangles or vertices in a `Mesh`, samples in a `HeightField`, parts in a `Compound`,
/// bodies in a `World`, and boxes in a `Bvh` or in one set given to `find_pairs`.
inline constexpr std::size_t max_elements = std::size_t{1} << 26;

/// The most shapes in a `Batch`. Growing one beyond this throws `ResultError`.
inline constexpr std::size_t max_batch = std::size_t{1} << 31;

/// The most pairs that `find_pairs` or a `World` stores, unless its caller asks for more.
inline constexpr std::size_t default_max_pairs = std::size_t{1} << 25;

}  // namespace choque::limits
