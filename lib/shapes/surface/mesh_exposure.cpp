#include "math/inlining.hpp"
#include "math/instantiate.hpp"
#include "shapes/surface/mesh_data.hpp"
#include "shapes/surface/support_plane.hpp"

namespace choque::detail {

template <std::floating_point T>
CHOQUE_FLATTEN Exposure exposure_of(const MeshData<T>& mesh, std::uint32_t triangle,
                                    const Point<3>& scale, const Point<3>& normal) {
  const SupportPlane<T> plane(mesh.triangle(triangle), scale, normal);
  if (mesh.one_sided && plane.is_behind_triangle()) return Exposure::Hidden;
  const MeshLinks& links = mesh.links;
  const auto rises = [&](std::uint32_t corner) { return plane.is_under(mesh.corner(corner)); };

  const auto at_corner = [&](std::uint32_t index) {
    const std::uint32_t own = 3 * triangle + index;
    std::uint32_t corner = own;
    bool rough = false;
    for (std::uint32_t step = 0; step < MeshLinks::max_ring; ++step) {
      const std::uint32_t incoming = MeshLinks::before(corner);
      if (rises(incoming) || rises(MeshLinks::after(corner))) return Exposure::Hidden;
      rough = rough || links.is_rough(corner) || links.is_rough(incoming);
      corner = links.rings[corner].vertex;
      if (corner == own) break;
    }
    return rough ? Exposure::Unknown : Exposure::Open;
  };
  const auto along_edge = [&](std::uint32_t index) {
    const std::uint32_t edge = 3 * triangle + index;
    std::uint32_t twin = links.next_edge(edge);
    for (std::uint32_t step = 0; twin != edge && step < MeshLinks::max_ring; ++step) {
      if (rises(MeshLinks::before(twin))) return Exposure::Hidden;
      twin = links.next_edge(twin);
    }
    return links.is_rough(edge) ? Exposure::Unknown : Exposure::Open;
  };
  return plane.exposure(at_corner, along_edge);
}

#define CHOQUE_MESH_EXPOSURE(T)                                                     \
  template Exposure exposure_of(const MeshData<T>&, std::uint32_t, const Point<3>&, \
                                const Point<3>&);
CHOQUE_FOR_EACH_3D_SCALAR(CHOQUE_MESH_EXPOSURE)

}  // namespace choque::detail
