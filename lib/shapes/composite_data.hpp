#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "broad/tree.hpp"
#include "choque/shapes/shape.hpp"

namespace choque::detail {

/// What compounds and meshes share: a tree over the boxes of their pieces.
template <int D, class T>
  requires Space<D, T>
struct CompositeData {
  Tree<D, T> tree;
  Aabb<D, T> box;
  Point<D> center;

  /// Builds the tree over `count` pieces, whose boxes `box_of` gives.
  void index(std::size_t count, const std::invocable<std::uint32_t> auto& box_of) {
    std::vector<Entry<D, T>> entries;
    entries.reserve(count);
    for (std::uint32_t piece = 0; piece < count; ++piece) entries.push_back({box_of(piece), piece});
    tree.build(entries);
    box = tree.bounds();
    center = (Point<D>(box.min) + Point<D>(box.max)) / 2.0;
  }
};

template <int D, class T>
  requires Space<D, T>
struct CompoundData : CompositeData<D, T> {
  std::vector<Shape<D, T>> parts;
};

template <std::floating_point T>
struct MeshData : CompositeData<3, T> {
  std::vector<Vec<3, T>> vertices;
  std::vector<std::array<std::uint32_t, 3>> triangles;

  [[nodiscard]] Triangle<3, T> triangle(std::size_t index) const {
    const auto [a, b, c] = triangles[index];
    return {vertices[a], vertices[b], vertices[c]};
  }
};

}  // namespace choque::detail
