#pragma once

#include <array>
#include <span>

#include "choque/math/vec.hpp"

/// @file
/// Columns that you own, to pass wherever a batch goes. They need no alignment, are not copied, and
/// are not read past their ends. A view is as long as its shortest column.

namespace choque {

/// One vector for each element: a column of x, a column of y and, in 3D, a column of z.
template <int D, class T = float>
  requires Space<D, T>
using VecView = std::array<std::span<const T>, static_cast<std::size_t>(D)>;

/// Spheres, by column.
template <int D, class T = float>
  requires Space<D, T>
struct SphereView {
  VecView<D, T> center{};       ///< The centres.
  std::span<const T> radius{};  ///< The radii.
};

/// Axis-aligned boxes, by column.
template <int D, class T = float>
  requires Space<D, T>
struct AabbView {
  VecView<D, T> min{};  ///< The least corners.
  VecView<D, T> max{};  ///< The greatest corners.
};

}  // namespace choque
