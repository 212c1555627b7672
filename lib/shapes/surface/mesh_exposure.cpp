#include "math/inlining.hpp"
#include "math/instantiate.hpp"
#include "shapes/composite_data.hpp"
#include "shapes/surface/support_plane.hpp"

namespace choque::detail {
namespace {

/// Whether the triangles that are linked to a corner or an edge rise above a plane.
template <std::floating_point T>
class Neighbours {
 public:
  Neighbours(const MeshData<T>& mesh, const SupportPlane<T>& plane)
      : mesh_(mesh), links_(mesh.links), plane_(plane) {}

  [[nodiscard]] Exposure at_vertex(std::uint32_t own) const {
    std::uint32_t corner = own;
    for (std::uint32_t step = 0; step < MeshLinks::max_ring; ++step) {
      const std::uint32_t incoming = MeshLinks::before(corner);
      if (rises(incoming) || rises(MeshLinks::after(corner)) || rises_at(corner, 0) ||
          rises_at(incoming, 1))
        return Exposure::Hidden;
      corner = links_.rings[corner].vertex;
      if (corner == own) break;
    }
    return Exposure::Open;
  }

  [[nodiscard]] Exposure along_edge(std::uint32_t edge, const Point<3>* point) const {
    std::uint32_t twin = links_.next_edge(edge);
    for (std::uint32_t step = 0; twin != edge && step < MeshLinks::max_ring; ++step) {
      if (rises(MeshLinks::before(twin))) return Exposure::Hidden;
      twin = links_.next_edge(twin);
    }
    if (links_.junctions_of(edge).empty()) return Exposure::Open;
    if (point == nullptr) return Exposure::Partly;
    const Point<3> span = mesh_.corner(MeshLinks::after(edge)) - mesh_.corner(edge);
    const double share = glm::dot(*point - mesh_.corner(edge), span) / length_squared(span);
    return rises_at(edge, static_cast<float>(clamped(share, 0, 1))) ? Exposure::Hidden
                                                                    : Exposure::Open;
  }

 private:
  [[nodiscard]] bool rises(std::uint32_t corner) const {
    return plane_.is_under(mesh_.corner(corner));
  }

  [[nodiscard]] bool rises_at(std::uint32_t edge, float share) const {
    return std::ranges::any_of(links_.junctions_of(edge), [&](const MeshLinks::Junction& junction) {
      const std::uint32_t first = 3 * junction.triangle;
      return junction.from <= share && share <= junction.to &&
             (rises(first) || rises(first + 1) || rises(first + 2));
    });
  }

  const MeshData<T>& mesh_;
  const MeshLinks& links_;
  const SupportPlane<T>& plane_;
};

}  // namespace

template <std::floating_point T>
CHOQUE_FLATTEN Exposure exposure_of(const MeshData<T>& mesh, std::uint32_t triangle,
                                    const Point<3>& normal, const Point<3>* point) {
  const SupportPlane<T> plane(mesh.triangle(triangle), normal);
  if (mesh.one_sided && plane.is_behind_triangle()) return Exposure::Hidden;
  const Neighbours<T> neighbours(mesh, plane);
  return plane.exposure(
      [&](std::uint32_t corner) { return neighbours.at_vertex(3 * triangle + corner); },
      [&](std::uint32_t edge) { return neighbours.along_edge(3 * triangle + edge, point); });
}

#define CHOQUE_MESH_EXPOSURE(T)                                                     \
  template Exposure exposure_of(const MeshData<T>&, std::uint32_t, const Point<3>&, \
                                const Point<3>*);
CHOQUE_FOR_EACH_3D_SCALAR(CHOQUE_MESH_EXPOSURE)

}  // namespace choque::detail
