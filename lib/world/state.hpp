#pragma once

#include <array>
#include <memory>
#include <vector>

#include "choque/world/world.hpp"
#include "world/candidates.hpp"
#include "world/character/surroundings.hpp"
#include "world/narrow_phase.hpp"

namespace choque::detail {

template <int D, class T>
  requires Space<D, T>
struct UpdateBuffers {
  Candidates<D, T> candidates;
  std::array<NarrowPhase<D, T>, max_shares> shares;
  std::vector<std::uint32_t> entries;
  std::vector<std::uint32_t> exits;
};

/// A body that `move_and_slide` left crushed.
template <int D, class T>
  requires Space<D, T>
struct Squeeze {
  Id id;
  Vec<D, T> position;
  Point<D> direction;
};

template <int D, class T>
  requires Space<D, T>
struct WorldState {
  WorldState() = default;
  WorldState(const WorldState& other)
      : scene(other.scene), found(other.found), squeezes(other.squeezes) {}
  WorldState& operator=(const WorldState&) = delete;

  Scene<D, T> scene;
  Findings<D, T> found;
  std::vector<Squeeze<D, T>> squeezes;
  std::unique_ptr<UpdateBuffers<D, T>> buffers;
  CharacterBuffers<D, T> sliding;
};

}  // namespace choque::detail
