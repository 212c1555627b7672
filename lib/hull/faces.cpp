#include "hull/faces.hpp"

#include <algorithm>
#include <numeric>

#include "hull/polygon.hpp"
#include "math/exact.hpp"

namespace choque::detail {
namespace {

constexpr std::uint32_t no_face = ~0U;

Indices largest_first(const std::vector<Point<3>>& area_vectors) {
  std::vector<std::pair<double, std::uint32_t>> keys;
  keys.reserve(area_vectors.size());
  for (const Point<3>& area : area_vectors) {
    keys.emplace_back(-length_squared(area), static_cast<std::uint32_t>(keys.size()));
  }
  std::ranges::sort(keys);
  Indices order(keys.size());
  std::ranges::transform(keys, order.begin(), [](const auto& key) { return key.second; });
  return order;
}

/// Starts a face at `seed`, claims the triangles in its plane, and returns them.
Indices grow_face(const Triangulation& hull, std::uint32_t seed, double tolerance, Faces& faces) {
  const auto face = static_cast<std::uint32_t>(faces.normals.size());
  const Point<3> normal = faces.normals.emplace_back(unit_or(faces.area_vectors[seed]));
  const Point<3> origin = hull.points[hull.triangles[seed].corners[0]];
  const auto in_plane = [&](std::uint32_t corner) {
    return glm::dot(origin - hull.points[corner], normal) <= tolerance;
  };
  Indices members{seed};
  faces.face_of_triangle[seed] = face;
  for (std::size_t i = 0; i < members.size(); ++i) {
    for (const std::uint32_t next : hull.triangles[members[i]].neighbours) {
      if (faces.face_of_triangle[next] == no_face &&
          std::ranges::all_of(hull.triangles[next].corners, in_plane)) {
        faces.face_of_triangle[next] = face;
        members.push_back(next);
      }
    }
  }
  return members;
}

Indices outline_of(const Triangulation& hull, const Indices& members, const Point<3>& normal,
                   double tolerance) {
  Indices vertices;
  for (const std::uint32_t member : members) {
    const auto& corners = hull.triangles[member].corners;
    vertices.insert(vertices.end(), corners.begin(), corners.end());
  }
  if (members.size() == 1) return vertices;
  std::ranges::sort(vertices);
  vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());

  const Point<3> u = unit_or(perpendicular(normal));
  const Point<3> v = glm::cross(normal, u);
  std::vector<Point<2>> flat;
  for (const std::uint32_t vertex : vertices) {
    const Point<3> offset = hull.points[vertex] - hull.points[vertices[0]];
    flat.emplace_back(glm::dot(offset, u), glm::dot(offset, v));
  }
  Indices corners = convex_corners(flat, tolerance);
  for (std::uint32_t& corner : corners) corner = vertices[corner];
  return corners;
}

}  // namespace

Faces merge_faces(const Triangulation& hull, double tolerance) {
  Faces faces;
  for (const Triangulation::Triangle& triangle : hull.triangles) {
    const auto [a, b, c] = triangle.corners;
    faces.area_vectors.push_back(area_vector(hull.points[a], hull.points[b], hull.points[c]));
  }
  faces.face_of_triangle.assign(hull.triangles.size(), no_face);
  for (const std::uint32_t seed : largest_first(faces.area_vectors)) {
    if (faces.face_of_triangle[seed] != no_face) continue;
    const Indices members = grow_face(hull, seed, tolerance, faces);
    faces.corners.add(outline_of(hull, members, faces.normals.back(), tolerance));
  }
  return faces;
}

}  // namespace choque::detail
