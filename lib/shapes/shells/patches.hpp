#pragma once

#include <utility>
#include <vector>

#include "shapes/shells/gluing.hpp"
#include "shapes/shells/stitch.hpp"

namespace choque::detail {

/// A mesh cut into patches: the triangles that are joined across manifold edges, which are those
/// that exactly two different triangles share. A plain closed mesh is one patch with no border.
class Patches {
 public:
  static constexpr std::uint32_t none = MeshLinks::unused;

  struct Patch {
    std::uint32_t size = 0;
    std::uint32_t against_root = 0;
    std::uint32_t first_triangle = none;  ///< The least of the user's indices in it.
    bool orientable = true;               ///< False for a Moebius strip.
  };

  template <std::floating_point T>
  explicit Patches(const WeldedMesh<T>& mesh)
      : patch_of(mesh.slot_count(), none), reversed(mesh.slot_count()) {
    Gluing triangles(mesh.slot_count());
    std::vector<std::uint32_t> twisted;
    for (std::uint32_t slot = 0; slot < mesh.slot_count(); ++slot) {
      if (mesh.has_three_corners(slot) && !glue_to_earlier(mesh, slot, triangles))
        twisted.push_back(slot);
    }
    number(mesh, triangles);
    for (const std::uint32_t slot : twisted) all[patch_of[slot]].orientable = false;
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

  /// Lists the triangle's borders too. False if it cannot be wound like all its neighbours.
  template <std::floating_point T>
  bool glue_to_earlier(const WeldedMesh<T>& mesh, std::uint32_t slot, Gluing& triangles) {
    bool orientable = true;
    for (std::uint32_t edge = 3 * slot; edge < 3 * slot + 3; ++edge) {
      const std::uint32_t twin = mesh.data.links.next_edge(edge);
      if (!is_manifold(mesh, edge, twin)) {
        borders.push_back({mesh.places[edge], mesh.places[MeshLinks::after(edge)], slot});
      } else if (twin < edge) {
        // Neighbours that are wound alike run along their edge in opposite directions.
        orientable &= triangles.glue(slot, twin / 3, mesh.places[twin] == mesh.places[edge]);
      }
    }
    return orientable;
  }

  template <std::floating_point T>
  void number(const WeldedMesh<T>& mesh, Gluing& triangles) {
    for (std::uint32_t slot = 0; slot < mesh.slot_count(); ++slot) {
      if (!mesh.has_three_corners(slot)) continue;
      const Gluing::Root root = triangles.root_of(slot);
      patch_of[slot] =
          root.index == slot ? static_cast<std::uint32_t>(all.size()) : patch_of[root.index];
      Patch& patch = root.index == slot ? all.emplace_back() : all[patch_of[slot]];
      reversed[slot] = root.reversed ? 1 : 0;
      ++patch.size;
      patch.against_root += reversed[slot];
      patch.first_triangle = lesser(patch.first_triangle, mesh.data.index_of(slot));
    }
    for (std::uint32_t slot = 0; slot < mesh.slot_count(); ++slot) {
      const Patch* patch = patch_of[slot] != none ? &all[patch_of[slot]] : nullptr;
      if (patch != nullptr && 2 * patch->against_root > patch->size) reversed[slot] ^= 1U;
    }
  }
};

}  // namespace choque::detail
