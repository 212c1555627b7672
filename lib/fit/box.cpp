#include <tuple>

#include "fit/fits.hpp"
#include "hull/polygon.hpp"
#include "math/instantiate.hpp"

// A polygon's smallest rectangle has a side along one of its edges, and Toussaint's rotating
// calipers try them all. In 3D that completes a box from one axis. The axes to try come from the
// hull's faces and edges, and the best box is then turned about its own, as Barequet and Har-Peled
// do.
namespace choque::detail {
namespace {

constexpr std::size_t faces_to_try = 128;
constexpr std::size_t edges_to_pair = 12;

/// Each side counts as this much longer, so that flat boxes are told apart by their other sides.
constexpr double least_side = 1e-9;

/// The direction of one side of the smallest rectangle.
Point<2> calipers(Cloud<2> points) {
  const Indices ring = convex_corners(points, 0);
  const auto at = [&](std::size_t i) { return points[ring[i % ring.size()]]; };
  const auto advance = [&](std::size_t i, const Point<2>& direction) {
    while (i < 3 * ring.size() && glm::dot(at(i + 1) - at(i), direction) > 0) ++i;
    return i;
  };
  Point<2> best(1, 0);
  double least = infinity;
  for (std::size_t edge = 0, right = 0, top = 0, left = 0; edge < ring.size(); ++edge) {
    const Point<2> along = unit_or(at(edge + 1) - at(edge));
    const Point<2> inwards = -perpendicular(along);
    right = advance(std::max(right, edge), along);
    top = advance(std::max(top, right), inwards);
    left = advance(std::max(left, top), -along);
    const double area = (glm::dot(at(right) - at(left), along) + least_side) *
                        (glm::dot(at(top) - at(edge), inwards) + least_side);
    if (area >= least) continue;
    least = area;
    best = along;
  }
  return best;
}

template <int D>
double measure_along(const Basis<D>& axes, Cloud<D> points) {
  const Aabb<D, double> box = bounds_along(axes, points);
  double measure = 1;
  for (int axis = 0; axis < D; ++axis) measure *= box.size()[axis] + least_side;
  return measure;
}

/// The best of the axes that it is offered. A tie keeps the earlier, and the world's come first.
template <int D>
struct BestAxes {
  Cloud<D> points;
  Basis<D> axes{1};
  double measure = measure_along(axes, points);

  void offer(const Basis<D>& other) {
    const double smaller = measure_along(other, points);
    if (!(smaller < measure * (1 - least_side))) return;
    measure = smaller;
    axes = other;
  }
};

Basis<3> completed(const Point<3>& axis, Cloud<3> points) {
  const Point<3> u = unit_or(perpendicular(axis));
  const Point<3> v = glm::cross(axis, u);
  std::vector<Point<2>> flat;
  flat.reserve(points.size());
  for (const Point<3>& point : points) flat.emplace_back(glm::dot(point, u), glm::dot(point, v));
  const Point<2> side = calipers(flat);
  const Point<3> first = u * side.x + v * side.y;
  return {first, glm::cross(axis, first), axis};
}

void keep_longest(std::vector<Point<3>>& vectors, std::size_t count) {
  std::ranges::sort(
      vectors, {}, [](const Point<3>& v) { return std::tuple(-length_squared(v), v.x, v.y, v.z); });
  vectors.resize(std::min(vectors.size(), count));
}

/// A side of the best box lies on a face, or on two edges, as it does around a tetrahedron.
std::vector<Point<3>> axes_to_try(const Wrap<3>& hull) {
  std::vector<Point<3>> normals;
  std::vector<Point<3>> edges;
  for (const auto& [a, b, c] : hull.triangles) {
    const std::vector<Point<3>>& at = hull.corners;
    normals.push_back(glm::cross(at[b] - at[a], at[c] - at[a]));
    for (const auto& [from, to] : {std::pair(a, b), std::pair(b, c), std::pair(c, a)}) {
      if (from < to) edges.push_back(at[to] - at[from]);
    }
  }
  keep_longest(normals, faces_to_try);
  keep_longest(edges, edges_to_pair);
  for (std::size_t i = 0; i < edges.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) normals.push_back(common_normal(edges[i], edges[j]));
  }
  // Points in a line have no triangle, and their two ends are all the corners.
  normals.push_back(hull.corners.back() - hull.corners.front());
  return normals;
}

}  // namespace

template <int D>
Basis<D> box_axes_of(const Wrap<D>& hull) {
  BestAxes<D> best{hull.corners};
  if constexpr (D == 2) {
    const Point<2> side = calipers(hull.corners);
    best.offer({side, -perpendicular(side)});
  } else {
    const std::vector<Point<3>> sample = sample_of(hull);
    BestAxes<3> rough{sample};
    for (const Point<3>& axis : axes_to_try(hull)) rough.offer(completed(unit_or(axis), sample));
    best.offer(rough.axes);
    for (int turn = 0; turn < 2; ++turn) {
      const Basis<3> axes = best.axes;
      for (int axis = 0; axis < 3; ++axis) best.offer(completed(unit_or(axes[axis]), hull.corners));
    }
  }
  return best.axes;
}

#define CHOQUE_BOX_AXES(D) template Basis<D> box_axes_of(const Wrap<D>&);
CHOQUE_FOR_EACH_DIMENSION(CHOQUE_BOX_AXES)

}  // namespace choque::detail
