#pragma once

#include <cstdint>
#include <vector>

#include "broad/tree.hpp"

namespace choque::detail {

/// What every shape of many pieces knows of itself.
template <int D, class T>
  requires Space<D, T>
struct Extents {
  Aabb<D, T> box;
  Point<D> center;
  std::uint32_t piece_count;

  void set_extents(const Aabb<D, T>& bounds, std::size_t count) {
    box = bounds;
    center = (Point<D>(box.min) + Point<D>(box.max)) / 2.0;
    piece_count = static_cast<std::uint32_t>(count);
  }
};

/// What compounds and meshes share: a tree over the boxes of their pieces.
template <int D, class T>
  requires Space<D, T>
struct CompositeData : Extents<D, T> {
  Tree<D, T> tree;

  /// Builds the tree over `count` pieces, whose boxes `box_of` gives. A mesh adds its corners.
  void index(std::size_t count, const std::invocable<std::uint32_t> auto& box_of,
             const auto&... corners_of) {
    std::vector<Entry<D, T>> entries;
    entries.reserve(count);
    for (std::uint32_t piece = 0; piece < count; ++piece) entries.push_back({box_of(piece), piece});
    tree.build(entries, corners_of...);
    this->set_extents(tree.bounds(), count);
  }
};

}  // namespace choque::detail
