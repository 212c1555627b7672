#include <algorithm>

#include "answers.hpp"
#include "shapes.hpp"

/// The steps of lesson 14, for drawing. The contact points on the page are the library's own.
namespace playground {
namespace {

using namespace choque;

/// Corners in order round it; in 2D, the two ends of an edge.
template <int D>
using Face = std::vector<Vec<D>>;

template <int D>
std::optional<Convex<D>> polytope_of(const Shape<D>& shape) {
  if (const auto* hull = shape.template get_if<Convex<D>>()) return *hull;
  Face<D> corners;
  const auto add = [&](const auto* box) {
    if (box != nullptr) std::ranges::copy(box->vertices(), std::back_inserter(corners));
  };
  add(shape.template get_if<Aabb<D>>());
  add(shape.template get_if<Box<D>>());
  const Result<Convex<D>> hull = Convex<D>::hull(corners);
  return hull ? std::optional(*hull) : std::nullopt;
}

template <int D>
Face<D> facing(const Convex<D>& hull, const Vec<D>& direction) {
  const std::vector<Vec<D>> normals = face_normals(hull);
  const auto best = std::ranges::max_element(
      normals, {}, [&](const Vec<D>& normal) { return glm::dot(normal, direction); });
  const std::vector<Vec<D>> vertices = hull.vertices();
  const std::vector<std::vector<std::uint32_t>> faces = hull.faces();
  Face<D> face;
  for (const std::uint32_t i : faces[static_cast<std::size_t>(best - normals.begin())])
    face.push_back(vertices[i]);
  return face;
}

/// Sutherland and Hodgman's step: the part of a face that is not beyond one side plane.
template <int D>
Face<D> clipped(const Face<D>& face, const Vec<D>& point, const Vec<D>& outwards) {
  Face<D> kept;
  for (std::size_t i = 0; i < face.size(); ++i) {
    const Vec<D>& next = face[(i + 1) % face.size()];
    const float start = glm::dot(face[i] - point, outwards);
    const float end = glm::dot(next - point, outwards);
    if (start <= 0) kept.push_back(face[i]);
    if ((start <= 0) != (end <= 0)) kept.push_back(glm::mix(face[i], next, start / (start - end)));
  }
  return kept;
}

}  // namespace

template <int D>
val clipping_answer(const val& first, const val& second) {
  const Shape<D> a = shape_of<D>(first, "a");
  const Shape<D> b = shape_of<D>(second, "b");
  const Explanation<D> why = explain(a, b);
  const AxisTrial<D>& deciding = why.axes.at(why.deciding);
  const std::optional<Convex<D>> hull_a = polytope_of(a);
  const std::optional<Convex<D>> hull_b = polytope_of(b);
  const bool of_a = deciding.source == AxisSource::FaceOfA;
  if (!why.contact || !hull_a || !hull_b || (!of_a && deciding.source != AxisSource::FaceOfB))
    return val::null();

  const Vec<D> normal = of_a ? deciding.axis : -deciding.axis;
  const Face<D> reference = facing(of_a ? *hull_a : *hull_b, normal);
  const Face<D> incident = facing(of_a ? *hull_b : *hull_a, -normal);
  Face<D> kept = incident;
  for (std::size_t i = 0; i < reference.size(); ++i) {
    Vec<D> outwards = reference[i] - reference[(i + 1) % reference.size()];
    if constexpr (D == 3) outwards = glm::cross(normal, outwards);
    kept = clipped(kept, reference[i], outwards);
  }
  return object({{"normal", normal},
                 {"reference", list(reference)},
                 {"incident", list(incident)},
                 {"kept", list(kept)}});
}

template val clipping_answer<2>(const val&, const val&);
template val clipping_answer<3>(const val&, const val&);

}  // namespace playground
