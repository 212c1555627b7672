#include "hull/quickhull.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "math/exact.hpp"

namespace choque::detail {
namespace {

using Points = std::span<const Point<3>>;
using Tetrahedron = std::array<std::uint32_t, 4>;
constexpr std::uint32_t none = ~0U;

std::pair<std::uint32_t, double> farthest_by(Points points,
                                             const std::invocable<Point<3>> auto& distance) {
  std::pair<std::uint32_t, double> best{0, 0};
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    if (const double here = distance(points[i]); here > best.second) best = {i, here};
  }
  return best;
}

/// Four points far apart, with the last below the first three.
Result<Tetrahedron> first_tetrahedron(Points points, double tolerance) {
  const auto from = [](Point<3> origin) {
    return [=](Point<3> p) { return glm::length(p - origin); };
  };
  const std::uint32_t a = farthest_by(points, from(points[0])).first;
  const std::uint32_t b = farthest_by(points, from(points[a])).first;
  const auto [c, width] = farthest_by(points, [&](Point<3> p) {
    return glm::length(rejection(p - points[a], points[b] - points[a]));
  });
  if (width <= tolerance)
    return Error{ErrorCode::Flat, "all points are collinear, so they enclose no volume"};

  const Point<3> normal = unit_or(area_vector(points[a], points[b], points[c]));
  const auto [d, height] =
      farthest_by(points, [&](Point<3> p) { return std::abs(glm::dot(p - points[a], normal)); });
  const int side = side_of_plane(points[a], points[b], points[c], points[d]);
  if (height <= tolerance || side == 0) {
    return Error{ErrorCode::Flat, "all points are coplanar, so they enclose no volume"};
  }
  return side < 0 ? Tetrahedron{a, b, c, d} : Tetrahedron{b, a, c, d};
}

/// Grows a hull by adding, for one facet after another, the point farthest above it.
///
/// Which facets a point sees is decided exactly, so they always form a disc and the surface always
/// stays convex. Rounding affects only the order in which points are added.
class Quickhull {
 public:
  Quickhull(Points points, const Tetrahedron& first)
      : points_(points),
        next_above_(points.size()),
        facet_from_(points.size()),
        added_(first.begin(), first.end()) {
    const auto [a, b, c, d] = first;
    fresh_ = {add_facet({{a, b, c}, {1, 2, 3}}), add_facet({{b, a, d}, {0, 3, 2}}),
              add_facet({{c, b, d}, {0, 1, 3}}), add_facet({{a, c, d}, {0, 2, 1}})};
    for (std::uint32_t point = 0; point < points.size(); ++point) assign(point);
    for (; !waiting_.empty(); waiting_.pop_front()) {
      const Facet& facet = facets_[waiting_.front()];
      if (facet.alive && facet.first_above != none) add_point(facet.farthest, waiting_.front());
    }
  }

  [[nodiscard]] Triangulation result() const {
    Triangulation hull;
    std::vector<std::uint32_t> new_facet(facets_.size());
    std::vector<std::uint32_t> new_point(points_.size(), none);
    for (std::size_t i = 0; i < facets_.size(); ++i) {
      if (!facets_[i].alive) continue;
      new_facet[i] = static_cast<std::uint32_t>(hull.triangles.size());
      hull.triangles.push_back(facets_[i].triangle);
      for (const std::uint32_t corner : facets_[i].triangle.corners) new_point[corner] = 0;
    }
    for (const std::uint32_t point : added_) {
      if (new_point[point] == none) continue;
      new_point[point] = static_cast<std::uint32_t>(hull.points.size());
      hull.points.push_back(points_[point]);
    }
    for (Triangulation::Triangle& triangle : hull.triangles) {
      for (std::uint32_t& corner : triangle.corners) corner = new_point[corner];
      for (std::uint32_t& neighbour : triangle.neighbours) neighbour = new_facet[neighbour];
    }
    return hull;
  }

 private:
  struct Facet {
    Triangulation::Triangle triangle;
    Point<3> normal;
    std::uint32_t first_above = none;
    std::uint32_t farthest = none;
    double height = -infinity;
    bool alive = true;
  };

