#include "shapes/field/grid_search.hpp"

#include <bit>

#include "math/inlining.hpp"
#include "math/instantiate.hpp"
#include "shapes/field/grid_walk.hpp"

namespace choque::detail {
namespace {

/// A box at rest over no more cells than this reads them all, which is quicker than the pyramid.
constexpr double few_cells = 64;

/// Gathers triangles, and calls `test(leaf, lanes_in_use)` for each leaf's worth. That returns the
/// new limit.
template <std::floating_point T, std::invocable<simd::TriangleLeaf<T>, unsigned> Test>
class LeafFiller {
 public:
  LeafFiller(double limit, const Test& test) : limit_(limit), test_(test) {}

  /// Always written, and kept only if `wanted`: a branch here would be mispredicted.
  double add(const Triangle<3, T>& corners, std::uint32_t index, bool wanted) {
    for (int axis = 0; axis < 3; ++axis) {
      leaf_.corners[0][axis][count_] = corners.a[axis];
      leaf_.corners[1][axis][count_] = corners.b[axis];
      leaf_.corners[2][axis][count_] = corners.c[axis];
    }
    leaf_.index[count_] = index;
    count_ += static_cast<std::size_t>(wanted);
    if (count_ == simd::node_width) flush();
    return limit_;
  }

  void flush() {
    if (count_ > 0 && limit_ >= 0) limit_ = test_(leaf_, (1U << count_) - 1);
    count_ = 0;
  }

 private:
  simd::TriangleLeaf<T> leaf_{};
  std::size_t count_ = 0;
  double limit_;
  const Test& test_;
};

template <std::floating_point T, std::invocable<simd::TriangleLeaf<T>, unsigned> Test>
void walk_leaves(const HeightGrid<T>& grid, const Aabb<3, T>& box, const Point<3>& motion,
                 double limit, const Test& test) {
  LeafFiller<T, Test> filler(limit, test);
  const auto add = [&](const Triangle<3, T>& corners, std::uint32_t index) {
    return filler.add(corners, index, true);
  };
  GridWalk<T, decltype(add)>(grid, {Point<3>(box.min), Point<3>(box.max)}, motion, add).run(limit);
  filler.flush();
}

template <std::floating_point T, std::invocable<simd::TriangleLeaf<T>, unsigned> Test>
CHOQUE_FLATTEN void scan_leaves(const HeightGrid<T>& grid, const Aabb<3, T>& box,
                                const Test& test) {
  if (!overlaps(box, grid.box)) return;
  const Point<2> scale = 1.0 / Point<2>(grid.spacing);
  const auto cell_under = [&](const Vec<3, T>& point) {
    return GridPlace(clamped(point.x * scale.x, 0, grid.cells.x - 1),
                     clamped(point.z * scale.y, 0, grid.cells.y - 1));
  };
  const GridPlace first = cell_under(box.min);
  const GridPlace last = cell_under(box.max);
  if ((last.x - first.x + 1.0) * (last.y - first.y + 1.0) > few_cells)
    return walk_leaves(grid, box, Point<3>(0), 0, test);

  LeafFiller<T, Test> filler(0, test);
  const auto add = [&](const GridPlace& cell, std::uint32_t second) {
    const Triangle<3, T> corners = grid.triangle(grid.samples_of(cell, second));
    bool met = !grid.is_hole(corners);
    met &= lesser(corners.a.y, lesser(corners.b.y, corners.c.y)) <= box.max.y;
    met &= greater(corners.a.y, greater(corners.b.y, corners.c.y)) >= box.min.y;
    filler.add(corners, grid.first_triangle(cell) + second, met);
  };
  for (std::uint32_t row = first.y; row <= last.y; ++row) {
    for (std::uint32_t column = first.x; column <= last.x; ++column) {
      add({column, row}, 0);
      add({column, row}, 1);
    }
  }
  filler.flush();
}

}  // namespace

template <std::floating_point T>
void GridSearch<T>::near(const HeightGrid<T>& grid, const Aabb<3, T>& box,
                         const simd::BoundingVolume<T>& volume,
                         Callback<bool, std::uint32_t> visit) {
  scan_leaves(grid, box, [&](const simd::TriangleLeaf<T>& leaf, unsigned lanes) {
    for (lanes &= simd::best_kernels<simd::TreeKernels<3, T>>().leaf_touched(leaf, volume);
         lanes != 0; lanes &= lanes - 1) {
      if (!visit(leaf.index[std::countr_zero(lanes)])) return -1.0;
    }
    return 0.0;
  });
}

template <std::floating_point T>
void GridSearch<T>::along(const HeightGrid<T>& grid, const Aabb<3, T>& box,
                          const simd::BoundingVolume<T>& volume, T limit,
                          Callback<T, std::uint32_t> visit) {
  const Point<3> motion(volume.direction[0], volume.direction[1], volume.direction[2]);
  // The direction was rounded, so the box is padded in proportion to how far it travels.
  const double travel = lesser(double{limit}, magnitude(box) + double{magnitude(grid.box)});
  const Aabb<3, T> padded = grown(box, static_cast<T>(product_error<T> * travel));
  walk_leaves(grid, padded, motion, limit, [&](const simd::TriangleLeaf<T>& leaf, unsigned lanes) {
    std::array<T, simd::node_width> times;
    lanes &=
        simd::best_kernels<simd::TreeKernels<3, T>>().leaf_swept(leaf, volume, limit, times.data());
    nearest_first(lanes, times, limit,
                  [&](std::uint32_t lane) { limit = visit(leaf.index[lane]); });
    return double{limit};
  });
}

CHOQUE_INSTANTIATE_3D(struct GridSearch);

}  // namespace choque::detail
