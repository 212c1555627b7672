#pragma once

#include <utility>
#include <vector>

#include "shapes/shells/stitch.hpp"

namespace choque::detail {

/// A mesh cut into patches: the triangles that are joined across manifold edges, which are those
/// that exactly two different triangles share. A plain closed mesh is one patch with no border.
class Patches {
 public:
  static constexpr std::uint32_t none = MeshLinks::unused;

  struct Patch {
    std::uint32_t size = 0;
    std::uint32_t first_triangle = none;  ///< The least of the user's indices in it.
    bool orientable = true;               ///< False for a Moebius strip.
  };

  template <std::floating_point T>
  explicit Patches(const WeldedMesh<T>& mesh)
      : patch_of(mesh.slot_count(), none), reversed(mesh.slot_count()) {
    std::vector<std::uint32_t> members;
    for (std::uint32_t seed = 0; seed < mesh.slot_count(); ++seed) {
      if (patch_of[seed] != none || !mesh.has_three_corners(seed)) continue;
      flood(mesh, seed, members);
      wind_as_most(members);
    }
    for (HalfEdge& edge : borders) {
      if (reversed[edge.slot] != 0) std::swap(edge.from, edge.to);
    }
  }

  std::vector<Patch> all;
  std::vector<std::uint32_t> patch_of;  ///< By slot.
  std::vector<std::uint8_t> reversed;   ///< By slot: 1 if it is wound against most of its patch.
  std::vector<HalfEdge> borders;        ///< Each runs the way that its patch is wound.

 private:
  template <std::floating_point T>
  static bool is_manifold(const WeldedMesh<T>& mesh, std::uint32_t edge, std::uint32_t twin) {
    return mesh.data.links.next_edge(twin) == edge && mesh.has_three_corners(twin / 3) &&
           mesh.places[MeshLinks::before(edge)] != mesh.places[MeshLinks::before(twin)];
  }

  template <std::floating_point T>
  void flood(const WeldedMesh<T>& mesh, std::uint32_t seed, std::vector<std::uint32_t>& members) {
    const auto id = static_cast<std::uint32_t>(all.size());
    Patch& patch = all.emplace_back();
    members.assign(1, seed);
    patch_of[seed] = id;
    // Depth first, since neighbours are then near each other in memory.
    for (pending_.assign(1, seed); !pending_.empty(); ++patch.size) {
      const std::uint32_t slot = pending_.back();
      pending_.pop_back();
      patch.first_triangle = lesser(patch.first_triangle, mesh.data.index_of(slot));
      for (std::uint32_t edge = 3 * slot; edge < 3 * slot + 3; ++edge) {
        const std::uint32_t twin = mesh.data.links.next_edge(edge);
        if (!is_manifold(mesh, edge, twin)) {
          borders.push_back({mesh.places[edge], mesh.places[MeshLinks::after(edge)], slot});
          continue;
        }
        // Neighbours that are wound alike run along their edge in opposite directions.
        const bool against = (reversed[slot] != 0) != (mesh.places[twin] == mesh.places[edge]);
        if (patch_of[twin / 3] == none) {
          patch_of[twin / 3] = id;
          reversed[twin / 3] = against ? 1 : 0;
          members.push_back(twin / 3);
          pending_.push_back(twin / 3);
        } else if ((reversed[twin / 3] != 0) != against) {
          patch.orientable = false;
        }
      }
    }
  }

  void wind_as_most(std::span<const std::uint32_t> members) {
    std::size_t against = 0;
    for (const std::uint32_t slot : members) against += reversed[slot];
    if (2 * against <= members.size()) return;
    for (const std::uint32_t slot : members) reversed[slot] ^= 1U;
  }

  std::vector<std::uint32_t> pending_;
};

}  // namespace choque::detail
