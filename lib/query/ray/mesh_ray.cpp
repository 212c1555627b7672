#include "query/ray/mesh_ray.hpp"

#include "query/ray/fast_paths.hpp"
#include "shapes/core_of.hpp"

namespace choque::detail {
namespace {

template <std::floating_point T>
CHOQUE_NOINLINE bool cast_carefully(const Triangle<3, T>& corners, const Point<3>& origin,
                                    const Point<3>& direction, Entering<3>& out) {
  const Point<3> unit = unit_or(direction, Point<3>(0));
  const MaybeEntering<3> hit = cast_ray<3>({Point<3>(0), unit}, core_of(corners, origin).erased());
  if (hit) out = {hit->t > 0 ? hit->t / glm::dot(unit, direction) : 0, hit->normal};
  return hit.has_value();
}

/// Calls `visit(hit)`, which returns whether hits beyond that one still matter.
/// Works in the mesh's own frame, where triangles that share an edge have the very same corners.
template <std::floating_point T>
void cast_at_triangles(const Mesh<T>& mesh, const Ray<3, T>& ray,
                       const std::predicate<PieceHit<3>> auto& visit) {
  const MeshData<T>& data = Access::data(mesh);
  const Mat<3, T>& axes = mesh.pose().rotation.matrix();
  const bool turned = axes != Mat<3, T>(1);
  Point<3> origin = Point<3>(ray.origin) - Point<3>(mesh.pose().position);
  Point<3> direction(ray.direction);
  if (turned) {
    origin = origin * Basis<3>(axes);
    direction = direction * Basis<3>(axes);
  }
  // A direction about 1 long keeps the times within the range of T.
  const double speed = max_abs(direction) > 0 ? max_abs(direction) : 1;
  if (speed < 0.25 || speed > 4) direction /= speed;
  const double units = speed < 0.25 || speed > 4 ? speed : 1;
  const double pad = 2 * epsilon<T> * max_abs(origin) +
                     64 * epsilon<double> * (max_abs(origin) + magnitude(data.box));
  if (!(pad + sum_abs(origin) + sum_abs(direction) < std::numeric_limits<T>::max())) return;

  auto limit = static_cast<T>(lesser(ray.max_t * units, double{std::numeric_limits<T>::max()} / 2));
  auto confirm = [&](std::uint32_t leaf, std::uint32_t lane) {
    const std::uint32_t corner = 3 * (leaf * std::uint32_t{simd::node_width} + lane);
    Point<3> first = data.corner(corner);
    Point<3> u = data.corner(corner + 1) - first;
    Point<3> v = data.corner(corner + 2) - first;
    // This reach is a little long, but needs no root.
    TriangleCore<3> triangle{
        first - origin, 0, greater(sum_abs(u), sum_abs(v)), {{Point<3>(0), u, v}}};
    if (data.one_sided && glm::dot(glm::cross(u, v), direction) >= 0) return limit;
    Entering<3> hit;
    const Verdict verdict = try_ray(triangle, -triangle.position, direction,
                                    16 * epsilon<double> * triangle.scale(), hit);
    if (verdict == Verdict::Undecided
            ? cast_carefully(data.triangle(leaf, lane), origin, direction, hit)
            : verdict == Verdict::Hit) {
      if (!visit(PieceHit<3>{{units == 1 ? hit.t : hit.t / units,
                              turned ? Basis<3>(axes) * hit.normal : hit.normal},
                             data.tree.leaves()[leaf].index[lane]}))
        limit = static_cast<T>(lesser(hit.t, double{limit}));
    }
    return limit;
  };
  const Vec<3, T> from(origin);
  const Vec<3, T> along(direction);
  data.tree.kernels().ray_triangles(
      data.tree.view(),
      {{from.x, from.y, from.z}, {along.x, along.y, along.z}, static_cast<T>(pad)}, limit,
      simd::hook<T, std::uint32_t, std::uint32_t>(confirm));
}

}  // namespace

template <std::floating_point T>
CHOQUE_FLATTEN void first_triangle(const Mesh<T>& mesh, const Ray<3, T>& ray,
                                   std::optional<RayHit<3, T>>& out) {
  PieceHit<3> first{{infinity, {}}, 0};
  cast_at_triangles(mesh, ray, [&](const PieceHit<3>& hit) {
    if (std::pair(hit.entering.t, hit.part) < std::pair(first.entering.t, first.part)) first = hit;
    return false;
  });
  report(ray, first.entering, first.part, out);
}

template <std::floating_point T>
void all_triangles(const Mesh<T>& mesh, const Ray<3, T>& ray,
                   Callback<bool, const PieceHit<3>&> visit) {
  cast_at_triangles(mesh, ray, visit);
}

template void all_triangles(const Mesh<float>&, const Ray<3, float>&,
                            Callback<bool, const PieceHit<3>&>);
template void all_triangles(const Mesh<double>&, const Ray<3, double>&,
                            Callback<bool, const PieceHit<3>&>);
template void first_triangle(const Mesh<float>&, const Ray<3, float>&,
                             std::optional<RayHit<3, float>>&);
template void first_triangle(const Mesh<double>&, const Ray<3, double>&,
                             std::optional<RayHit<3, double>>&);

}  // namespace choque::detail
