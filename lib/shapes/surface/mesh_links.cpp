#include "shapes/surface/mesh_links.hpp"

#include <bit>
#include <numbers>
#include <numeric>
#include <utility>

#include "math/instantiate.hpp"
#include "shapes/surface/mesh_data.hpp"

namespace choque::detail {
namespace {

using Index = std::uint32_t;
constexpr Index none = MeshLinks::unused;

class RingBuilder {
 public:
  RingBuilder(std::span<const Index> places, std::size_t vertex_count)
      : places_(places), fans_(vertex_count), rings_(places.size()) {}

  HugeVector<MeshLinks::Rings> build() && {
    for (Index first = 0; first < places_.size(); first += 3) {
      if (places_[first] == none) continue;
      for (Index edge = first; edge < first + 3; ++edge)
        join(&MeshLinks::Rings::edge, edge, earlier_twin(edge));
      for (Index corner = first; corner < first + 3; ++corner) {
        Fan& fan = fans_[places_[corner]];
        join(&MeshLinks::Rings::vertex, corner, std::exchange(fan.last, corner));
        ++fan.size;
      }
    }
    for (const Fan& fan : fans_) {
      if (fan.size > MeshLinks::max_ring) scatter(fan);
    }
    return std::move(rings_);
  }

 private:
  struct Fan {
    Index last = none;
    Index size = 0;
  };

  void join(Index MeshLinks::Rings::* ring, Index corner, Index member) {
    rings_[corner].*ring = member == none ? corner : std::exchange(rings_[member].*ring, corner);
  }

  /// Searches the smaller of the fans at the edge's two ends.
  [[nodiscard]] Index earlier_twin(Index edge) const {
    Index near = places_[edge];
    Index far = places_[MeshLinks::after(edge)];
    if (fans_[far].size < fans_[near].size) std::swap(near, far);
    Index corner = fans_[near].last;
    for (Index left = fans_[near].size; left > 0; --left, corner = rings_[corner].vertex) {
      if (places_[MeshLinks::after(corner)] == far) return corner;
      if (places_[MeshLinks::before(corner)] == far) return MeshLinks::before(corner);
    }
    return none;
  }

  /// Steps of the golden ratio spread most evenly.
  void scatter(const Fan& fan) {
    std::vector<Index> corners{fan.last};
    while (corners.size() < fan.size) corners.push_back(rings_[corners.back()].vertex);
    auto step = static_cast<Index>(fan.size / std::numbers::phi);
    while (std::gcd(step, fan.size) != 1) ++step;
    for (Index i = 0; i < fan.size; ++i) rings_[corners[i]].vertex = corners[(i + step) % fan.size];
  }

  std::span<const Index> places_;
  std::vector<Fan> fans_;
  HugeVector<MeshLinks::Rings> rings_;
};

/// An edge is smooth if the surface goes on across it, bent by less than 60 degrees.
template <std::floating_point T>
void mark_rough_edges(std::span<const Vec<3, T>> vertices, std::span<const Index> places,
                      MeshLinks& links) {
  const auto at = [&](Index corner) { return Point<3>(vertices[places[corner]]); };
  std::vector<Vec<3, float>> normals(places.size() / 3);
  for (Index first = 0; first < places.size(); first += 3) {
    if (places[first] == none) continue;
    const Point<3> u = at(first + 1) - at(first);
    const Point<3> v = at(first + 2) - at(first);
    const Point<3> area = glm::cross(u, v);
    const double size = max_abs(u) + max_abs(v);
    const bool flat = max_abs(area) <= size * Rounding::weld<T>(size, max_abs(at(first)));
    normals[first / 3] = Vec<3, float>(flat ? Point<3>(0) : unit_or(area));
  }
  const auto is_smooth = [&](Index edge) {
    Index twin = links.next_edge(edge);
    for (Index step = 0; twin != edge && step < MeshLinks::max_ring; ++step) {
      const float cosine = glm::dot(normals[edge / 3], normals[twin / 3]);
      if ((places[twin] == places[edge] ? -cosine : cosine) > 0.5F) return true;
      twin = links.next_edge(twin);
    }
    return false;
  };
  for (Index edge = 0; edge < places.size(); ++edge) {
    if (places[edge] != none && !is_smooth(edge)) links.rings[edge].edge |= MeshLinks::rough_flag;
  }
}

}  // namespace

template <std::floating_point T>
std::vector<Index> welded_corners(const MeshData<T>& mesh, std::span<const Vec<3, T>> vertices,
                                  std::span<const Index> indices) {
  std::vector<Index> table(std::bit_ceil(2 * vertices.size()), none);
  std::vector<Index> first(vertices.size());
  for (Index vertex = 0; vertex < vertices.size(); ++vertex) {
    std::uint64_t hash = 0;
    for (int axis = 0; axis < 3; ++axis) {
      hash ^= std::bit_cast<std::uint64_t>(double{vertices[vertex][axis]} + 0.0);
      hash = (hash ^ hash >> 32U) * 0x9e3779b97f4a7c15U;
    }
    std::size_t slot = static_cast<std::size_t>(hash >> 32U) & (table.size() - 1);
    while (table[slot] != none && vertices[table[slot]] != vertices[vertex])
      slot = (slot + 1) & (table.size() - 1);
    first[vertex] = table[slot] = lesser(table[slot], vertex);
  }
  std::vector<Index> places(3 * simd::node_width * mesh.tree.leaves().size(), none);
  for (std::size_t corner = 0; corner < indices.size(); ++corner)
    places[3 * mesh.slots[corner / 3] + corner % 3] = first[indices[corner]];
  return places;
}

template <std::floating_point T>
MeshLinks link_triangles(std::span<const Vec<3, T>> vertices,
                         std::span<const std::uint32_t> places) {
  MeshLinks links{RingBuilder(places, vertices.size()).build()};
  mark_rough_edges(vertices, places, links);
  return links;
}

#define CHOQUE_MESH_LINKS(T)                                                                 \
  template std::vector<Index> welded_corners(const MeshData<T>&, std::span<const Vec<3, T>>, \
                                             std::span<const Index>);                        \
  template MeshLinks link_triangles(std::span<const Vec<3, T>>, std::span<const std::uint32_t>);
CHOQUE_FOR_EACH_3D_SCALAR(CHOQUE_MESH_LINKS)

}  // namespace choque::detail
