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

/// Capsules, by column.
template <int D, class T = float>
  requires Space<D, T>
struct CapsuleView {
  VecView<D, T> a{};            ///< The centres of their first caps.
  VecView<D, T> b{};            ///< The centres of their second caps.
  std::span<const T> radius{};  ///< The radii.
};

/// Oriented boxes, by column.
template <int D, class T = float>
  requires Space<D, T>
struct BoxView {
  VecView<D, T> center{};        ///< The centres.
  VecView<D, T> half_extents{};  ///< Half their sizes along their own axes.

  /// Their own x, y and z axes, which are the columns of their rotations' matrices.
  std::array<VecView<D, T>, static_cast<std::size_t>(D)> rotation{};
};

}  // namespace choque
