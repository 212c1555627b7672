#pragma once

#include <cmath>
#include <concepts>
#include <utility>

#include "math/inlining.hpp"

/// The textbook test of each pair, without branches. Every inner loop is unrolled, or the compiler
/// would not vectorise the loop around it.
#define UNROLLED(i, count) CHOQUE_UNROLL(24) for (int i = 0; i < (count); ++i)

namespace choque::bench {

/// `Build` keeps the copies that are compiled with different flags apart.
template <int D, std::floating_point T, const auto* Build>
struct PlainTests {
  // clang-format off
  struct Point { T at[D]; };
  struct Sphere { T center[D]; T radius; };
  struct Capsule { T a[D]; T b[D]; T radius; };
  struct Bullet { T center[D]; T motion[D]; T radius; };
  struct Aabb { T min[D]; T max[D]; };
  struct Box { T center[D]; T half[D]; T axes[D][D]; };
  struct Plane { T normal[D]; T offset; };
  struct Frustum { Plane planes[6]; };
  struct Ray { T origin[D]; T direction[D]; };
  // clang-format on

  static constexpr T miss = T(1e30);

  static T larger(T a, T b) { return a > b ? a : b; }
  static T smaller(T a, T b) { return a < b ? a : b; }
  static T clamped(T value, T low, T high) { return smaller(larger(value, low), high); }
  static T square(T value) { return value * value; }

  static T dot(const T (&a)[D], const T (&b)[D]) {
    T sum = a[0] * b[0];
    UNROLLED(i, D - 1) sum += a[i + 1] * b[i + 1];
    return sum;
  }

  /// `a + b * times`.
  static Point along(const T (&a)[D], const T (&b)[D], T times) {
    Point sum;
    UNROLLED(i, D) sum.at[i] = a[i] + b[i] * times;
    return sum;
  }

  static Point minus(const T (&a)[D], const T (&b)[D]) { return along(a, b, -1); }
  static T squared(const Point& vector) { return dot(vector.at, vector.at); }

  static Point turned_into(const Box& box, const T (&vector)[D]) {
    Point local;
    UNROLLED(i, D) local.at[i] = dot(box.axes[i], vector);
    return local;
  }

  static Aabb in_own_frame(const Box& box) {
    Aabb local;
    UNROLLED(i, D) local.min[i] = -(local.max[i] = box.half[i]);
    return local;
  }

  static Point outside(const T (&point)[D], const Aabb& box) {
    Point offset;
    UNROLLED(i, D) offset.at[i] = point[i] - clamped(point[i], box.min[i], box.max[i]);
    return offset;
  }

  static T squared_distance(const T (&point)[D], const Capsule& capsule) {
    const Point axis = minus(capsule.b, capsule.a);
    const Point offset = minus(point, capsule.a);
    return squared(
        along(offset.at, axis.at, -clamped(dot(offset.at, axis.at) / squared(axis), 0, 1)));
  }

  /// The slope of the squared distance is linear between the crossings of the box's sides.
  static T squared_distance(const T (&start)[D], const T (&axis)[D], const Aabb& box) {
    const auto slope = [&](T t) { return dot(outside(along(start, axis, t).at, box).at, axis); };
    T before = 0;
    T after = 1;
    T falling = slope(0);
    T rising = slope(1);
    UNROLLED(side, 2 * D) {
      const int i = side / 2;
      const T t = clamped(((side % 2 == 0 ? box.min[i] : box.max[i]) - start[i]) / axis[i], 0, 1);
      const T here = slope(t);
      before = larger(before, here <= 0 ? t : 0);
      falling = larger(falling, here <= 0 ? here : falling);
      after = smaller(after, here > 0 ? t : 1);
      rising = smaller(rising, here > 0 ? here : rising);
    }
    const T t = before + (after - before) * clamped(falling / (falling - rising), 0, 1);
    return squared(outside(along(start, axis, falling > 0 ? 0 : t).at, box));
  }

  static bool meet(const Point& a, const Sphere& b) {
    return squared(minus(a.at, b.center)) <= square(b.radius);
  }
  static bool meet(const Point& a, const Capsule& b) {
    return squared_distance(a.at, b) <= square(b.radius);
  }
  static bool meet(const Point& a, const Box& b) {
    return meet(turned_into(b, minus(a.at, b.center).at), in_own_frame(b));
  }

