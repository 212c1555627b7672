#pragma once

#include "simd/batch_kernels.hpp"

/// A ray through a batch. Its tests err towards a hit, and towards an early one, and the single
/// query then decides.
namespace choque::simd {

/// For each form, `may_hit` is the quick test, and `entry` a lower bound on the distance for the
/// lanes that pass it.
template <int D, Lanes V>
class RayLanes {
 public:
  using T = ScalarOf<V>;

  explicit RayLanes(const RaySearch<D, T>& ray) {
    for (int i = 0; i < D; ++i) {
      origin_[i] = V(ray.origin[i]);
      direction_[i] = V(ray.direction[i]);
      inverse_[i] = V(1 / (ray.direction[i] + 0));  // -0 becomes +0
    }
  }

  [[nodiscard]] MaskOf<V> may_hit(const SphereLanes<D, V>& sphere, V reach) const {
    V offset[D];
    const V along = smaller(larger(ahead(sphere.center, offset), zero<V>()), reach);
    return at_most(zero<V>(), room(sphere.radius, offset, along, along));
  }

  [[nodiscard]] V entry(const SphereLanes<D, V>& sphere) const {
    V offset[D];
    const V along = ahead(sphere.center, offset);
    return along -
           Lane<V>::sqrt(larger(room(sphere.radius, offset, along, magnitude(along)), zero<V>()));
  }

  /// Its `min` holds the sides that the ray meets first.
  [[nodiscard]] MaskOf<V> may_hit(const AabbLanes<D, V>& box, V reach) const {
    return interval(box, reach).exists();
  }

  [[nodiscard]] V entry(const AabbLanes<D, V>& box) const {
    return interval(box, zero<V>()).enter * V(1 - 8 * lane_epsilon<V>);
  }

  [[nodiscard]] MaskOf<V> may_hit(const BoxLanes<D, V>& box, V reach) const {
    const MaskOf<V> near = may_hit(ball_around(box), reach);
    return Lane<V>::bits(near) == 0 ? near : near & interval(box, reach).exists();
  }

  [[nodiscard]] V entry(const BoxLanes<D, V>& box) const { return interval(box, zero<V>()).enter; }

  [[nodiscard]] MaskOf<V> may_hit(const CapsuleLanes<D, V>& capsule, V reach) const {
    const SphereLanes<D, V> ball = ball_around(capsule);
    const MaskOf<V> near = may_hit(ball, reach);
    if (Lane<V>::bits(near) == 0) return near;
    // Seen along the ray, it is a point and the capsule is still a capsule.
    CapsuleLanes<D, V> seen = capsule;
    const V along = ahead(capsule.a, seen.a);
    const V along_b = ahead(capsule.b, seen.b);
    for (int i = 0; i < D; ++i) {
      seen.a[i] = subtract_product(seen.a[i], direction_[i], along);
      seen.b[i] = subtract_product(seen.b[i], direction_[i], along_b);
    }
    SphereLanes<D, V> point{{}, (magnitude(along) + ball.radius) * V(pad)};
    for (V& coordinate : point.center) coordinate = zero<V>();
    return near & verdict(point, seen).possible;
  }

  [[nodiscard]] V entry(const CapsuleLanes<D, V>& capsule) const {
    return entry(ball_around(capsule));
  }

 private:
  /// Shapes grow by this share of their distance and size, which covers the
  /// rounding of the direction.
  static constexpr T pad = 4 * estimate_error<V>;

  /// How far along the ray a point is. `offset` gets the way to it from the origin.
  V ahead(const V (&point)[D], V (&offset)[D]) const {
    for (int i = 0; i < D; ++i) offset[i] = point[i] - origin_[i];
    return fused_dot(offset, direction_);
  }

  /// The square of a padded radius, less that of the way to the centre from the
  /// point `along` the ray.
  [[nodiscard]] V room(V radius, const V (&offset)[D], V along, V distance) const {
    radius = multiply_add(distance + radius, V(pad), radius);
    V left = multiply_add(radius, radius, V(least_square<V>));
    for (int i = 0; i < D; ++i) {
      const V aside = subtract_product(offset[i], direction_[i], along);
      left = subtract_product(left, aside, aside);
    }
    return left;
  }

