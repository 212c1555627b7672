#pragma once

#include <iterator>
#include <list>
#include <vector>

#include "math/exact.hpp"
#include "shapes/outline/triangulate.hpp"

namespace choque::detail {

/// The left border of a stretch of the inside that is not yet filled: the corners from the start of
/// its lower edge to the start of its upper edge.
struct Front {
  std::list<std::uint32_t> corners;
  std::list<std::uint32_t>::iterator latest;
};

/// Moves fronts forward, and keeps the triangles that they leave behind.
class Filler {
 public:
  explicit Filler(const Boundary& boundary) : boundary_(boundary) {}

  /// Adds a corner at the lower end of a front, and cuts off the triangles that it sees.
  void add_below(Front& front, std::uint32_t corner) {
    for (auto& list = front.corners; list.size() >= 2; list.pop_front()) {
      if (!cut({corner, *std::next(list.begin()), list.front()})) break;
    }
    front.latest = front.corners.insert(front.corners.begin(), corner);
  }

  void add_above(Front& front, std::uint32_t corner) {
    for (auto& list = front.corners; list.size() >= 2; list.pop_back()) {
      if (!cut({corner, list.back(), *std::next(list.rbegin())})) break;
    }
    front.latest = front.corners.insert(front.corners.end(), corner);
  }

  /// For a corner in the midst of a stretch: moves the upper part of its front to `upper`.
  static void split(Front& front, Front& upper) {
    upper.corners.splice(upper.corners.end(), front.corners, std::next(front.latest),
                         front.corners.end());
    upper.corners.push_front(front.corners.back());
  }

  /// Joins two fronts that have reached the same corner.
  static void join(Front& lower, Front& upper) {
    upper.corners.pop_front();
    lower.corners.splice(lower.corners.end(), upper.corners);
  }

  std::vector<CornerTriple> triangles;

 private:
  bool cut(const CornerTriple& triangle) {
    const auto at = [&](std::size_t i) { return boundary_.corners[triangle[i]].at; };
    if (side_of_line(at(0), at(1), at(2)) <= 0) return false;
    triangles.push_back(triangle);
    return true;
  }

  const Boundary& boundary_;
};

}  // namespace choque::detail
