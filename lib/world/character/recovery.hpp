#pragma once

#include <optional>

#include "world/character/surroundings.hpp"

namespace choque::detail {

template <int D>
using SunkPlanes = Few<SeparatingPlane<D>, 8>;

/// Gets a character out of what it overlaps. Each push is cast like any other motion, so it never
/// crosses a surface, and never goes deeper into one thing to get out of another.
template <int D, class T>
  requires Space<D, T>
class Recovery {
 public:
  Recovery(Surroundings<D, T>& near, Point<D>& place) : near_(near), place_(place) {}

  /// If there is no room, it gives the direction of the squeeze and leaves planes in `sunk`.
  /// Pass that direction to the next move, so that the character is not pushed out through the
  /// far side of what crushes it.
  std::optional<Point<D>> run(const std::optional<Point<D>>& squeeze, const Point<D>& up);

  [[nodiscard]] const SunkPlanes<D>& sunk() const { return sunk_; }

  /// How far it must go along a unit direction to clear all that it overlaps.
  [[nodiscard]] double distance_out(const Point<D>& direction);

 private:
  bool find_overlaps();
  [[nodiscard]] Point<D> shortest_push(const Blockers<D, T>& blockers,
                                       const std::optional<Point<D>>& squeeze) const;
  [[nodiscard]] bool is_in_a_seam(const Blockers<D, T>& blockers) const;
  bool leave_seam(const Point<D>& up);
  bool can_leave_by(const Point<D>& push);

  Surroundings<D, T>& near_;
  Point<D>& place_;
  Blockers<D, T> overlaps_;  ///< Deepest first.
  SunkPlanes<D> sunk_;       ///< Their planes.
};

}  // namespace choque::detail
