#include "query/manifold/faces.hpp"

#include "shapes/features.hpp"

namespace choque::detail {
namespace {

/// Heights over a face that is turned further away than this are too sensitive to rounding.
constexpr double least_facing = 0.25;

void add_corner(Face& face, const Core<3>& core, std::uint32_t vertex) {
  face.corners[face.count] = core.vertex(vertex);
  face.vertices[face.count++] = vertex;
}

void measure_bluntness(Face& face) {
  double area = 0;
  double span = 0;
  for (std::size_t i = 1; i < face.count; ++i) {
    const Point<3> spoke = face.corners[i] - face.corners[0];
    area += glm::dot(glm::cross(face.corners[i - 1] - face.corners[0], spoke), face.normal);
    span = std::max(span, length_squared(spoke));
  }
  face.bluntness = std::min(area / span, 1.0);
}

void box_face(const Core<3>& box, const Point<3>& direction, double slack, Face& face) {
  const std::array along{glm::dot(direction, box.axes[0]), glm::dot(direction, box.axes[1]),
                         glm::dot(direction, box.axes[2])};
  const std::array<Point<3>, 3> reach{box.axes[0] * box.half.x, box.axes[1] * box.half.y,
                                      box.axes[2] * box.half.z};
  const std::array half{box.half.x, box.half.y, box.half.z};
  std::size_t axis = std::abs(along[1]) > std::abs(along[0]) ? 1 : 0;
  axis = std::abs(along[2]) > std::abs(along[axis]) ? 2 : axis;
  const std::size_t high = along[axis] > 0 ? 1 : 0;
  const std::size_t u = (axis + 2 - high) % 3;
  const std::size_t v = (axis + 1 + high) % 3;

  const double sign = std::copysign(1.0, along[axis]);
  const Point<3> centre = box.position + reach[axis] * sign;
  const auto base = static_cast<std::uint32_t>(high << axis);
  face.corners[0] = centre - reach[u] - reach[v];
  face.corners[1] = centre + reach[u] - reach[v];
  face.corners[2] = centre + reach[u] + reach[v];
  face.corners[3] = centre - reach[u] + reach[v];
  face.vertices[0] = base;
  face.vertices[1] = base | 1U << u;
  face.vertices[2] = base | 1U << u | 1U << v;
  face.vertices[3] = base | 1U << v;
  face.count = 4;
  face.normal = box.axes[static_cast<int>(axis)] * sign;
  if (std::min(half[u], half[v]) <= slack) {
    face.corners[1] = face.corners[2];
    face.vertices[1] = face.vertices[2];
    face.count = 2;
  }
}

void hull_face(const Core<3>& core, const Point<3>& direction, Face& face) {
  const Hull<3>& hull = *core.hull;
  const Point<3> local = core.to_local(direction);
  const std::uint32_t best = std::ranges::max(
      hull.vertex_faces[hull.farthest(local)], {},
      [&](std::uint32_t index) { return glm::dot(hull.face_normals[index], local); });
  const std::span<const std::uint32_t> loop = hull.face_vertices[best];
  const std::size_t count = std::min(loop.size(), Face::max_corners);
  for (std::size_t i = 0; i < count; ++i) add_corner(face, core, loop[i * loop.size() / count]);
  face.normal = core.axes * hull.face_normals[best];
  if (face.count >= 3) measure_bluntness(face);
}

void simplex_face(const Core<3>& core, const Point<3>& direction, Face& face) {
  const Point<3> normal = core.corner_count == 3 ? triangle_normal(core) : Point<3>(0);
  const bool flipped = glm::dot(normal, direction) < 0;
  for (std::uint32_t i = 0; i < core.corner_count; ++i) add_corner(face, core, flipped ? 2 - i : i);
  face.normal = unit_or(flipped ? -normal : normal, Point<3>(0));
  if (face.count == 3) measure_bluntness(face);
}

}  // namespace

Face leading_face(const Core<3>& core, const Point<3>& direction, double slack) {
  Face face;
  if (core.form == Core<3>::Form::Box) {
    box_face(core, direction, slack, face);
  } else if (core.form == Core<3>::Form::Hull) {
    hull_face(core, direction, face);
  } else {
    simplex_face(core, direction, face);
  }
  const double facing = glm::dot(face.normal, direction);
  if (face.count >= 3 && facing >= least_facing && face.bluntness > 1e-6) face.facing = facing;
  return face;
}

Segment<3> leading_edge(const Face& face, const Point<3>& direction) {
  std::size_t tip = 0;
  for (std::size_t i = 1; i < face.count; ++i) {
    if (glm::dot(face.corners[i] - face.corners[tip], direction) > 0) tip = i;
  }
  const auto slope = [&](std::size_t corner) {
    return glm::dot(unit_or(face.corners[corner] - face.corners[tip], -direction), direction);
  };
  const std::size_t next = (tip + 1) % face.count;
  const std::size_t previous = (tip + face.count - 1) % face.count;
  const std::size_t other = slope(next) > slope(previous) ? next : previous;
  return {{face.corners[tip], face.corners[other]}, {face.vertices[tip], face.vertices[other]}};
}

}  // namespace choque::detail
