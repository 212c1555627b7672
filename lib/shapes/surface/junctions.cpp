#include <optional>

#include "math/instantiate.hpp"
#include "shapes/composite_data.hpp"

namespace choque::detail {
namespace {

using Index = std::uint32_t;

template <std::floating_point T>
class JunctionFinder {
 public:
  JunctionFinder(const MeshData<T>& mesh, std::span<const Vec<3, T>> vertices,
                 std::span<const Index> places, MeshLinks& links)
      : mesh_(mesh), vertices_(vertices), places_(places), links_(links) {
    normals_.resize(places.size() / 3);
    for (Index first = 0; first < places.size(); first += 3) {
      if (places[first] == MeshLinks::unused) continue;
      const Point<3> u = at(first + 1) - at(first);
      const Point<3> v = at(first + 2) - at(first);
      const Point<3> area = glm::cross(u, v);
      const double size = max_abs(u) + max_abs(v);
      const bool flat = max_abs(area) <= size * Rounding::weld<T>(size, max_abs(at(first)));
      normals_[first / 3] = Vec<3, float>(flat ? Point<3>(0) : unit_or(area));
    }
  }

  void find_all() {
    // Where every triangle lies on every other, the junctions would grow with the square.
    const std::size_t most = 4 * places_.size() + 1024;
    for (Index edge = 0; edge < places_.size() && links_.junctions.size() < most; ++edge) {
      if (places_[edge] != MeshLinks::unused && !is_smooth(edge)) find_along(edge);
    }
    links_.junctions.shrink_to_fit();
  }

 private:
  [[nodiscard]] Point<3> at(Index corner) const { return Point<3>(vertices_[places_[corner]]); }

  /// Whether the surface goes on across it, bent by less than 60 degrees. Only open borders and
  /// sharp edges are searched, since those are what rest on other triangles.
  [[nodiscard]] bool is_smooth(Index edge) const {
    Index twin = links_.next_edge(edge);
    for (Index step = 0; twin != edge && step < MeshLinks::max_ring; ++step) {
      const float cosine = glm::dot(normals_[edge / 3], normals_[twin / 3]);
      if ((places_[twin] == places_[edge] ? -cosine : cosine) > 0.5F) return true;
      twin = links_.next_edge(twin);
    }
    return false;
  }

  void find_along(Index edge) {
    const Vec<3, T> start = vertices_[places_[edge]];
    const Point<3> span = at(MeshLinks::after(edge)) - at(edge);
    const double tolerance = Rounding::weld<T>(max_abs(span), max_abs(at(edge)) + max_abs(span));
    int misses_left = 1024;
    mesh_.tree.along(grown(Aabb<3, T>{start, start}, static_cast<T>(2 * tolerance)),
                     Vec<3, T>(span), 1, [&](Index triangle, T) {
                       if (const auto found = junction(edge, triangle, tolerance)) {
                         links_.junctions.push_back(*found);
                         links_.rings[edge].edge |= MeshLinks::junction_flag;
                       } else {
                         --misses_left;
                       }
                       return T(misses_left > 0 ? 1 : -1);
                     });
  }

  /// The stretch of an edge that is on a triangle, unless the two are already linked by shared
  /// vertices.
  [[nodiscard]] std::optional<MeshLinks::Junction> junction(Index edge, Index triangle,
                                                            double tolerance) const {
    const std::array ends{edge, MeshLinks::after(edge)};
    const auto shares_end = [&](std::size_t end) {
      return std::ranges::count(places_.subspan(3 * std::size_t{triangle}, 3), places_[ends[end]]) >
             0;
    };
    if ((shares_end(0) && shares_end(1)) || normals_[triangle] == Vec<3, float>(0)) return {};

    const Index first = 3 * triangle;
    const Point<3> normal =
        unit_or(glm::cross(at(first + 1) - at(first), at(first + 2) - at(first)));
    Interval<double> on{0, 1};
    const auto keep_behind = [&](const Point<3>& outwards, const Point<3>& origin) {
      const double from = glm::dot(at(ends[0]) - origin, outwards) - tolerance;
      const double to = glm::dot(at(ends[1]) - origin, outwards) - tolerance;
      if (from > 0) on.min = greater(on.min, to > 0 ? 2 : from / (from - to));
      if (to > 0 && from <= 0) on.max = lesser(on.max, from / (from - to));
    };
    keep_behind(normal, at(first));
    keep_behind(-normal, at(first));
    for (Index side = first; side < first + 3 && on.min <= on.max; ++side)
      keep_behind(unit_or(glm::cross(at(MeshLinks::after(side)) - at(side), normal)), at(side));

    const bool is_stretch = (on.max - on.min) * max_abs(at(ends[1]) - at(ends[0])) > 64 * tolerance;
    const bool holds_end = (on.min == 0 && !shares_end(0)) || (on.max == 1 && !shares_end(1));
    if (on.min > on.max || !(is_stretch || holds_end)) return {};
    return {{edge, triangle, static_cast<float>(on.min), static_cast<float>(on.max)}};
  }

  const MeshData<T>& mesh_;
  std::span<const Vec<3, T>> vertices_;
  std::span<const Index> places_;
  MeshLinks& links_;
  std::vector<Vec<3, float>> normals_;  ///< Zero for a triangle of no area.
};

}  // namespace

template <std::floating_point T>
void find_junctions(const MeshData<T>& mesh, std::span<const Vec<3, T>> vertices,
                    std::span<const std::uint32_t> places, MeshLinks& links) {
  JunctionFinder<T>(mesh, vertices, places, links).find_all();
}

#define CHOQUE_JUNCTIONS(T)                                                    \
  template void find_junctions(const MeshData<T>&, std::span<const Vec<3, T>>, \
                               std::span<const std::uint32_t>, MeshLinks&);
CHOQUE_FOR_EACH_3D_SCALAR(CHOQUE_JUNCTIONS)

}  // namespace choque::detail
