#include "piece/supporting_feature.hpp"

#include "math/inlining.hpp"

namespace choque::detail {
namespace {

/// Heights over a face that is turned further away than this are too sensitive to rounding.
constexpr double least_facing = 0.25;

/// A narrower face is only a segment to the rounding of a float.
constexpr double least_aspect_ratio = 1e-6;

void add_corner(Face& face, const AnyCore auto& core, std::uint32_t vertex) {
  face.corners[face.count] = core.vertex(vertex);
  face.vertices[face.count++] = vertex;
}

void measure(Face& face) {
  double area = 0;
  double span = 0;
  double shortest = length_squared(face.corners[face.count - 1] - face.corners[0]);
  for (std::size_t i = 1; i < face.count; ++i) {
    const Point<3> spoke = face.corners[i] - face.corners[0];
    area += glm::dot(glm::cross(face.corners[i - 1] - face.corners[0], spoke), face.normal);
    span = greater(span, length_squared(spoke));
    shortest = lesser(shortest, length_squared(face.corners[i] - face.corners[i - 1]));
  }
  face.shortest_side = std::sqrt(shortest);
  if (face.count >= 3) face.aspect_ratio = lesser(area / span, 1.0);
}

void find_face(const BoxCore<3>& core, const Point<3>& direction, double slack, Face& face) {
  const BoxForm<3>& box = core.form;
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
  const Point<3> centre = core.position + reach[axis] * sign;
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
  face.shortest_side = 2 * lesser(half[u], half[v]);
  if (face.shortest_side <= of_both(slack)) {
    face.corners[1] = face.corners[2];
    face.vertices[1] = face.vertices[2];
    face.count = 2;
  }
}

void find_face(const HullCore<3>& core, const Point<3>& direction, double /*slack*/, Face& face) {
  const Hull<3>& hull = *core.form.hull;
  const Point<3> local = core.form.to_local(direction);
  std::uint32_t best = 0;
  double most = -infinity;
  for (const std::uint32_t index : hull.vertex_faces[hull.support_index(local)]) {
    const double facing = glm::dot(hull.face_normals[index], local);
    best = facing > most ? index : best;
    most = greater(most, facing);
  }
  const std::span<const std::uint32_t> loop = hull.face_vertices[best];
  const std::size_t count = lesser(loop.size(), Face::max_corners);
  for (std::size_t i = 0; i < count; ++i)
    add_corner(face, core, loop[count == loop.size() ? i : i * loop.size() / count]);
  face.normal = core.form.axes * hull.face_normals[best];
  measure(face);
}

template <std::uint32_t N>
void find_face(const BasicCore<3, SimplexForm<3, N>>& core, const Point<3>& direction,
               double /*slack*/, Face& face) {
  const Point<3> normal = N == 3 ? core.face_normal(0) : Point<3>(0);
  const bool flipped = glm::dot(normal, direction) < 0;
  for (std::uint32_t i = 0; i < N; ++i) add_corner(face, core, flipped ? N - 1 - i : i);
  face.normal = flipped ? -normal : normal;
  measure(face);
}

/// The side gives a segment, whose ends are vertices 0 and 1. The caps' corners come after those.
void find_face(const TaperCore& core, const Point<3>& direction, double /*slack*/, Face& face) {
  const TaperForm& form = core.form;
  const std::optional<std::uint32_t> rim = facing_cap(form, direction);
  if (!rim) {
    const Point<2> bearing = unit_or(form.to_plane(direction));
    for (; face.count < 2; ++face.count) {
      face.vertices[face.count] = static_cast<std::uint32_t>(face.count);
      face.corners[face.count] = core.position + form.rim_point(face.vertices[face.count], bearing);
    }
    face.normal = Point<3>(0);
    return measure(face);
  }
  for (; face.count < rim_corners; ++face.count) {
    const std::size_t corner = *rim == 1 ? face.count : rim_corners - 1 - face.count;
    face.vertices[face.count] = static_cast<std::uint32_t>(2 + *rim * rim_corners + corner);
    face.corners[face.count] = core.position + form.rim_point(*rim, rim_bearing(corner));
  }
  face.normal = form.cap_normal(*rim);
  face.shortest_side = glm::distance(face.corners[0], face.corners[1]);
}

void find_face(const CustomCore<3>& core, const Point<3>& direction, double /*slack*/, Face& face) {
  face.corners[0] = core.support(direction);
  face.vertices[face.count++] = 0;
  face.normal = Point<3>(0);
}

Face face_of(const AnyCore auto& core, const Point<3>& direction, double slack) {
  Face face;
  core.visit([&](const auto& concrete) { find_face(concrete, direction, slack, face); });
  const double facing = glm::dot(face.normal, direction);
  if (face.count >= 3 && facing >= least_facing && face.aspect_ratio > least_aspect_ratio)
    face.facing = facing;
  return face;
}

}  // namespace

CHOQUE_FLATTEN Face supporting_feature(const BoxCore<3>& core, const Point<3>& direction,
                                       double slack) {
  return face_of(core, direction, slack);
}

CHOQUE_FLATTEN Face supporting_feature(const Core<3>& core, const Point<3>& direction,
                                       double slack) {
  return face_of(core, direction, slack);
}

Segment<3> supporting_edge(const Face& face, const Point<3>& direction) {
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
