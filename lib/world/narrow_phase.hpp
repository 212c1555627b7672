#pragma once

#include <span>
#include <vector>

#include "world/pair_list.hpp"
#include "world/workers.hpp"

namespace choque::detail {

/// The second phase of an update, for one share of the candidates.
template <int D, class T>
  requires Space<D, T>
struct alignas(64) NarrowPhase {
  /// Each pair that is listed takes one from `quota`. It stops early once that is exceeded.
  void test(const Scene<D, T>& scene, std::span<const Pair> pairs, Quota& quota);

  std::vector<Found<Contact<D, T>>> contacts;
  std::vector<Found<Manifold<D, T>>> manifolds;

 private:
  bool add_contact(const Scene<D, T>& scene, const Body<D, T>& a, const Body<D, T>& b);
  bool add_manifolds(const Scene<D, T>& scene, const Body<D, T>& a, const Body<D, T>& b);

  std::vector<Manifold<D, T>> merged_;
};

}  // namespace choque::detail
