#pragma once

#include <optional>
#include <vector>

#include "shapes/shells/welded_mesh.hpp"

namespace choque::detail {

/// The closed surfaces among a mesh's triangles.
struct ClosedShells {
  struct Member {
    std::uint32_t slot;
    bool reversed;  ///< Whether it is wound against most of its shell.
  };

  std::vector<std::vector<Member>> shells;

  /// The first triangle, by the user's index, that has area and that is neither in a shell nor a
  /// repeat of one that is.
  std::optional<std::uint32_t> first_open;

  /// Whether none was glued from patches, between which rounding may have left a crack.
  bool watertight = true;
};

template <std::floating_point T>
ClosedShells find_closed_shells(const WeldedMesh<T>& mesh);

}  // namespace choque::detail
