#include "choque/shapes/convex.hpp"

#include "math/access.hpp"
#include "math/instantiate.hpp"
#include "shapes/core_of.hpp"
#include "shapes/hull/polygon.hpp"
#include "shapes/hull/polyhedron.hpp"
#include "shapes/point_cloud.hpp"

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

#define CHOQUE_POLYGONS(T) template struct detail::Polygons<T>;
CHOQUE_FOR_EACH_2D_SCALAR(CHOQUE_POLYGONS)
CHOQUE_INSTANTIATE(class Convex);

}  // namespace choque
