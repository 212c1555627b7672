#include "loops.hpp"

#include "simd/batch_kernels.hpp"

namespace choque::bench {
namespace {

template <int D, std::floating_point T>
unsigned overlap(const simd::PointLanes<D, T>& point, const simd::SphereLanes<D, T>& sphere) {
  T offset[D];
  for (int axis = 0; axis < D; ++axis) offset[axis] = sphere.center[axis] - point.at[axis];
  return simd::at_most(simd::dot(offset, offset), sphere.radius * sphere.radius);
}

template <int D, std::floating_point T>
unsigned overlap(const simd::PointLanes<D, T>& point, const simd::AabbLanes<D, T>& box) {
  unsigned inside = 1;
  for (int axis = 0; axis < D; ++axis)
    inside &=
        simd::at_most(box.min[axis], point.at[axis]) & simd::at_most(point.at[axis], box.max[axis]);
  return inside;
}

template <std::floating_point T, class A, class B, bool Each = false>
  requires(A::columns > 0 && B::columns > 0)
CHOQUE_FLATTEN void loop(const T* const* a, const T* const* b, std::size_t count,
                         std::uint8_t* __restrict hits) {
  const simd::ColumnReader<T, A> first(a);
  const simd::ColumnReader<T, B> second(b);
  const A one = first.whole(0);
  for (std::size_t i = 0; i < count; ++i)
    hits[i] = static_cast<std::uint8_t>(overlap(Each ? first.whole(i) : one, second.whole(i)));
}

template <int D, std::floating_point T, class B>
  requires(B::columns > 0)
CHOQUE_FLATTEN void ray_loop(const T* const* a, const T* const* b, std::size_t count,
                             std::uint8_t* __restrict hits) {
  T values[2 * D];
  for (int i = 0; i < 2 * D; ++i) values[i] = a[i][0];
  const simd::RayLanes<D, T> ray(values);
  const T* swapped[2 * D];
  const auto shapes = ray.template facing_columns<B>(b, swapped);
  for (std::size_t i = 0; i < count; ++i)
    hits[i] = static_cast<std::uint8_t>(ray.may_hit(shapes.whole(i), simd::lane_infinity<T>));
}

template <int D, std::floating_point T>
consteval Loops<T> make_loops() {
  using Sphere = simd::SphereLanes<D, T>;
  using Aabb = simd::AabbLanes<D, T>;
  using Box = simd::BoxLanes<D, T>;
  using Path = simd::PathLanes<D, T>;
  using Point = simd::PointLanes<D, T>;
  return {.sphere_spheres = loop<T, Sphere, Sphere>,
          .sphere_aabbs = loop<T, Sphere, Aabb>,
          .aabb_spheres = loop<T, Aabb, Sphere>,
          .aabb_aabbs = loop<T, Aabb, Aabb>,
          .box_boxes = loop<T, Box, Box>,
          .point_boxes = loop<T, Point, Box>,
          .sphere_boxes = loop<T, Sphere, Box>,
          .point_spheres = loop<T, Point, Sphere>,
          .point_aabbs = loop<T, Point, Aabb>,
          .sphere_paths = loop<T, Sphere, Path>,
          .aabb_paths = loop<T, Aabb, Path>,
          .ray_spheres = ray_loop<D, T, Sphere>,
          .ray_aabbs = ray_loop<D, T, Aabb>,
          .ray_boxes = ray_loop<D, T, Box>,
          .spheres_spheres = loop<T, Sphere, Sphere, true>,
          .spheres_aabbs = loop<T, Sphere, Aabb, true>,
          .aabbs_aabbs = loop<T, Aabb, Aabb, true>,
          .boxes_boxes = loop<T, Box, Box, true>};
}

}  // namespace

constinit const LoopTable CHOQUE_LOOPS{{make_loops<2, float>(), make_loops<3, float>()},
                                       {make_loops<2, double>(), make_loops<3, double>()}};

}  // namespace choque::bench
