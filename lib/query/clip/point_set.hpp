#pragma once

#include <algorithm>
#include <array>
#include <tuple>

#include "query/clip/reduce.hpp"

namespace choque::detail {

/// Takes any number of contact points in one plane, and keeps those that span them.
template <int D>
class PointSet {
 public:
  PointSet(const Point<D>& normal, double slack) : normal_(normal), slack_(slack) {}

  [[nodiscard]] bool empty() const { return count_ == 0; }

  void add(const ManifoldPoint<D>& point) {
    if (count_ == points_.size()) keep_outline();
    points_[count_++] = point;
  }

  /// In order of their ids, which differ.
  [[nodiscard]] ManifoldPoints<D> widest() {
    keep_outline();
    std::ranges::sort(all(), {}, [](const ManifoldPoint<D>& point) {
      return std::tuple(point.id, -point.depth, point.position.x, point.position.y);
    });
    count_ -= std::ranges::unique(all(), {}, &ManifoldPoint<D>::id).size();
    ManifoldPoints<D> out;
    if constexpr (D == 3) {
      keep_widest_four(all(), normal_, slack_, out);
    } else {
      // Of three, the middle one is the deepest, so the shallower end goes.
      const auto shallowest = std::ranges::min_element(all(), {}, &ManifoldPoint<D>::depth);
      for (const ManifoldPoint<D>& point : all()) {
        if (count_ <= 2 || &point != &*shallowest) out.add(point);
      }
    }
    return out;
  }

 private:
  std::span<ManifoldPoint<D>> all() { return {points_.data(), count_}; }

  /// Drops each point that is within the outline of the others, unless it is clearly the deepest.
  void keep_outline() {
    if (count_ < 2) return;
    const auto flat = [&](std::size_t from, std::size_t to) {
      return rejection(points_[to].position - points_[from].position, normal_);
    };
    const auto farthest_from = [&](std::size_t from) {
      std::size_t best = from;
      for (std::size_t i = 0; i < count_; ++i) {
        if (length_squared(flat(from, i)) > length_squared(flat(from, best))) best = i;
      }
      return best;
    };
    const std::size_t first = farthest_from(0);
    const std::size_t second = farthest_from(first);
    std::uint64_t kept = std::uint64_t{1} << first;
    if (max_abs(flat(first, second)) > clear_of(slack_)) {
      kept |= std::uint64_t{1} << second;
      if constexpr (D == 3) kept |= beyond(first, second) | beyond(second, first);
    }
    std::size_t deepest = first;
    for (std::size_t i = 0; i < count_; ++i) {
      if ((kept >> i & 1U) != 0 && points_[i].depth > points_[deepest].depth) deepest = i;
    }
    const double of_outline = points_[deepest].depth;
    for (std::size_t i = 0; i < count_; ++i) {
      if (points_[i].depth > greater(points_[deepest].depth, of_outline + of_both(slack_)))
        deepest = i;
    }
    kept = std::has_single_bit(kept) ? std::uint64_t{1} << deepest
                                     : kept | std::uint64_t{1} << deepest;
    std::size_t count = 0;
    for (; kept != 0; kept &= kept - 1)
      points_[count++] = points_[static_cast<std::size_t>(std::countr_zero(kept))];
    count_ = count;
  }

  /// One bit for each corner of the outline to the left of a chord: Quickhull in the plane.
  [[nodiscard]] std::uint64_t beyond(std::size_t from, std::size_t to, int levels = 4) const
    requires(D == 3)
  {
    const Point<3> chord = points_[to].position - points_[from].position;
    const Point<3> left = unit_or(glm::cross(normal_, chord), Point<3>(0));
    const auto height = [&](std::size_t i) {
      return glm::dot(points_[i].position - points_[from].position, left);
    };
    double most = 0;
    for (std::size_t i = 0; i < count_; ++i) most = greater(most, height(i));
    if (levels == 0 || most <= clear_of(slack_)) return 0;
    // Along a side that is parallel to the chord, only its end is a corner.
    std::size_t tip = count_;
    for (std::size_t i = 0; i < count_; ++i) {
      if (height(i) >= most - of_both(slack_) &&
          (tip == count_ || glm::dot(points_[i].position - points_[tip].position, chord) > 0))
        tip = i;
    }
    return std::uint64_t{1} << tip | beyond(from, tip, levels - 1) | beyond(tip, to, levels - 1);
  }

  Point<D> normal_;
  double slack_;
  std::array<ManifoldPoint<D>, 48> points_;  ///< An outline has at most 33.
  std::size_t count_ = 0;
};

}  // namespace choque::detail
