#include "shapes/shells/stitch.hpp"

#include <algorithm>
#include <utility>

#include "math/instantiate.hpp"

namespace choque::detail {
namespace {

using Index = std::uint32_t;
constexpr Index none = MeshLinks::unused;

/// In a closed surface each vertex splits an edge or two. Where many edges overlap along one line,
/// the splits would grow with the square, so they stop at this many for each edge.
constexpr std::size_t mean_splits_limit = 16;

template <std::floating_point T>
class Stitcher {
 public:
  Stitcher(const WeldedMesh<T>& mesh, std::span<const HalfEdge> edges)
      : vertices_(mesh.vertices),
        crack_(static_cast<T>(mesh.crack_width())),
        merged_into_(vertices_.size(), none),
        splits_left_(mean_splits_limit * edges.size()) {
    std::vector<bool> is_end(vertices_.size());
    for (const HalfEdge& edge : edges) is_end[edge.from] = is_end[edge.to] = true;
    const std::size_t ends = index_vertices([&](Index vertex) { return bool{is_end[vertex]}; });
    std::size_t kept = 0;
    for (Index vertex = 0; vertex < vertices_.size(); ++vertex) {
      if (!is_end[vertex] || merged_into_[vertex] != none) continue;
      ++kept;
      tree_.overlapping(around(vertex), [&](Index other) {
        if (merged_into_[other] == none) merged_into_[other] = vertex;
        return true;
      });
    }
    if (kept < ends) index_vertices([&](Index vertex) { return merged_into_[vertex] == vertex; });
  }

  void append_stretches(const HalfEdge& edge, std::vector<HalfEdge>& out) {
    Index from = merged_into_[edge.from];
    const Index to = merged_into_[edge.to];
    if (from == to) return;
    find_vertices_between(from, to);
    for (const auto& [along, vertex] : between_)
      out.push_back({std::exchange(from, vertex), vertex, edge.slot});
    out.push_back({from, to, edge.slot});
  }

 private:
  [[nodiscard]] Aabb<3, T> around(Index vertex) const {
    return grown(Aabb<3, T>{vertices_[vertex], vertices_[vertex]}, crack_);
  }

  std::size_t index_vertices(const std::predicate<Index> auto& is_wanted) {
    std::vector<Entry<3, T>> entries;
    for (Index vertex = 0; vertex < vertices_.size(); ++vertex) {
      if (is_wanted(vertex)) entries.push_back({{vertices_[vertex], vertices_[vertex]}, vertex});
    }
    tree_.build(entries);
    return entries.size();
  }

  void find_vertices_between(Index from, Index to) {
    between_.clear();
    if (splits_left_ == 0) return;
    const Point<3> start(vertices_[from]);
    const Point<3> span = Point<3>(vertices_[to]) - start;
    tree_.along(around(from), Vec<3, T>(span), 1, [&](Index vertex, T) {
      const double along = glm::dot(Point<3>(vertices_[vertex]) - start, span);
      if (vertex != to && along > 0 && along < length_squared(span))
        between_.emplace_back(along, vertex);
      return T(1);
    });
    std::ranges::sort(between_);
    splits_left_ -= std::min(splits_left_, between_.size());
  }

  std::span<const Vec<3, T>> vertices_;
  T crack_;
  std::vector<Index> merged_into_;
  std::size_t splits_left_;
  Tree<3, T> tree_;
  std::vector<std::pair<double, Index>> between_;
};

}  // namespace

template <std::floating_point T>
std::vector<HalfEdge> stitched(const WeldedMesh<T>& mesh, std::span<const HalfEdge> edges) {
  std::vector<HalfEdge> stretches;
  if (edges.empty()) return stretches;
  stretches.reserve(edges.size());
  Stitcher<T> stitcher(mesh, edges);
  for (const HalfEdge& edge : edges) stitcher.append_stretches(edge, stretches);
  return stretches;
}

#define CHOQUE_STITCH(T) \
  template std::vector<HalfEdge> stitched(const WeldedMesh<T>&, std::span<const HalfEdge>);
CHOQUE_FOR_EACH_3D_SCALAR(CHOQUE_STITCH)

}  // namespace choque::detail
