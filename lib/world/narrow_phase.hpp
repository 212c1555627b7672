#pragma once

#include <span>
#include <vector>

#include "query/composite/contact_set.hpp"
#include "world/findings.hpp"
#include "world/workers.hpp"

namespace choque::detail {

/// The second phase of an update, for one share of the candidates.
template <int D, class T>
  requires Space<D, T>
struct alignas(64) NarrowPhase {
  /// Each pair that is listed takes one from `quota`. It stops early once that is exceeded.
  /// Of `found`, it changes only the marks on the pairs that are carried.
  void test(const Scene<D, T>& scene, std::span<const Pair> pairs, Findings<D, T>& found,
            Quota& quota);

  std::vector<Found<Contact<D, T>>> contacts;
  std::vector<Found<Manifold<D, T>>> manifolds;
  std::vector<Found<std::monostate>> tested;  ///< With `reuse_within`, the pairs that may last.

 private:
  /// A dynamic body, and a static one that has a neighbour where the two meet.
  struct AtSeam {
    std::uint32_t mover;
    T margin;
    std::uint32_t ground;
  };

  /// These return how many pairs they listed.
  bool add(const Scene<D, T>& scene, const Pair& pair, Findings<D, T>& found);
  bool add_alone(const Scene<D, T>& scene, const Body<D, T>& a, const Body<D, T>& b);
  bool add_contact(const Body<D, T>& a, const Body<D, T>& b);
  /// For pairs of one mover and one margin, which share a contact set.
  std::size_t add_at_seams(const Scene<D, T>& scene, std::span<const AtSeam> pairs);
  /// For the bodies that are in focus in the set, which has `first` first.
  bool add_from(const ContactSet<D, T>& set, const Body<D, T>& first, const Body<D, T>& second,
                bool with_manifolds);

  std::vector<AtSeam> at_seams_;
  std::vector<PieceContact<D>> overflow_;
};

}  // namespace choque::detail
