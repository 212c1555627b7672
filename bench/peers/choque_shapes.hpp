#pragma once

#include "peers/contest.hpp"

/// The neutral inputs as choque's own.
namespace choque::bench {

template <int D>
Pose<D> pose_of(const Body& body) {
  if constexpr (D == 2)
    return {Vec<2>(body.position), Rotation<2>::from_angle(body.angle())};
  else
    return {body.position, Rotation<3>::from_quat(body.rotation)};
}

template <int D>
Shape<D> local_shape(const Form& form) {
  using P = Vec<D>;
  const auto points = converted(form.points, [](Vec<3> v) { return P(v); });
  switch (form.kind) {
    case Kind::Sphere:
      return Sphere<D>{P(0), form.radius};
    case Kind::Capsule:
      return Capsule<D>{-P(form.half), P(form.half), form.radius};
    case Kind::Box:
      return Box<D>{P(0), P(form.half)};
    case Kind::Triangle:
      return Triangle<D>{points[0], points[1], points[2]};
    case Kind::Cylinder:
      if constexpr (D == 3) return Cylinder<>{-form.half, form.half, form.radius};
      [[fallthrough]];
    default:
      return *Convex<D>::hull(points);
  }
}

template <int D>
Shape<D> shape_of(const Body& body) {
  const auto make = [](const Form& form) { return local_shape<D>(form); };
  return transformed(cached(body.form, make), pose_of<D>(body));
}

inline const Mesh<>& mesh_of(const Model* model) {
  return cached(model, [](const Model& m) { return *Mesh<>::create(m.vertices, m.triangles); });
}

inline Shape<3> build(const Model& model, const std::vector<float>& heights) {
  if (model.grid_side == 0) return *Mesh<>::create(model.vertices, model.triangles);
  const Vec<3> corner(model.vertices[0].x, 0, model.vertices[0].z);
  return transformed(*HeightField<>::create(heights, model.grid_side, Vec<2>(spacing_of(model))),
                     {corner});
}

/// A mesh or a height field.
inline const Shape<3>& surface_of(const Model* model) {
  return cached(model, [](const Model& m) { return build(m, heights_of(m)); });
}

inline Ray<3> cast_of(const Segment& segment) {
  return {segment.origin, normalize(segment.motion), length(segment.motion)};
}

template <std::copyable Hit>
float time_of(const std::optional<Hit>& hit, float scale = 1) {
  return hit ? hit->t * scale : miss;
}

}  // namespace choque::bench
