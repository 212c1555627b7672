#pragma once

#include "choque/world/character.hpp"
#include "world/character/memory.hpp"

namespace choque::detail {

/// Steps, snapping, a steady pace, and a memory of the bodies nearby.
enum class Extras { Off, On };

/// The one move of a character, which changes nothing in the scene. `last` may be null.
template <int D, class T>
Result<CharacterMove<D, T>> plan_move(const Scene<D, T>& scene, Id id, const Vec<D, T>& motion,
                                      const CharacterOptions<D, T>& options, Extras extras,
                                      const Memory<D, T>* last, Memory<D, T>& next,
                                      CharacterBuffers<D, T>& buffers);

}  // namespace choque::detail
