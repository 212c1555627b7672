#include "choque/shapes/mesh.hpp"

#include <string>

#include "choque/shapes/properties.hpp"
#include "math/instantiate.hpp"
#include "shapes/point_cloud.hpp"
#include "shapes/shells/interior.hpp"
#include "shapes/visit.hpp"

namespace choque {
namespace {

Result<void> check_indices(const IndicesArg& given, std::size_t vertex_count) {
  if (const std::optional<detail::Misfit>& misfit = given.misfit()) {
    return detail::about("face", misfit->index,
                         {ErrorCode::SizeMismatch,
                          "has " + std::to_string(misfit->count) +
                              " corners, but a mesh takes only triangles: triangulate it first"});
  }
  const std::span<const std::uint32_t> indices = given.span();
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
Result<Mesh<T>> Mesh<T>::create(const PointsArg<3, T>& vertices, const IndicesArg& indices,
                                const MeshOptions& options) {
  const std::span<const Vec<3, T>> points = vertices.span();
  const std::span<const std::uint32_t> corners = indices.span();
  if (auto ok =
          detail::check_count("vertices", points.size(), limits::max_elements, "max_elements");
      !ok)
    return ok.error();
  if (auto ok = detail::check_points(vertices, "vertex"); !ok) return ok.error();
  if (auto ok = check_indices(indices, points.size()); !ok) return ok.error();

  auto data = std::make_shared<detail::MeshData<T>>();
  const auto corners_of = [&](std::size_t index, std::array<Vec<3, T>, 3>& out) {
    for (std::size_t i = 0; i < 3; ++i) out[i] = points[corners[3 * index + i]];
  };
  const auto box_of = [&](std::uint32_t index) {
    std::array<Vec<3, T>, 3> three;
    corners_of(index, three);
    const auto [a, b, c] = three;
    return Aabb<3, T>{detail::min_each(a, detail::min_each(b, c)),
                      detail::max_each(a, detail::max_each(b, c))};
  };
  data->index(corners.size() / 3, box_of, corners_of);

  data->slots.resize(corners.size() / 3);
  const std::span leaves = data->tree.leaves();
  for (auto slot = static_cast<std::uint32_t>(leaves.size() * simd::node_width); slot-- > 0;)
    data->slots[leaves[slot / simd::node_width].index[slot % simd::node_width]] = slot;
  data->one_sided = options.one_sided;
  const std::vector<std::uint32_t> places = detail::welded_corners(*data, points, corners);
  data->links = detail::link_triangles(points, places);
  data->interior = detail::find_interior<T>({points, places, *data});
  data->solid = options.solid;
  if (const auto open = data->interior.first_open; open && options.solid)
    return detail::about("a solid mesh must be closed, but triangle", *open,
                         {ErrorCode::NotClosed, "is in no closed shell"});
  if (options.solid && data->interior.facing.empty())
    return Error{ErrorCode::NotClosed,
                 "a solid mesh must be closed, but this one encloses nothing"};
  return Mesh(std::make_shared<const detail::Instance<detail::MeshData<T>>>(std::move(data)));
}

template <std::floating_point T>
MeshOptions Mesh<T>::options() const {
  const detail::MeshData<T>& data = *detail::Access::data(*this).geometry;
  return {data.one_sided, data.solid};
}

template <std::floating_point T>
std::size_t Mesh<T>::triangle_count() const {
  return detail::Access::data(*this).geometry->slots.size();
}

template <std::floating_point T>
void Mesh<T>::read(std::size_t index, Triangle<3, T>& out) const {
  detail::require_index("triangle", index, triangle_count());
  const auto& instance = detail::Access::data(*this);
  out = instance.placed_triangle(instance.geometry->triangle(instance.geometry->slots[index]),
                                 this->pose());
}

CHOQUE_INSTANTIATE_3D(class Mesh);

}  // namespace choque
