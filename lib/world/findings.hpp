#pragma once

#include <vector>

#include "world/lasting_pairs.hpp"

namespace choque::detail {

/// What the last update found.
template <int D, class T>
  requires Space<D, T>
struct Findings {
  std::vector<BodyContact<D, T>> contacts;
  std::vector<BodyManifold<D, T>> manifolds;
  PairList<Contact<D, T>> contact_list;
  PairList<Manifold<D, T>> manifold_list;
  LastingPairs<D, T> lasting;
  std::vector<BodyPair> events;  ///< The entries, then the exits.
  std::size_t entries = 0;
  bool is_repeat = false;  ///< Whether that update had nothing to do.
};

}  // namespace choque::detail
