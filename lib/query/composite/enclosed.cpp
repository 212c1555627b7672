#include "query/composite/enclosed.hpp"

#include "math/instantiate.hpp"
#include "shapes/shells/winding.hpp"

namespace choque::detail {

template <std::floating_point T>
bool encloses(const Mesh<T>& mesh, const Vec<3, T>& point) {
  const MeshData<T>& data = *Access::data(mesh).geometry;
  if (data.interior.facing.empty()) return false;
  const Point<3> local = (Point<3>(point) - Point<3>(mesh.pose().position)) *
                         Basis<3>(mesh.pose().rotation.matrix()) / Access::data(mesh).scale;
  return contains(data.box, Vec<3, T>(local)) &&
         winds_round(data, data.tree, local, data.interior.watertight,
                     [&](std::uint32_t slot) { return data.interior.facing[slot]; });
}

#define CHOQUE_ENCLOSED(T) template bool encloses(const Mesh<T>&, const Vec<3, T>&);
CHOQUE_FOR_EACH_3D_SCALAR(CHOQUE_ENCLOSED)

}  // namespace choque::detail
