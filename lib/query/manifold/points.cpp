#include "query/manifold/points.hpp"

#include "math/inlining.hpp"
#include "query/cores.hpp"
#include "query/manifold/faces.hpp"
#include "query/manifold/segments.hpp"

namespace choque::detail {
namespace {

void clip(const Pressed<2>& pair, Touches<2>& touches) {
  clip_segments(pair, leading_edge(pair.a, pair.push.normal),
                leading_edge(pair.b, -pair.push.normal), perpendicular(pair.push.normal), touches);
}

void clip(const Pressed<3>& pair, Touches<3>& touches) {
  const Point<3>& normal = pair.push.normal;
  const Face face_a = leading_face(pair.a, normal, pair.slack);
  const Face face_b = leading_face(pair.b, -normal, pair.slack);
  if (face_a.facing > 0 || face_b.facing > 0) {
    clip_faces(pair, face_a, face_b, touches);
    return;
  }

  // Two edges share more than a point only if they lie side by side.
  const Segment<3> a = leading_edge(face_a, normal);
  const Segment<3> b = leading_edge(face_b, -normal);
  const Point<3> tangent =
      unit_or(rejection(a.ends[1] - a.ends[0], normal), unit_or(perpendicular(normal)));
  const Point<3> sideways = glm::cross(normal, tangent);
  const double width = pair.slack + (pair.a.radius + pair.b.radius) / 64;
  for (const Point<3>& end : b.ends) {
    if (std::abs(glm::dot(end - a.ends[0], sideways)) > width) return;
  }
  clip_segments(pair, a, b, tangent, touches);
}

/// Serves any two features, at the cost of a search.
template <int D>
Touch<D> deepest_touch(const Pressed<D>& pair) {
  const Proximity<D> last = last_to_touch(pair.a, pair.b, pair.push, pair.slack);
  Touch<D> touch = pair.touch(last.on_a, last.on_b, ~0U);
  touch.depth = clamped(touch.depth, 0, pair.push.depth);
  return touch;
}

}  // namespace

template <int D>
CHOQUE_FLATTEN Touches<D> contact_points(const Pressed<D>& pair) {
  const auto& [a, b, push, slack] = pair;
  Touches<D> touches;
  if (a.is_point() || b.is_point()) {
    const Point<D> inwards =
        push.normal * (a.is_point() ? a.radius - push.depth / 2 : push.depth / 2 - b.radius);
    touches.add(
        {(a.is_point() ? a : b).position + inwards, push.depth, vertex_id(!a.is_point(), 0)});
    return touches;
  }

  clip(pair, touches);
  double deepest = -infinity;
  for (Touch<D>& touch : std::span(touches.points.data(), touches.count)) {
    deepest = std::max(deepest, touch.depth);
    touch.depth = clamped(touch.depth, 0, push.depth);
  }
  if (!(deepest >= push.depth - 2 * slack)) {
    touches.count = std::min(touches.count, touches.points.size() - 1);
    touches.add(deepest_touch(pair));
  }
  return touches;
}

template Touches<2> contact_points(const Pressed<2>&);
template Touches<3> contact_points(const Pressed<3>&);

}  // namespace choque::detail
