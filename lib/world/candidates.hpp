#pragma once

#include <array>
#include <memory>
#include <vector>

#include "world/cell_sweep.hpp"

namespace choque::detail {

/// The first phase of an update: the pairs whose boxes overlap, whose kinds, layers and groups
/// allow it, and of which at least one has changed.
///
/// If few bodies changed, each asks the trees. If many did, space is cut into cells and each is
/// swept, which costs less for each body but goes through them all. The trees cannot skip a crowd
/// that groups or cyclic masks keep apart, so they leave that to the sweep too.
template <int D, class T>
  requires Space<D, T>
class Candidates {
 public:
  /// It stops early once `quota` is exceeded.
  Result<void> find(const Scene<D, T>& scene, const Workers& workers, Quota& quota);

  [[nodiscard]] std::size_t share_count() const { return share_count_; }

  /// In each pair, `a` is the lesser index.
  [[nodiscard]] std::span<const Pair> share(std::size_t index) const {
    return shares_[index].pairs;
  }

 private:
  struct alignas(64) Share {
    std::vector<Pair> pairs;
  };

  /// Tries each half-space against the bodies that changed, or against all if one of them did.
  Result<void> add_half_spaces(const Scene<D, T>& scene, const Workers& workers, Quota& quota);
  void list_changed(const Scene<D, T>& scene);
  Result<void> ask_trees(const Scene<D, T>& scene, const Workers& workers, Quota& quota);
  /// Appends the pairs of one changed body, and gives the steps that it took.
  static std::size_t ask_for(const Scene<D, T>& scene, std::uint32_t index,
                             std::vector<Pair>& pairs);
  Result<void> sweep(const Scene<D, T>& scene, const Workers& workers, Quota& quota);

  std::array<Share, max_shares> shares_;
  std::size_t share_count_ = 0;
  std::vector<std::uint32_t> changed_;
  std::vector<std::uint16_t> cells_of_;  ///< For each body, a bit for each cell that it reaches.
  std::array<std::unique_ptr<CellSweep<D, T>>, max_shares> sweepers_;
};

}  // namespace choque::detail
