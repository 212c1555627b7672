#pragma once

#include "broad/indexed_pieces.hpp"
#include "choque/shapes/primitives.hpp"
#include "piece/core.hpp"

namespace choque::detail {

/// A limit in a tree's scalar that rounding has not made smaller.
template <std::floating_point T>
inline T at_least(double limit) {
  return static_cast<T>(limit * (1 + formula_error<T>));
}

/// The pose and the scale of stored pieces. They are taken relative to `center`, scaled, turned by
/// `axes`, and put at the enclosure's position.
template <int D, class T>
  requires Space<D, T>
struct Frame {
  Point<D> origin;    ///< Of the query, in the world.
  Core<D> enclosure;  ///< It holds every piece.
  Point<D> center{0};
  Basis<D> axes{1};
  Point<D> scale{1};
  bool turned = false;
  bool scaled = false;

  void place(const Extents<D, T>& stored, const Pose<D, T>& pose);

  /// Into the coordinates that the pieces are stored in.
  [[nodiscard]] Point<D> vector_to_local(const Point<D>& v) const {
    return scaled ? v * axes / scale : v * axes;
  }
  [[nodiscard]] Point<D> to_local(const Point<D>& point) const {
    return vector_to_local(point - enclosure.position) + center;
  }
  [[nodiscard]] Point<D> turned_back(const Point<D>& v) const { return turned ? v * axes : v; }
  /// The most that a length in the world grows by on its way there.
  [[nodiscard]] double stretch_to_local() const { return scaled ? max_abs(1.0 / scale) : 1; }

  /// A box around `core`, in the stored coordinates.
  [[nodiscard]] Aabb<D, T> local_box(const Core<D>& core, double margin) const;

  /// A tighter bound than that, for the kernels that cull triangles.
  [[nodiscard]] simd::BoundingVolume<T> local_volume(const Core<D>& core, double margin) const
    requires(D == 3);

  /// A stored box, still along the stored axes, at its size in the world.
  [[nodiscard]] Aabb<D, T> at_scale(const Aabb<D, T>& box) const {
    if (!scaled) return box;
    const Vec<D, T> from(Point<D>(box.min) * scale);
    const Vec<D, T> to(Point<D>(box.max) * scale);
    return {min_each(from, to), max_each(from, to)};
  }
  [[nodiscard]] Point<D> scaled_center() const { return center * scale; }

  /// A stored triangle, in the query's coordinates. Its front stays its front in a mirror.
  [[nodiscard]] TriangleCore<3> placed(Triangle<3, T> corners) const
    requires(D == 3)
  {
    Point<3> first(corners.a);
    Point<3> u = Point<3>(corners.b) - first;
    Point<3> v = Point<3>(corners.c) - first;
    first -= center;
    if (scaled) {
      first *= scale;
      u *= scale;
      v *= scale;
      if (scale.x * scale.y * scale.z < 0) std::swap(u, v);
    }
    const double reach = std::sqrt(greater(length_squared(u), length_squared(v)));
    if (turned) {
      first = axes * first;
      u = axes * u;
      v = axes * v;
    }
    return {first + enclosure.position, 0, reach, {{Point<3>(0), u, v}}};
  }

 private:
  [[nodiscard]] double rounding_near(const Core<D>& core, double local_magnitude) const;
};

/// A motion as a tree takes it. A unit direction keeps the times within the range of T.
template <int D, class T>
  requires Space<D, T>
struct LocalMotion {
  LocalMotion(const Frame<D, T>& frame, const Point<D>& motion) {
    const Point<D> path = frame.scaled ? frame.vector_to_local(motion) : motion;
    const Point<D> unit = unit_or(path, Point<D>(0));
    speed = unit == Point<D>(0) ? 1 : glm::dot(unit, path);
    direction = Vec<D, T>(frame.scaled ? unit : unit * frame.axes);
  }

  /// How far a share of the motion goes.
  [[nodiscard]] T length_of(double t) const { return at_least<T>(t * speed); }

  Vec<D, T> direction;
  double speed;
};

}  // namespace choque::detail
