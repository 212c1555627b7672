#include <utility>

#include "batch/elements.hpp"
#include "choque/batch/queries.hpp"
#include "math/instantiate.hpp"
#include "query/composite/fill.hpp"
#include "query/ray/mesh_ray.hpp"
#include "shapes/visit.hpp"
#include "simd/dispatch.hpp"

namespace choque::detail {

/// The kernel first names the element that seems nearest, and the single query checks it. If that
/// does not settle the matter, a second search asks the single query about every
/// element that could win.
template <int D, class T>
  requires Space<D, T>
CHOQUE_FLATTEN void BatchRays<D, T>::raycast(const BatchRef<D, T>& batch, const Ray<D, T>& ray,
                                             Isa isa, std::optional<BatchRayHit<D, T>>& first) {
  if (!is_finite(ray.origin) || !is_finite(ray.direction) || !(ray.max_t >= 0)) return;
  const Point<D> direction = unit_or(Point<D>(ray.direction));
  const double speed = glm::dot(direction, Point<D>(ray.direction)) * (1 + transform_error<T>);
  const auto reach = [&] {
    return speed > 0 ? static_cast<T>((first ? first->t : ray.max_t) * speed) : T(0);
  };
  auto confirm = [&](std::size_t index) {
    std::optional<RayHit<D, T>> hit;
    CastQueries<D, T>::raycast(Element<D, T>(batch, index).ref(), ray, hit);
    if (hit && (!first || std::pair(hit->t, index) < std::pair(first->t, first->index)))
      first = {*hit, index};
    return hit && hit->t == 0 ? T(-1) : reach();
  };

  constexpr T far = std::numeric_limits<T>::infinity();
  simd::RaySearch<D, T> search{{},    {},  reach(), simd::hook<T, std::size_t>(confirm),
                               false, far, far,     batch.size};
  for (int axis = 0; axis < D; ++axis) {
    search.origin[axis] = ray.origin[axis];
    search.direction[axis] = static_cast<T>(direction[axis]);
  }
  const auto kernel =
      simd::kernels_of<simd::RayKernels<D, T>>(isa).search[*element_kind(batch.kind)];
  const auto run = [&] {
    const std::size_t whole = batch.size / simd::group_size;
    kernel(search, batch.columns.data(), 0, whole);
    if (batch.size % simd::group_size != 0)
      kernel(search, Group<D, T>(batch).columns(), whole * simd::group_size, 1);
  };
  run();
  if (search.index == batch.size || confirm(search.index) < 0) return;
  if (reach() <= search.reach && reach() < search.runner_up) return;
  search.reach = reach();
  search.confirms_all = true;
  run();
}

template <int D, class T>
  requires Space<D, T>
std::size_t BatchRays<D, T>::raycast_each(ShapeRef<D, T> shape, std::span<const Ray<D, T>> rays,
                                          std::vector<std::optional<RayHit<D, T>>>& out, Isa isa) {
  out.resize(rays.size());
  if constexpr (D == 3) {
    if (shape.kind == ShapeKind::Mesh && !has_fill(shape))
      return first_triangles<T>(as_3d<Mesh>(shape), rays, out, isa);
  }
  std::size_t hits = 0;
  for (std::size_t i = 0; i < rays.size(); ++i) {
    out[i].reset();
    CastQueries<D, T>::raycast(shape, rays[i], out[i]);
    hits += out[i] ? 1 : 0;
  }
  return hits;
}

CHOQUE_INSTANTIATE(struct BatchRays);

}  // namespace choque::detail
