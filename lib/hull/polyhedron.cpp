#include "hull/polyhedron.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

#include "hull/faces.hpp"
#include "hull/polygon.hpp"
#include "hull/quickhull.hpp"

namespace choque::detail {
namespace {

/// One point of each cluster that lies within `tolerance`, as the pole of a UV sphere does.
std::vector<Point<3>> welded_points(const Triangulation& surface, double tolerance) {
  const std::vector<Point<3>>& points = surface.points;
  std::vector<std::array<std::uint32_t, 2>> short_edges;
  for (const Triangulation::Triangle& triangle : surface.triangles) {
    for (std::size_t i = 0; i < 3; ++i) {
      const std::array edge{triangle.corners[i], triangle.corners[(i + 1) % 3]};
      if (glm::length(points[edge[1]] - points[edge[0]]) <= of_both(tolerance))
        short_edges.push_back(edge);
    }
  }
  std::ranges::sort(short_edges);

  std::vector<Point<3>> kept;
  std::vector<bool> taken(points.size());
  Indices cluster;
  for (std::uint32_t first = 0; first < points.size(); ++first) {
    if (taken[first]) continue;
    taken[first] = true;
    kept.push_back(points[first]);
    for (cluster.assign(1, first); !cluster.empty();) {
      const std::uint32_t from = cluster.back();
      cluster.pop_back();
      auto edge = std::ranges::lower_bound(short_edges, std::array{from, 0U});
      for (; edge != short_edges.end() && (*edge)[0] == from; ++edge) {
        const std::uint32_t to = (*edge)[1];
        if (taken[to] || glm::length(points[to] - points[first]) > tolerance) continue;
        taken[to] = true;
        cluster.push_back(to);
      }
    }
  }
  return kept;
}

/// Replaces `surface` with the hull of some of its points, whatever their order. That fails only
/// for a hull barely thicker than the tolerance, which then stays as it is.
bool rebuild(Triangulation& surface, std::vector<Point<3>> points, double tolerance) {
  if (points.size() < 4) return false;
  // A point that the hull leaves out has still steered the order in which it found the others.
  for (std::size_t before = 0; before != points.size(); points = surface.points) {
    std::ranges::sort(points, {}, [](const Point<3>& p) { return std::tuple(p.x, p.y, p.z); });
    Result<Triangulation> simpler = quickhull(points, tolerance);
    if (!simpler) return before > 0;
    before = points.size();
    surface = std::move(*simpler);
  }
  return true;
}

std::vector<Point<3>> corners_of_faces(const Triangulation& surface, const Faces& faces) {
  std::vector<bool> is_corner(surface.points.size());
  for (std::size_t face = 0; face < faces.corners.size(); ++face) {
    for (const std::uint32_t corner : faces.corners[face]) is_corner[corner] = true;
  }
  std::vector<Point<3>> corners;
  for (std::size_t i = 0; i < is_corner.size(); ++i) {
    if (is_corner[i]) corners.push_back(surface.points[i]);
  }
  return corners;
}

void find_volume_and_centroid(const Triangulation& surface, const Faces& faces, Hull<3>& hull) {
  const Point<3> apex = surface.points[0];
  Point<3> moment(0);
  for (std::size_t i = 0; i < surface.triangles.size(); ++i) {
    Point<3> sum(0);
    for (const std::uint32_t corner : surface.triangles[i].corners)
      sum += surface.points[corner] - apex;
    const double volume = std::max(glm::dot(sum, faces.area_vectors[i]) / 18, 0.0);
    hull.measure += volume;
    moment += sum * (volume / 4);
  }
  hull.center = apex + (hull.measure > 0 ? moment / hull.measure : Point<3>(0));
}

void link_vertices(const Triangulation& surface, const Faces& faces, Hull<3>& hull) {
  std::vector<Indices> neighbours(surface.points.size());
  std::vector<Indices> touching(surface.points.size());
  for (std::size_t i = 0; i < surface.triangles.size(); ++i) {
    const Triangulation::Triangle& triangle = surface.triangles[i];
    const std::uint32_t face = faces.face_of_triangle[i];
    for (std::size_t edge = 0; edge < 3; ++edge) {
      const std::uint32_t from = triangle.corners[edge];
      const std::uint32_t to = triangle.corners[(edge + 1) % 3];
      neighbours[from].push_back(to);
      touching[from].push_back(face);
      if (face < faces.face_of_triangle[triangle.neighbours[edge]])
        hull.edges.push_back({from, to});
    }
  }
  for (const Indices& list : neighbours) hull.neighbours.add(list);
  for (Indices& list : touching) {
    std::ranges::sort(list);
    hull.vertex_faces.add({list.begin(), std::unique(list.begin(), list.end())});
  }
}

void find_hubs(const Faces& faces, Hull<3>& hull) {
  for (std::uint32_t vertex = 0; vertex < hull.points.size(); ++vertex) {
    if (hull.neighbours[vertex].size() < Hub::least_degree) continue;
    Point<3> outwards(0);
    for (const std::uint32_t face : hull.vertex_faces[vertex]) outwards += faces.normals[face];
    if (auto hub = Hub::create(vertex, hull.neighbours[vertex], hull.points, -unit_or(outwards)))
      hull.hubs.push_back(std::move(*hub));
  }
}

/// Adds the plane halfway round the sharp edge that starts at corner `edge` of triangle `index`.
void halve_arc(const Triangulation& surface, std::uint32_t index, std::size_t edge, Hull<3>& hull) {
  const Triangulation::Triangle& triangle = surface.triangles[index];
  const std::uint32_t across = triangle.neighbours[edge];
  const std::uint32_t from = triangle.corners[edge];
  const Point<3> along = surface.points[triangle.corners[(edge + 1) % 3]] - surface.points[from];
  // The sum of two nearly opposite normals is mostly rounding; their difference is not.
  const Point<3> normal =
      unit_or(glm::cross(along, hull.planes[index].normal - hull.planes[across].normal));

  const auto middle = static_cast<std::uint32_t>(hull.planes.size());
  hull.planes.push_back({normal, glm::dot(normal, hull.vertices[from])});
  hull.arcs.push_back({{index, across, middle}, 1});
  hull.arcs[index].to[edge] = middle;
  std::ranges::replace(hull.arcs[across].to, index, middle);
}

void draw_gauss_map(const Triangulation& surface, const Faces& faces, Hull<3>& hull) {
  const auto count = static_cast<std::uint32_t>(surface.triangles.size());
  for (std::uint32_t i = 0; i < count; ++i) {
    const Point<3> normal = unit_or(faces.area_vectors[i]);
    hull.planes.push_back(
        {normal, glm::dot(normal, hull.vertices[surface.triangles[i].corners[0]])});
    hull.arcs.push_back({surface.triangles[i].neighbours, 1});
  }
  const auto cosine = [&](std::size_t a, std::size_t b) {
    return glm::dot(hull.planes[a].normal, hull.planes[b].normal);
  };
  for (std::uint32_t i = 0; i < count; ++i) {
    for (std::size_t edge = 0; edge < 3; ++edge) {
      const std::uint32_t across = hull.arcs[i].to[edge];
      if (across < count && cosine(i, across) < -0.01) halve_arc(surface, i, edge, hull);
    }
  }
  for (std::uint32_t i = 0; i < hull.arcs.size(); ++i) {
    for (std::uint32_t& across : hull.arcs[i].to) {
      if (hull.planes[across].normal == hull.planes[i].normal) across = i;
      hull.arcs[i].stretch = std::max(hull.arcs[i].stretch, std::sqrt(2 / (1 + cosine(i, across))));
    }
    hull.most_stretch = std::max(hull.most_stretch, hull.arcs[i].stretch);
  }
}

}  // namespace

Result<Hull<3>> build_hull(std::span<const Point<3>> points, double tolerance) {
  Result<Triangulation> surface = quickhull(points, tolerance);
  if (!surface) return surface.error();
  rebuild(*surface, welded_points(*surface, tolerance), tolerance);
  Faces faces = merge_faces(*surface, tolerance);
  for (int round = 0; round < most_hull_rounds; ++round) {
    std::vector<Point<3>> kept = corners_of_faces(*surface, faces);
    if (kept.size() == surface->points.size()) kept = welded_points(*surface, tolerance);
    if (kept.size() == surface->points.size() || !rebuild(*surface, kept, tolerance)) break;
    faces = merge_faces(*surface, tolerance);
  }

  Hull<3> hull{};
  hull.points = surface->points;
  find_volume_and_centroid(*surface, faces, hull);
  hull.center_vertices();
  link_vertices(*surface, faces, hull);
  find_hubs(faces, hull);
  draw_gauss_map(*surface, faces, hull);
  hull.face_normals = std::move(faces.normals);
  hull.face_vertices = std::move(faces.corners);
  hull.finish();
  return hull;
}

}  // namespace choque::detail
