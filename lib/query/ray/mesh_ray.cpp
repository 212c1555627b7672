#include "query/ray/mesh_ray.hpp"

#include "math/instantiate.hpp"
#include "query/ray/triangle.hpp"
#include "shapes/field/grid_walk.hpp"
#include "shapes/visit.hpp"
#include "simd/batch_tables.hpp"

namespace choque::detail {
namespace {

/// The pose and the scale of a mesh or a height field.
template <std::floating_point T>
struct SurfaceFrame {
  template <AnyShape S>
  explicit SurfaceFrame(const S& surface)
      : pose(surface.pose()),
        scale(Access::data(surface).scale),
        scaled(Access::data(surface).scaled),
        mapped(scaled || pose.rotation.matrix() != Mat<3, T>(1)),
        size(magnitude(Access::data(surface).geometry->box)) {}

  const Pose<3, T>& pose;
  const Point<3>& scale;
  bool scaled;
  bool mapped;
  double size;  ///< The largest of its stored coordinates.
};

/// A ray in the coordinates that the triangles are stored in, where two that share an edge have the
/// very same corners.
template <std::floating_point T>
struct LocalRay {
  LocalRay() = default;
  LocalRay(const SurfaceFrame<T>& frame, const Ray<3, T>& ray)
      : origin(Point<3>(ray.origin) - Point<3>(frame.pose.position)), direction(ray.direction) {
    if (frame.mapped) {
      const Basis<3> axes(frame.pose.rotation.matrix());
      origin = origin * axes / frame.scale;
      direction = direction * axes / frame.scale;
    }
    // A direction about 1 long keeps the times within the range of T.
    const double speed = max_abs(direction) > 0 ? max_abs(direction) : 1;
    units = speed < 0.25 || speed > 4 ? speed : 1;
    if (units != 1) direction /= speed;
    pad = 2 * epsilon<T> * max_abs(origin) +
          clear_of(formula_error<double>) * (max_abs(origin) + frame.size);
    constexpr double most = std::numeric_limits<T>::max();
    const bool usable = pad + sum_abs(origin) + sum_abs(direction) < most;
    limit = usable ? static_cast<T>(lesser(ray.max_t * units, most / 2)) : -1;
  }

  [[nodiscard]] simd::PaddedRay<T> padded() const {
    const Vec<3, T> from(origin);
    const Vec<3, T> along(direction);
    return {{from.x, from.y, from.z}, {along.x, along.y, along.z}, static_cast<T>(pad)};
  }

  [[nodiscard]] bool comes_from_behind(const Triangle<3, T>& corners) const {
    const Point<3> first(corners.a);
    return glm::dot(glm::cross(Point<3>(corners.b) - first, Point<3>(corners.c) - first),
                    direction) >= 0;
  }

  /// Calls `visit(hit)` if it hits. That returns whether hits beyond this one still matter.
  void test(const SurfaceFrame<T>& frame, const Triangle<3, T>& corners, std::uint32_t index,
            const std::predicate<PieceHit<3>> auto& visit) {
    Point<3> first(corners.a);
    Point<3> u = Point<3>(corners.b) - first;
    Point<3> v = Point<3>(corners.c) - first;
    // This reach is a little long, but needs no root.
    TriangleCore<3> triangle{
        first - origin, 0, greater(sum_abs(u), sum_abs(v)), {{Point<3>(0), u, v}}};
    const MaybeEntering<3> found = cast_at(HalfLine<3>{-triangle.position, direction}, triangle,
                                           formula_error<double> * triangle.scale());
    if (!found) return;
    Entering<3> hit = *found;
    if (frame.scaled) hit.normal = unit_or(hit.normal / frame.scale);
    if (frame.mapped) hit.normal = Basis<3>(frame.pose.rotation.matrix()) * hit.normal;
    if (!visit(PieceHit<3>{{units == 1 ? hit.t : hit.t / units, hit.normal}, index}))
      limit = static_cast<T>(lesser(hit.t, double{limit}));
  }

  /// The same for a triangle in a leaf of a mesh. Returns the new limit.
  T test(const SurfaceFrame<T>& frame, const MeshData<T>& mesh, std::uint32_t leaf,
         std::uint32_t lane, const std::predicate<PieceHit<3>> auto& visit) {
    const Triangle<3, T> corners = mesh.triangle(leaf, lane);
    if (!mesh.one_sided || !comes_from_behind(corners))
      test(frame, corners, mesh.tree.leaves()[leaf].index[lane], visit);
    return limit;
  }

