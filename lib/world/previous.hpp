#pragma once

#include "world/pair_list.hpp"
#include "world/scene/scene.hpp"

namespace choque::detail {

/// Tells each fresh manifold of a planned list which stale one of its pair it follows on from.
template <int D, class T>
void find_previous(const Scene<D, T>& scene, std::span<const BodyManifold<D, T>> records,
                   PairList<Manifold<D, T>>& list);

}  // namespace choque::detail