  static bool meet(const Point& a, const Aabb& b) {
    int inside = 1;
    UNROLLED(i, D) inside &= int{b.min[i] <= a.at[i]} & int{a.at[i] <= b.max[i]};
    return inside != 0;
  }

  static bool meet(const Sphere& a, const Sphere& b) {
    return squared(minus(a.center, b.center)) <= square(a.radius + b.radius);
  }
  static bool meet(const Sphere& a, const Capsule& b) {
    return squared_distance(a.center, b) <= square(a.radius + b.radius);
  }
  static bool meet(const Sphere& a, const Aabb& b) {
    return squared(outside(a.center, b)) <= square(a.radius);
  }

  static bool meet(const Sphere& a, const Box& b) {
    Point local = turned_into(b, minus(a.center, b.center).at);
    UNROLLED(i, D) local.at[i] = larger(std::abs(local.at[i]) - b.half[i], 0);
    return squared(local) <= square(a.radius);
  }

  static bool meet(const Sphere& a, const Bullet& b) {
    const Point offset = minus(a.center, b.center);
    const T t = clamped(dot(offset.at, b.motion) / dot(b.motion, b.motion), 0, 1);
    return squared(along(offset.at, b.motion, -t)) <= square(a.radius + b.radius);
  }

  /// The segment `v` from `start`, against the segment or ray `u` from the origin up to `end`.
  static T squared_distance(const T (&u)[D], T end, const T (&start)[D], const T (&v)[D]) {
    const T uu = dot(u, u);
    const T vv = dot(v, v);
    const T uv = dot(u, v);
    const T guess =
        clamped((dot(start, u) * vv - dot(start, v) * uv) / (uu * vv - uv * uv), 0, end);
    const T t = clamped((guess * uv - dot(start, v)) / vv, 0, 1);
    return squared(
        along(along(start, v, t).at, u, -clamped((t * uv + dot(start, u)) / uu, 0, end)));
  }

  static bool meet(const Capsule& a, const Capsule& b) {
    return squared_distance(minus(a.b, a.a).at, 1, minus(b.a, a.a).at, minus(b.b, b.a).at) <=
           square(a.radius + b.radius);
  }

  static bool meet(const Capsule& a, const Aabb& b) {
    return squared_distance(a.a, minus(a.b, a.a).at, b) <= square(a.radius);
  }
  static bool meet(const Aabb& a, const Bullet& b) {
    return squared_distance(b.center, b.motion, a) <= square(b.radius);
  }

  static bool meet(const Capsule& a, const Box& b) {
    return squared_distance(turned_into(b, minus(a.a, b.center).at).at,
                            turned_into(b, minus(a.b, a.a).at).at,
                            in_own_frame(b)) <= square(a.radius);
  }

  static bool meet(const Aabb& a, const Aabb& b) {
    int all = 1;
    UNROLLED(i, D) all &= int{a.min[i] <= b.max[i]} & int{b.min[i] <= a.max[i]};
    return all != 0;
  }

  /// A box about the origin, and `b` in that box's frame.
  static bool no_axis_separates(const T (&half)[D], const Box& b) {
    T lean[D][D];
    UNROLLED(k, D * D) lean[k / D][k % D] = std::abs(b.axes[k / D][k % D]) + T(1e-6);
    int all = 1;
    UNROLLED(i, D) {
      T reach = half[i];
      UNROLLED(j, D) reach += b.half[j] * lean[j][i];
      all &= int{std::abs(b.center[i]) <= reach} &
             int{std::abs(dot(b.center, b.axes[i])) <= b.half[i] + dot(half, lean[i])};
    }
    if constexpr (D == 3) {
      UNROLLED(k, 9) {
        const int i = k / 3, i1 = (i + 1) % 3, i2 = (i + 2) % 3;
        const int j = k % 3, j1 = (j + 1) % 3, j2 = (j + 2) % 3;
        all &= int{std::abs(b.center[i2] * b.axes[j][i1] - b.center[i1] * b.axes[j][i2]) <=
                   half[i1] * lean[j][i2] + half[i2] * lean[j][i1] + b.half[j1] * lean[j2][i] +
                       b.half[j2] * lean[j1][i]};
      }
    }
    return all != 0;
  }

