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
  /// A dynamic body, and a static one that has a neighbour where the two meet.
  struct AtSeam {
    std::uint32_t mover;
    std::uint32_t ground;
  };

  /// These return how many pairs they listed.
  bool add_alone(const Scene<D, T>& scene, const Body<D, T>& a, const Body<D, T>& b);
  /// For pairs of one mover, which share a contact set.
  std::size_t add_at_seams(const Scene<D, T>& scene, std::span<const AtSeam> pairs);
  /// Lists the contact, unless it is null, and the manifolds in `merged_`.
  bool add(const Body<D, T>& a, const Body<D, T>& b, const Contact<D, T>* contact);

  std::vector<AtSeam> at_seams_;
  std::vector<Manifold<D, T>> merged_;
};

}  // namespace choque::detail
