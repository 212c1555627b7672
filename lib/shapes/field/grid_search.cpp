#include "shapes/field/grid_search.hpp"

#include <bit>

#include "math/inlining.hpp"
#include "shapes/field/grid_walk.hpp"

namespace choque::detail {
namespace {

/// Calls `test(leaf, lanes_in_use)` for each leaf's worth of triangles. It returns the new limit.
template <std::floating_point T>
void for_each_leaf(const HeightGrid<T>& grid, const Aabb<3, T>& box, const Point<3>& motion,
                   double limit, const std::invocable<simd::TriangleLeaf<T>, unsigned> auto& test) {
  simd::TriangleLeaf<T> leaf{};
  std::size_t count = 0;
  const auto flush = [&] { limit = test(leaf, (1U << std::exchange(count, 0)) - 1); };
  const auto add = [&](const Triangle<3, T>& corners, std::uint32_t index) {
    for (int axis = 0; axis < 3; ++axis) {
      leaf.corners[0][axis][count] = corners.a[axis];
      leaf.corners[1][axis][count] = corners.b[axis];
      leaf.corners[2][axis][count] = corners.c[axis];
    }
    leaf.index[count] = index;
    if (++count == simd::node_width) flush();
    return limit;
  };
  GridWalk<T, decltype(add)>(grid, {Point<3>(box.min), Point<3>(box.max)}, motion, add).run(limit);
  if (count > 0 && limit >= 0) flush();
}

template <std::floating_point T>
const simd::Kernels<3, T>& best_kernels() {
  static const simd::Kernels<3, T>& kernels = simd::kernels_of<3, T>(Isa::best());
  return kernels;
}

}  // namespace

template <std::floating_point T>
void GridSearch<T>::near(const HeightGrid<T>& grid, const Aabb<3, T>& box,
                         const simd::Envelope<T>& envelope, Callback<bool, std::uint32_t> visit) {
  for_each_leaf(grid, box, Point<3>(0), 0, [&](const simd::TriangleLeaf<T>& leaf, unsigned lanes) {
    for (lanes &= best_kernels<T>().leaf_touched(leaf, envelope); lanes != 0; lanes &= lanes - 1) {
      if (!visit(leaf.index[std::countr_zero(lanes)])) return -1.0;
    }
    return 0.0;
  });
}

template <std::floating_point T>
void GridSearch<T>::along(const HeightGrid<T>& grid, const Aabb<3, T>& box,
                          const simd::Envelope<T>& envelope, T limit,
                          Callback<T, std::uint32_t> visit) {
  const Point<3> motion(envelope.direction[0], envelope.direction[1], envelope.direction[2]);
  // The direction was rounded, which tells more the farther it goes.
  const double travel = lesser(double{limit}, magnitude(box) + double{magnitude(grid.box)});
  const Aabb<3, T> padded = grown(box, static_cast<T>(4 * epsilon<T> * travel));
  for_each_leaf(grid, padded, motion, limit,
                [&](const simd::TriangleLeaf<T>& leaf, unsigned lanes) {
                  std::array<T, simd::node_width> times;
                  lanes &= best_kernels<T>().leaf_swept(leaf, envelope, limit, times.data());
                  nearest_first(lanes, times, limit,
                                [&](std::uint32_t lane) { limit = visit(leaf.index[lane]); });
                  return double{limit};
                });
}

template struct GridSearch<float>;
template struct GridSearch<double>;

}  // namespace choque::detail
