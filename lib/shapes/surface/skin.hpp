#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "broad/tree.hpp"
#include "choque/shapes/shape.hpp"
#include "shapes/core.hpp"

namespace choque::detail {

/// A segment in 2D, or a triangle in 3D, of a part's face.
template <int D>
struct Patch {
  std::array<Point<D>, D> corners;
  Point<D> normal;
  std::uint32_t part;

  [[nodiscard]] bool holds(const Point<D>& point, double tolerance) const {
    if (std::abs(glm::dot(point - corners[0], normal)) > tolerance) return false;
    int inside = 0;
    for (std::size_t i = 0; i < (D == 2 ? 1 : 3); ++i) {
      const Point<D>& to = corners[(i + 1) % D];
      if (distance_to_segment(point, corners[i], to) <= tolerance) return true;
      if constexpr (D == 3) {
        const double side = glm::dot(glm::cross(to - corners[i], point - to), normal);
        inside += static_cast<int>(side > 0) - static_cast<int>(side < 0);
      }
    }
    return std::abs(inside) == 3;
  }

  [[nodiscard]] Core<D> core() const {
    BasicCore<D, SimplexForm<D, D>> core{corners[0], 0, 0, {}};
    for (std::size_t i = 0; i < D; ++i) {
      core.form.corners[i] = corners[i] - corners[0];
      core.reach = greater(core.reach, glm::length(core.form.corners[i]));
    }
    return core.erased();
  }
};

/// What is left of the faces of a compound's parts, once all that other parts cover is cut away.
/// Round parts have no faces, and cover nothing.
template <int D, class T>
  requires Space<D, T>
struct Skin {
  /// `boxes` is a tree of the parts.
  void wrap(std::span<const Shape<D, T>> parts, const Tree<D, T>& boxes);

  /// For the polygons that an outline was cut into: all their edges but the cuts.
  void trace(std::span<const Shape<D, T>> parts)
    requires(D == 2);

  std::vector<Patch<D>> patches;
  Tree<D, T> tree;
  std::vector<bool> has_faces;  ///< For each part.
  bool complete = true;         ///< Whether every part has faces.

 private:
  void index();
};

}  // namespace choque::detail