  [[nodiscard]] TimeInterval<V> interval(const AabbLanes<D, V>& box, V reach) const {
    TimeInterval<V> times{zero<V>(), reach};
    for (int i = 0; i < D; ++i)
      times.narrow(difference(box.min[i], origin_[i]) * inverse_[i],
                   (box.max[i] - origin_[i]) * inverse_[i]);
    return times;
  }

  [[nodiscard]] TimeInterval<V> interval(const BoxLanes<D, V>& box, V reach) const {
    V offset[D];
    for (int i = 0; i < D; ++i) offset[i] = box.center[i] - origin_[i];
    const V padding = (sum_abs(offset) + sum_abs(box.half)) * V(pad);
    TimeInterval<V> times{zero<V>(), reach};
    for (int i = 0; i < D; ++i) {
      const V pace = quotient(V(T(1)), fused_dot(box.axes[i], direction_));
      const V middle = fused_dot(box.axes[i], offset) * pace;
      const V half_time = (box.half[i] + padding) * magnitude(pace);
      times.narrow(middle - half_time, middle + half_time);
    }
    return times;
  }

  V origin_[D];
  V direction_[D];
  V inverse_[D];
};

/// Takes an element that may be hit from `distance` on.
template <int D, Lanes V, std::floating_point T = ScalarOf<V>>
inline void offer(RaySearch<D, T>& search, std::size_t index, T distance) {
  // A true hit is this near to its bound unless it grazes, and then the caller searches again.
  constexpr T allowance = 1 + T(1) / 64;
  // Bounds that are this close cannot tell which element is first, as at the seam of two tiles.
  constexpr T tie = 1 + T(1) / 4096;
  if (distance > search.reach) return;
  if (search.confirms_all ||
      (distance <= search.nearest * tie && search.nearest <= distance * tie)) {
    const T reach = search.confirm.call(search.confirm.context, index);
    if (reach < search.reach) search.reach = reach;
  } else if (distance < search.nearest) {
    search.runner_up = search.nearest;
    search.nearest = distance;
    search.index = index;
    if (distance * allowance < search.reach) search.reach = distance * allowance;
    if (distance == 0) search.reach = -1;  // No later element can come before it.
  } else if (distance < search.runner_up) {
    search.runner_up = distance;
  }
}

template <int D, Lanes V, class Shape, std::floating_point T = ScalarOf<V>>
CHOQUE_FLATTEN void search_ray(RaySearch<D, T>& search, const T* const* columns,
                               std::size_t first_index, std::size_t groups) {
  constexpr std::size_t width = Lane<V>::width;
  constexpr bool is_aabb = std::same_as<Shape, AabbLanes<D, V>>;
  const RayLanes<D, V> ray(search);
  const T* facing[Shape::columns];
  CHOQUE_UNROLL(15)
  for (int i = 0; i < Shape::columns; ++i)
    facing[i] = columns[is_aabb && search.direction[i % D] < 0 ? (i + D) % (2 * D) : i];
  const ColumnReader<V, Shape> shapes(facing);
  const std::size_t end = groups * group_size;
  for (std::size_t first = 0; search.reach >= 0; first += width) {
    // Kept free of calls, so that the ray stays in registers.
    const V reach(search.reach);
    unsigned bits = 0;
    while (first < end && (bits = Lane<V>::bits(ray.may_hit(shapes.at(first), reach))) == 0)
      first += width;
    if (bits == 0) return;
    T distances[width];
    Lane<V>::store(distances, larger(ray.entry(shapes.at(first)), zero<V>()));
    // The slabs of an `Aabb` let a NaN pass.
    if constexpr (is_aabb) bits &= Lane<V>::bits(shapes.has_numbers(first));
    for (; bits != 0; bits &= bits - 1) {
      const std::uint32_t lane = lowest_bit<V>(bits);
      offer<D, V>(search, first_index + first + lane, distances[lane]);
    }
  }
}

}  // namespace choque::simd