  Point<3> origin;
  Point<3> direction;
  double units;  ///< Its times are this many times the user's.
  double pad;    ///< How far rounding may have moved it.
  T limit;       ///< Negative for a ray that can hit nothing.
};

/// These two test each triangle that may be hit.
template <std::floating_point T>
void search(const MeshData<T>& mesh, const SurfaceFrame<T>& frame, LocalRay<T>& ray,
            const std::predicate<PieceHit<3>> auto& visit) {
  auto confirm = [&](std::uint32_t leaf, std::uint32_t lane) {
    return ray.test(frame, mesh, leaf, lane, visit);
  };
  mesh.tree.kernels().ray_triangles(mesh.tree.view(), ray.padded(), ray.limit,
                                    simd::hook<T, std::uint32_t, std::uint32_t>(confirm));
}

template <std::floating_point T>
void search(const HeightGrid<T>& grid, const SurfaceFrame<T>& frame, LocalRay<T>& ray,
            const std::predicate<PieceHit<3>> auto& visit) {
  // The samples' places are rounded, and so is the limit.
  const auto confirm = [&](const Triangle<3, T>& corners, std::uint32_t index) {
    ray.test(frame, corners, index, visit);
    return ray.limit * (1 + product_error<T>);
  };
  const double pad = ray.pad + 2 * epsilon<T> * frame.size;
  GridWalk<T, decltype(confirm)>(grid, {ray.origin - pad, ray.origin + pad}, ray.direction, confirm)
      .run(ray.limit * (1 + product_error<T>));
}

template <AnyShape S, std::floating_point T>
CHOQUE_FLATTEN void cast_at_triangles(const S& surface, const Ray<3, T>& ray,
                                      const std::predicate<PieceHit<3>> auto& visit) {
  const SurfaceFrame<T> frame(surface);
  LocalRay<T> local(frame, ray);
  if (local.limit >= 0) search(*Access::data(surface).geometry, frame, local, visit);
}

auto keeping_first(PieceHit<3>& first) {
  return [&first](const PieceHit<3>& hit) {
    if (std::pair(hit.entering.t, hit.part) < std::pair(first.entering.t, first.part)) first = hit;
    return false;
  };
}

}  // namespace

template <std::floating_point T>
void first_triangle(ShapeRef<3, T> surface, const Ray<3, T>& ray,
                    std::optional<RayHit<3, T>>& out) {
  PieceHit<3> first{{infinity, {}}, 0};
  visit_surface(surface, [&](const auto& concrete) {
    cast_at_triangles(concrete, ray, keeping_first(first));
  });
  report(ray, first.entering, first.part, out);
}

template <std::floating_point T>
CHOQUE_FLATTEN std::size_t first_triangles(const Mesh<T>& mesh, std::span<const Ray<3, T>> rays,
                                           std::span<std::optional<RayHit<3, T>>> out, Isa isa) {
  using simd::packet_size;
  const SurfaceFrame<T> frame(mesh);
  const MeshData<T>& data = *Access::data(mesh).geometry;
  const auto kernel = simd::kernels_of<simd::PacketKernels<T>>(isa).rays_triangles;
  std::array<LocalRay<T>, packet_size> locals;
  std::array<simd::PaddedRay<T>, packet_size> padded{};
  std::array<T, packet_size> limits;
  std::array<PieceHit<3>, packet_size> firsts;
  auto confirm = [&](std::uint32_t ray, std::uint32_t leaf, std::uint32_t lane) {
    return locals[ray].test(frame, data, leaf, lane, keeping_first(firsts[ray]));
  };
  std::size_t hits = 0;
  for (std::size_t start = 0; start < rays.size(); start += packet_size) {
    const std::size_t count = std::min(packet_size, rays.size() - start);
    limits.fill(-1);
    for (std::size_t i = 0; i < count; ++i) {
      locals[i] = LocalRay<T>(frame, rays[start + i]);
      padded[i] = locals[i].padded();
      limits[i] = locals[i].limit;
      firsts[i].entering.t = infinity;
      firsts[i].part = 0;
    }
    kernel(data.tree.view(), padded.data(), limits.data(),
           simd::hook<T, std::uint32_t, std::uint32_t, std::uint32_t>(confirm));
    for (std::size_t i = 0; i < count; ++i) {
      out[start + i].reset();
      report(rays[start + i], firsts[i].entering, firsts[i].part, out[start + i]);
      hits += out[start + i] ? 1 : 0;
    }
  }
  return hits;
}

template <std::floating_point T>
void all_triangles(ShapeRef<3, T> surface, const Ray<3, T>& ray,
                   Callback<bool, const PieceHit<3>&> visit) {
  visit_surface(surface, [&](const auto& concrete) { cast_at_triangles(concrete, ray, visit); });
}

#define CHOQUE_MESH_RAY(T)                                                           \
  template std::size_t first_triangles(const Mesh<T>&, std::span<const Ray<3, T>>,   \
                                       std::span<std::optional<RayHit<3, T>>>, Isa); \
  template void all_triangles(ShapeRef<3, T>, const Ray<3, T>&,                      \
                              Callback<bool, const PieceHit<3>&>);                   \
  template void first_triangle(ShapeRef<3, T>, const Ray<3, T>&, std::optional<RayHit<3, T>>&);
CHOQUE_FOR_EACH_3D_SCALAR(CHOQUE_MESH_RAY)

}  // namespace choque::detail
