#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <glm/mat4x4.hpp>
#include <limits>

#include "choque/math/ray.hpp"
#include "choque/math/result.hpp"
#include "choque/shapes/primitives.hpp"

namespace choque {

/// The range of depth in clip space.
enum class ClipDepth {
  ZeroToOne,      ///< As in Vulkan, Direct3D, Metal and WebGPU.
  MinusOneToOne,  ///< As in OpenGL, and in GLM unless you ask otherwise.
};

/// What a camera sees, for `cull`, for `Bvh::overlapping` and for picking.
template <std::floating_point T = float>
class Frustum {
  static_assert(detail::IsBuilt<3, T>::value);

 public:
  /// Sees what the identity matrix does, with depth from 0 to 1.
  Frustum() = default;

  /// From the matrix that takes the world to clip space: projection times view.
  ///
  /// A perspective projection may be infinite, or have its depth reversed. An orthographic one does
  /// not tell which end is near, so the least depth is. A matrix that is not finite, or is singular
  /// to within its rounding, is an error.
  template <std::floating_point U, glm::qualifier Q>
  [[nodiscard]] static Result<Frustum> from_matrix(const glm::mat<4, 4, U, Q>& view_projection,
                                                   ClipDepth depth) {
    std::array<double, 16> entries{};
    for (int i = 0; i < 16; ++i)
      entries[static_cast<std::size_t>(i)] = static_cast<double>(view_projection[i / 4][i % 4]);
    return from_entries(entries, static_cast<double>(std::numeric_limits<U>::epsilon()), depth);
  }

  /// The ray from the near plane to the far one, through a point of the screen. `ndc` runs from -1
  /// to 1 on each axis. The direction is unit, so `t` is a distance.
  [[nodiscard]] CHOQUE_INLINE Ray<3, T> ray(const Vec<2, T>& ndc) const {
    Ray<3, T> through;
    aim(ndc, through);
    return through;
  }

  /// Those at x = -1, x = 1, y = -1 and y = 1 of the screen, then near and far. Their normals are
  /// unit, and point outwards. An infinite far plane is put at half of `limits::max_coordinate`.
  std::array<HalfSpace<3, T>, 6> planes{{{{-1, 0, 0}, 1},
                                         {{1, 0, 0}, 1},
                                         {{0, -1, 0}, 1},
                                         {{0, 1, 0}, 1},
                                         {{0, 0, -1}, 0},
                                         {{0, 0, 1}, 1}}};

 private:
  static Result<Frustum> from_entries(const std::array<double, 16>& entries, double rounding,
                                      ClipDepth depth);
  void aim(const Vec<2, T>& ndc, Ray<3, T>& out) const;

  /// In homogeneous coordinates: the steps along the screen's x and y, and its middle on the near
  /// plane and on the far one.
  std::array<std::array<double, 4>, 4> screen_{
      {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 0, 1}, {0, 0, 1, 1}}};
};

}  // namespace choque
