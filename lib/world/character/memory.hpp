#pragma once

#include <optional>
#include <vector>

#include "world/character/surroundings.hpp"

namespace choque::detail {

/// What one move tells the next. It holds only while the body is where that move left it.
template <int D, class T>
  requires Space<D, T>
struct Memory {
  /// A body that was near, as it was then.
  struct Neighbour {
    Id id;
    Pose<D, T> pose;
    std::uint32_t teleports;
    std::uint32_t reshapings;
  };

  /// Notes the bodies within the character's own size of where it ends.
  void look_around(const Scene<D, T>& scene, std::uint32_t index, const Surroundings<D, T>& near,
                   const Point<D>& place);

  /// Lists the bodies that have moved since: those that were near, and those that touch it now.
  /// Gives how far its floor has taken it, and sets `carried` to the floor's motion.
  Point<D> find_moved(const Scene<D, T>& scene, std::uint32_t index, const Surroundings<D, T>& near,
                      CharacterBuffers<D, T>& buffers, Pose<D, T>& carried) const;

  std::optional<Vec<D, T>> position;  ///< Empty if there was no such move.
  Id floor;
  std::optional<Point<D>> squeeze;
  std::optional<double> dropping_from;  ///< A height.
  bool will_drop = false;
  std::uint64_t clock = ~std::uint64_t{0};  ///< The scene's, when it looked around.
  std::vector<Neighbour> neighbours;
  std::vector<std::pair<Id, Shape<D, T>>> surfaces;  ///< The meshes and fields among them.

 private:
  [[nodiscard]] double rise_of_new_shape(const Body<D, T>& body, const Point<D>& sole,
                                         const Surroundings<D, T>& near,
                                         std::vector<RayHit<D, T>>& crossings) const;
};

}  // namespace choque::detail