  /// An edge between a facet that the new point sees and `beyond`, which it does not.
  struct HorizonEdge {
    std::uint32_t from, to, beyond;
  };

  std::uint32_t add_facet(const Triangulation::Triangle& triangle) {
    const auto [a, b, c] = triangle.corners;
    const Facet facet{triangle, glm::cross(points_[b] - points_[a], points_[c] - points_[a])};
    if (unused_.empty()) {
      facets_.push_back(facet);
      return static_cast<std::uint32_t>(facets_.size() - 1);
    }
    const std::uint32_t index = unused_.back();
    unused_.pop_back();
    facets_[index] = facet;
    return index;
  }

  [[nodiscard]] bool sees(std::uint32_t point, const Facet& facet) const {
    const auto [a, b, c] = facet.triangle.corners;
    return side_of_plane(points_[a], points_[b], points_[c], points_[point]) > 0;
  }

  /// Files a point under a fresh facet that it is above. If there is none, it is inside.
  void assign(std::uint32_t point) {
    for (const std::uint32_t index : fresh_) {
      Facet& facet = facets_[index];
      if (!sees(point, facet)) continue;
      if (facet.first_above == none) waiting_.push_back(index);
      next_above_[point] = std::exchange(facet.first_above, point);
      const double height =
          glm::dot(points_[point] - points_[facet.triangle.corners[0]], facet.normal);
      if (height > facet.height) {
        facet.height = height;
        facet.farthest = point;
      }
      return;
    }
  }

  void find_horizon(std::uint32_t apex, std::uint32_t start) {
    horizon_.clear();
    seen_.assign(1, start);
    facets_[start].alive = false;
    for (std::size_t i = 0; i < seen_.size(); ++i) {
      const Triangulation::Triangle& triangle = facets_[seen_[i]].triangle;
      for (std::size_t edge = 0; edge < 3; ++edge) {
        const std::uint32_t across = triangle.neighbours[edge];
        if (!facets_[across].alive) continue;
        if (sees(apex, facets_[across])) {
          facets_[across].alive = false;
          seen_.push_back(across);
        } else {
          horizon_.push_back({triangle.corners[edge], triangle.corners[(edge + 1) % 3], across});
        }
      }
    }
  }

  void raise_cone(std::uint32_t apex) {
    fresh_.clear();
    for (const auto [from, to, beyond] : horizon_) {
      const std::uint32_t facet = add_facet({{from, to, apex}, {beyond, none, none}});
      Triangulation::Triangle& outer = facets_[beyond].triangle;
      for (std::size_t edge = 0; edge < 3; ++edge) {
        if (outer.corners[edge] == to) outer.neighbours[edge] = facet;
      }
      facet_from_[from] = facet;
      fresh_.push_back(facet);
    }
    for (const std::uint32_t facet : fresh_) {
      const std::uint32_t next = facet_from_[facets_[facet].triangle.corners[1]];
      facets_[facet].triangle.neighbours[1] = next;
      facets_[next].triangle.neighbours[2] = facet;
    }
  }

  void add_point(std::uint32_t apex, std::uint32_t start) {
    added_.push_back(apex);
    find_horizon(apex, start);
    raise_cone(apex);
    for (const std::uint32_t facet : seen_) {
      for (std::uint32_t point = facets_[facet].first_above; point != none;) {
        const std::uint32_t orphan = std::exchange(point, next_above_[point]);
        if (points_[orphan] != points_[apex]) assign(orphan);
      }
      unused_.push_back(facet);
    }
  }

  Points points_;
  std::vector<std::uint32_t> next_above_;
  std::vector<std::uint32_t> facet_from_;
  std::vector<std::uint32_t> added_;
  std::vector<Facet> facets_;
  std::deque<std::uint32_t> waiting_;
  std::vector<std::uint32_t> unused_;
  std::vector<std::uint32_t> seen_;
  std::vector<std::uint32_t> fresh_;
  std::vector<HorizonEdge> horizon_;
};

}  // namespace

Result<Triangulation> quickhull(Points points, double tolerance) {
  const Result<Tetrahedron> first = first_tetrahedron(points, tolerance);
  if (!first) return first.error();
  return Quickhull(points, *first).result();
}

}  // namespace choque::detail
