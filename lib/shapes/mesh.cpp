#include "choque/shapes/mesh.hpp"

#include <string>

#include "choque/shapes/properties.hpp"
#include "shapes/core_of.hpp"
#include "shapes/point_cloud.hpp"

namespace choque {
namespace {

Result<void> check_indices(std::span<const std::uint32_t> indices, std::size_t vertex_count) {
  if (indices.size() % 3 != 0) {
    return Error{ErrorCode::SizeMismatch, "a mesh needs three indices for each triangle, and " +
                                              std::to_string(indices.size()) +
                                              " is not a multiple of 3"};
  }
  if (indices.empty())
    return Error{ErrorCode::TooFew, "too few triangles: a mesh needs at least 1 and has 0"};
  for (std::size_t i = 0; i < indices.size(); ++i) {
    if (indices[i] < vertex_count) continue;
    const std::string value =
        indices[i] == ~0U ? "negative or too large" : std::to_string(indices[i]);
    return detail::about("index", i,
                         {ErrorCode::BadIndex, "(in triangle " + std::to_string(i / 3) + ") is " +
                                                   value + ", but the mesh has " +
                                                   std::to_string(vertex_count) + " vertices"});
  }
  return detail::check_count("triangles", indices.size() / 3, limits::max_elements, "max_elements");
}

}  // namespace

template <std::floating_point T>
Result<Mesh<T>> Mesh<T>::create(const ListArg<Vec<3, T>>& vertices, const IndicesArg& indices) {
  const std::span<const Vec<3, T>> points = vertices.span();
  const std::span<const std::uint32_t> corners = indices.span();
  if (auto ok =
          detail::check_count("vertices", points.size(), limits::max_elements, "max_elements");
      !ok)
    return ok.error();
  if (auto ok = detail::check_points(points, "vertex"); !ok) return ok.error();
  if (auto ok = check_indices(corners, points.size()); !ok) return ok.error();

  auto data = std::make_shared<detail::MeshData<T>>();
  data->vertices.assign(points.begin(), points.end());
  data->triangles.reserve(corners.size() / 3);
  for (std::size_t i = 0; i < corners.size(); i += 3)
    data->triangles.push_back({corners[i], corners[i + 1], corners[i + 2]});
  data->index(data->triangles.size(), [&](std::uint32_t index) {
    const auto [a, b, c] = data->triangle(index);
    return Aabb<3, T>{detail::min_each(a, detail::min_each(b, c)),
                      detail::max_each(a, detail::max_each(b, c))};
  });
  return Mesh(std::move(data));
}

template <std::floating_point T>
std::size_t Mesh<T>::triangle_count() const {
  return detail::Access::data(*this).triangles.size();
}

template <std::floating_point T>
void Mesh<T>::read(std::size_t index, Triangle<3, T>& out) const {
  detail::require_index("triangle", index, triangle_count());
  out = transformed(detail::Access::data(*this).triangle(index), this->pose());
}

template class Mesh<float>;
template class Mesh<double>;

}  // namespace choque
