#pragma once

#include <span>
#include <vector>

#include "broad/pair_search.hpp"
#include "world/scene/scene.hpp"
#include "world/workers.hpp"

namespace choque::detail {

/// Whether a search for pairs has taken far more steps than its bodies and its results explain.
inline bool is_wasteful(std::size_t steps, std::size_t bodies, std::size_t pairs) {
  constexpr std::size_t steps_for_a_body = 64;
  return steps > steps_for_a_body * bodies + 2 * pairs;
}

/// Finds the candidates in one cell of space.
///
/// A sweep meets every pair of boxes that overlap, and drops those that kinds, layers and groups
/// rule out. Where that wastes too much, the bodies are sorted into classes that are alike in all
/// three, and the classes are halved until those that never meet are no longer swept together.
template <int D, class T>
  requires Space<D, T>
class CellSweep {
 public:
  /// `cells_of` has a bit for each cell that each body reaches. It stops once `quota` is exceeded.
  void run(const Scene<D, T>& scene, std::span<const std::uint16_t> cells_of, std::size_t cell,
           const Vec<D, T>& floor, Quota& quota, std::vector<Pair>& pairs);

 private:
  /// All that decides whether two bodies are tested.
  struct Class {
    std::uint32_t layer;
    std::uint32_t mask;
    std::uint32_t group;
    bool changed;
    bool is_static;

    auto operator<=>(const Class&) const = default;
  };

  struct Tag : Class {
    std::uint32_t index;
  };

  using Tags = std::span<Tag>;

  [[nodiscard]] bool meet(const Class& a, const Class& b) const;
  /// A class that meets whatever any of these does.
  [[nodiscard]] static Class widest(Tags tags);

  /// These search within `first` if `second` is empty, and else between the two.
  /// False, with nothing added, if it `may_give_up` and met too many pairs for nothing.
  bool try_sweep(Tags first, Tags second, bool may_give_up);
  /// For tags that are sorted by class.
  void search_classes(Tags first, Tags second);

  const Scene<D, T>* scene_ = nullptr;
  Quota* quota_ = nullptr;
  std::vector<Pair>* pairs_ = nullptr;
  Vec<D, T> floor_{0};
  PairSearch<D, T> search_;
  Scratch<Aabb<D, T>> boxes_;
  Scratch<Tag> tags_;
};

}  // namespace choque::detail
