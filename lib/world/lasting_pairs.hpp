#pragma once

#include <array>
#include <optional>
#include <variant>
#include <vector>

#include "world/pair_list.hpp"
#include "world/scene/scene.hpp"

namespace choque::detail {

/// What `reuse_within` keeps of each pair of solid bodies, for as long as their boxes overlap.
///
/// The smaller body is the rider, and the other its base. A pair notes where the rider was on the
/// base when it was last tested. Until some point of the rider is half of `reuse_within` from
/// there, the pair's points move with the rider, and its normals with the base. The carried depth
/// and the true one then each differ from the tested one by no more than that half.
template <int D, class T>
  requires Space<D, T>
class LastingPairs {
 public:
  using Tested = PairList<std::monostate>;
  using Manifolds = PairList<Manifold<D, T>>;

  /// Starts an update.
  void begin();

  /// True if the pair need not be tested, and then `contact` is set if the two touch. Calls for
  /// different pairs may run at once.
  bool try_carry(const Scene<D, T>& scene, const Pair& pair,
                 std::span<const BodyManifold<D, T>> manifolds,
                 std::optional<Contact<D, T>>& contact);

  [[nodiscard]] bool is_carried(std::uint32_t manifold) const {
    return manifold < manifold_is_carried_.size() && manifold_is_carried_[manifold] != 0;
  }

  /// For the pairs that were tested, once `list` has its plan.
  void plan(const Scene<D, T>& scene, typename Tested::Lists tested, const Manifolds& list);

  /// Brings the carried manifolds up to date, before they are moved.
  void carry(const Scene<D, T>& scene, std::span<BodyManifold<D, T>> manifolds) const noexcept;

  /// After `list` is committed.
  void commit(const Scene<D, T>& scene, const Manifolds& list) noexcept;

 private:
  /// The rider in the frame of the base.
  struct Seat {
    Point<D> offset;
    Mat<D, T> turn;
    bool a_rides;
  };

  struct HeldPoint {
    Vec<D, T> arm;  ///< In the frame of the rider.
    T level;        ///< Its depth, less the arm's length towards the base.
  };

  struct HeldManifold {
    Vec<D, T> towards_base;  ///< The normal or its opposite, in the frame of the base.
    std::array<HeldPoint, ContactPoints<D, T>::capacity> points;
  };

  class Riding;

  Tested pairs_;
  std::vector<Seat> seats_;
  std::vector<HeldManifold> held_;  ///< One for each of the world's manifolds.
  /// For each body, its first pair as `a`; for each pair, its first manifold. Each has one extra.
  std::vector<std::uint32_t> first_pair_;
  std::vector<std::uint32_t> first_manifold_;
  /// Bytes, since threads write them.
  std::vector<std::uint8_t> pair_is_carried_;
  std::vector<std::uint8_t> manifold_is_carried_;
};

}  // namespace choque::detail