  static bool meet(const Aabb& a, Box b) {
    T half[D];
    UNROLLED(i, D) {
      half[i] = (a.max[i] - a.min[i]) / 2;
      b.center[i] -= a.min[i] + half[i];
    }
    return no_axis_separates(half, b);
  }

  static bool meet(const Box& a, const Box& b) {
    Box seen;
    UNROLLED(i, D) {
      seen.center[i] = dot(a.axes[i], minus(b.center, a.center).at);
      seen.half[i] = b.half[i];
      UNROLLED(j, D) seen.axes[j][i] = dot(a.axes[i], b.axes[j]);
    }
    return no_axis_separates(a.half, seen);
  }

  static bool meet(const Plane& a, const Sphere& b) {
    return dot(a.normal, b.center) - b.radius <= a.offset;
  }
  static bool meet(const Plane& a, const Capsule& b) {
    return smaller(dot(a.normal, b.a), dot(a.normal, b.b)) - b.radius <= a.offset;
  }

  /// Here `at` is the corner that lies deepest behind the plane.
  static bool meet(const Plane& a, const Point& b) { return dot(a.normal, b.at) <= a.offset; }

  static bool meet(const Plane& a, const Box& b) {
    T height = dot(a.normal, b.center);
    UNROLLED(i, D) height -= b.half[i] * std::abs(dot(a.normal, b.axes[i]));
    return height <= a.offset;
  }

  template <class Shape>
  static bool meet(const Frustum& a, const Shape& b) {
    int all = 1;
    UNROLLED(i, 6) all &= int{meet(a.planes[i], b)};
    return all != 0;
  }

  static bool meet(const Ray& a, const Sphere& b) {
    const Point offset = minus(b.center, a.origin);
    return squared(along(offset.at, a.direction, -larger(dot(offset.at, a.direction), 0))) <=
           square(b.radius);
  }

  static bool meet(const Ray& a, const Capsule& b) {
    return squared_distance(a.direction, miss, minus(b.a, a.origin).at, minus(b.b, b.a).at) <=
           square(b.radius);
  }

  static bool passes_slabs(const T (&origin)[D], const T (&direction)[D], const Aabb& box) {
    T enter = 0;
    T leave = miss;
    UNROLLED(i, D) {
      const T inverse = 1 / direction[i];
      const T to_min = (box.min[i] - origin[i]) * inverse;
      const T to_max = (box.max[i] - origin[i]) * inverse;
      enter = larger(enter, smaller(to_min, to_max));
      leave = smaller(leave, larger(to_min, to_max));
    }
    return enter <= leave;
  }

  static bool meet(const Ray& a, const Box& b) {
    return passes_slabs(turned_into(b, minus(a.origin, b.center).at).at,
                        turned_into(b, a.direction).at, in_own_frame(b));
  }

  /// How far along a ray it enters, or `miss`. Here `min` holds the sides that the ray meets first.
  static T distance(const Ray& a, const Aabb& b) {
    const auto [enter, leave] = span_in(a, b);
    return enter <= leave ? enter : miss;
  }

  static T distance(const Ray& a, const Sphere& b) {
    const Point offset = minus(b.center, a.origin);
    const T ahead = dot(offset.at, a.direction);
    const T room = square(b.radius) - squared(along(offset.at, a.direction, -ahead));
    const T half_chord = std::sqrt(larger(room, 0));
    return smaller(room, ahead + half_chord) >= 0 ? larger(ahead - half_chord, 0) : miss;
  }

  static std::pair<T, T> span_in(const Ray& a, const Aabb& b) {
    T enter = 0;
    T leave = miss;
    UNROLLED(i, D) {
      const T inverse = 1 / a.direction[i];
      enter = larger(enter, (b.min[i] - a.origin[i]) * inverse);
      leave = smaller(leave, (b.max[i] - a.origin[i]) * inverse);
    }
    return {enter, leave};
  }

  static bool meet(const Ray& a, const Aabb& b) {
    const auto [enter, leave] = span_in(a, b);
    return enter <= leave;
  }
};

}  // namespace choque::bench
