#include "choque/shapes/convex.hpp"

#include "hull/polygon.hpp"
#include "hull/polyhedron.hpp"
#include "math/access.hpp"
#include "math/instantiate.hpp"
#include "shapes/convex.hpp"
#include "shapes/point_cloud.hpp"
#include "shapes/visit.hpp"

namespace choque {

using detail::Access;
using detail::Hull;

template <int D, class T>
  requires Space<D, T>
Result<Convex<D, T>> Convex<D, T>::hull(const PointsArg<D, T>& points) {
  const auto cloud = detail::read_points(points, "the hull");
  if (!cloud) return cloud.error();
  Result<Hull<D>> built = detail::build_hull(cloud->points, cloud->tolerance);
  if (!built) return built.error();
  return Convex(std::make_shared<const Hull<D>>(std::move(*built)));
}

template <std::floating_point T>
Result<Convex<2, T>> detail::Polygons<T>::from_outline(const PointsArg<2, T>& points) {
  const auto cloud = read_points(points, "the outline");
  if (!cloud) return cloud.error();
  Result<Hull<2>> built = build_hull(cloud->points, cloud->tolerance);
  if (!built) return built.error();
  if (auto ok = check_convex_outline(cloud->points, *built, cloud->tolerance); !ok)
    return ok.error();
  return Access::make<Convex<2, T>>(std::make_shared<const Hull<2>>(std::move(*built)));
}

template <int D, class T>
  requires Space<D, T>
std::vector<Vec<D, T>> Convex<D, T>::vertices() const {
  const Hull<D>& geometry = Access::data(*this);
  std::vector<Vec<D, T>> corners;
  corners.reserve(geometry.points.size());
  for (const detail::Point<D>& point : geometry.points)
    corners.push_back(detail::placed(point, this->pose()));
  return corners;
}

template <int D, class T>
  requires Space<D, T>
std::size_t Convex<D, T>::face_count() const {
  const Hull<D>& geometry = Access::data(*this);
  return D == 2 ? geometry.planes.size() : geometry.face_normals.size();
}

template <int D, class T>
  requires Space<D, T>
std::size_t Convex<D, T>::edge_count() const {
  return D == 2 ? face_count() : Access::data(*this).edges.size();
}

template <int D, class T>
  requires Space<D, T>
std::vector<std::vector<std::uint32_t>> Convex<D, T>::faces() const {
  const Hull<D>& geometry = Access::data(*this);
  std::vector<std::vector<std::uint32_t>> all(face_count());
  for (std::uint32_t face = 0; face < all.size(); ++face) {
    if constexpr (D == 2) {
      all[face] = {face, geometry.after(face)};
    } else {
      all[face].assign(geometry.face_vertices[face].begin(), geometry.face_vertices[face].end());
    }
  }
  return all;
}

template <int D, class T>
  requires Space<D, T>
std::vector<std::array<std::uint32_t, 2>> Convex<D, T>::edges() const {
  const Hull<D>& geometry = Access::data(*this);
  if constexpr (D == 3) return geometry.edges;
  std::vector<std::array<std::uint32_t, 2>> all(edge_count());
  for (std::uint32_t from = 0; from < all.size(); ++from) all[from] = {from, geometry.after(from)};
  return all;
}

template <int D, class T>
Result<Convex<D, T>> detail::stretched(const Convex<D, T>& convex, const Point<D>& factors) {
  std::vector<Point<D>> points = Access::data(convex).points;
  Aabb<D, double> box = empty_box<D, double>();
  for (Point<D>& point : points) {
    point *= factors;
    box = merged(box, {point, point});
  }
  if (auto ok = check_scaled_size<T>(box); !ok) return ok.error();
  const Point<D> extent = box.max - box.min;
  if (!(max_abs(1.0 / extent) <= 1 / limits::min_extent<T>))
    return Error{ErrorCode::LimitExceeded, "the scaled shape is smaller than the limit of " +
                                               to_text(limits::min_extent<T>) +
                                               " (limits::min_extent)"};
  // Faces were flat to the rounding of T. That tolerance is capped by the hull's thinnest side.
  const double rounding =
      lesser(epsilon<T> * (3 * max_abs(extent) + magnitude(box)), 1 / max_abs(1024.0 / extent));
  Result<Hull<D>> hull = build_hull(points, rounding);
  // A sliver cut from an outline may be thinner than that.
  if (!hull) hull = build_hull(points, 0);
  if (!hull) return about("once scaled,", hull.error());
  return with_geometry(convex, std::move(*hull));
}

#define CHOQUE_POLYGONS(T) template struct detail::Polygons<T>;
CHOQUE_FOR_EACH_2D_SCALAR(CHOQUE_POLYGONS)
#define CHOQUE_STRETCHED(D, T) \
  template Result<Convex<D, T>> detail::stretched(const Convex<D, T>&, const detail::Point<D>&);
CHOQUE_FOR_EACH_SPACE(CHOQUE_STRETCHED)
CHOQUE_INSTANTIATE(class Convex);

}  // namespace choque
