#include "query/ray/mesh_ray.hpp"

#include "math/instantiate.hpp"
#include "query/ray/fast_paths.hpp"
#include "shapes/core_of.hpp"
#include "shapes/field/grid_walk.hpp"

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

/// A ray in the coordinates that the triangles are stored in, where two that share an edge have the
/// very same corners.
struct LocalRay {
  Point<3> origin;
  Point<3> direction;
  double pad;  ///< How far rounding may have moved it.
};

/// These two call `test(corners, index)` for each triangle that may be hit. It returns the new
/// limit.
template <std::floating_point T>
void search(const MeshData<T>& mesh, const LocalRay& ray, T limit, const auto& test) {
  auto confirm = [&](std::uint32_t leaf, std::uint32_t lane) {
    const Triangle<3, T> corners = mesh.triangle(leaf, lane);
    const Point<3> first(corners.a);
    if (mesh.one_sided &&
        glm::dot(glm::cross(Point<3>(corners.b) - first, Point<3>(corners.c) - first),
                 ray.direction) >= 0)
      return limit;
    return limit = test(corners, mesh.tree.leaves()[leaf].index[lane]);
  };
  const Vec<3, T> from(ray.origin);
  const Vec<3, T> along(ray.direction);
  mesh.tree.kernels().ray_triangles(
      mesh.tree.view(),
      {{from.x, from.y, from.z}, {along.x, along.y, along.z}, static_cast<T>(ray.pad)}, limit,
      simd::hook<T, std::uint32_t, std::uint32_t>(confirm));
}

template <std::floating_point T>
void search(const HeightGrid<T>& grid, const LocalRay& ray, T limit, const auto& test) {
  // The samples' places are rounded, and so is the limit.
  const auto confirm = [&](const Triangle<3, T>& corners, std::uint32_t index) {
    return test(corners, index) * (1 + 4 * epsilon<T>);
  };
  const double pad = ray.pad + 2 * epsilon<T> * magnitude(grid.box);
  GridWalk<T, decltype(confirm)>(grid, {ray.origin - pad, ray.origin + pad}, ray.direction, confirm)
      .run(limit * (1 + 4 * epsilon<T>));
}

/// Calls `visit(hit)`, which returns whether hits beyond that one still matter.
template <AnyShape S, std::floating_point T>
CHOQUE_FLATTEN void cast_at_triangles(const S& surface, const Ray<3, T>& ray,
                                      const std::predicate<PieceHit<3>> auto& visit) {
  const auto& instance = Access::data(surface);
  const Mat<3, T>& axes = surface.pose().rotation.matrix();
  const bool mapped = instance.scaled || axes != Mat<3, T>(1);
  Point<3> origin = Point<3>(ray.origin) - Point<3>(surface.pose().position);
  Point<3> direction(ray.direction);
  if (mapped) {
    origin = origin * Basis<3>(axes) / instance.scale;
    direction = direction * Basis<3>(axes) / instance.scale;
  }
  // A direction about 1 long keeps the times within the range of T.
  const double speed = max_abs(direction) > 0 ? max_abs(direction) : 1;
  if (speed < 0.25 || speed > 4) direction /= speed;
  const double units = speed < 0.25 || speed > 4 ? speed : 1;
  const double pad = 2 * epsilon<T> * max_abs(origin) +
                     64 * epsilon<double> * (max_abs(origin) + magnitude(instance.geometry->box));
  if (!(pad + sum_abs(origin) + sum_abs(direction) < std::numeric_limits<T>::max())) return;

  auto limit = static_cast<T>(lesser(ray.max_t * units, double{std::numeric_limits<T>::max()} / 2));
  const auto test = [&](const Triangle<3, T>& corners, std::uint32_t index) {
    Point<3> first(corners.a);
    Point<3> u = Point<3>(corners.b) - first;
    Point<3> v = Point<3>(corners.c) - first;
    // This reach is a little long, but needs no root.
    TriangleCore<3> triangle{
        first - origin, 0, greater(sum_abs(u), sum_abs(v)), {{Point<3>(0), u, v}}};
    Entering<3> hit;
    const Verdict verdict = try_ray(triangle, -triangle.position, direction,
                                    16 * epsilon<double> * triangle.scale(), hit);
    if (verdict == Verdict::Undecided ? !cast_carefully(corners, origin, direction, hit)
                                      : verdict == Verdict::Miss)
      return limit;
    if (instance.scaled) hit.normal = unit_or(hit.normal / instance.scale);
    if (!visit(PieceHit<3>{
            {units == 1 ? hit.t : hit.t / units, mapped ? Basis<3>(axes) * hit.normal : hit.normal},
            index}))
      limit = static_cast<T>(lesser(hit.t, double{limit}));
    return limit;
  };
  search(*instance.geometry, {origin, direction, pad}, limit, test);
}

}  // namespace

template <std::floating_point T>
void first_triangle(ShapeRef<3, T> surface, const Ray<3, T>& ray,
                    std::optional<RayHit<3, T>>& out) {
  PieceHit<3> first{{infinity, {}}, 0};
  visit_surface(surface, [&](const auto& concrete) {
    cast_at_triangles(concrete, ray, [&](const PieceHit<3>& hit) {
      if (std::pair(hit.entering.t, hit.part) < std::pair(first.entering.t, first.part))
        first = hit;
      return false;
    });
  });
  report(ray, first.entering, first.part, out);
}

template <std::floating_point T>
void all_triangles(ShapeRef<3, T> surface, const Ray<3, T>& ray,
                   Callback<bool, const PieceHit<3>&> visit) {
  visit_surface(surface, [&](const auto& concrete) { cast_at_triangles(concrete, ray, visit); });
}

#define CHOQUE_MESH_RAY(T)                                         \
  template void all_triangles(ShapeRef<3, T>, const Ray<3, T>&,    \
                              Callback<bool, const PieceHit<3>&>); \
  template void first_triangle(ShapeRef<3, T>, const Ray<3, T>&, std::optional<RayHit<3, T>>&);
CHOQUE_FOR_EACH_3D_SCALAR(CHOQUE_MESH_RAY)

}  // namespace choque::detail
