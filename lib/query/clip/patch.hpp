#pragma once

#include <array>
#include <optional>
#include <span>

#include "piece/tolerance.hpp"
#include "query/clip/points.hpp"

namespace choque::detail {

/// A resting body trembles and rocks, and must not change its points for that. So on a patch that
/// slopes by less than `level_slope`, depths within `level_share` of its width count as equal.
inline constexpr double level_slope = 1.0 / 64;
inline constexpr double level_share = 1.0 / 512;

/// Any number of points at which two shapes meet along one normal. Faces, caps, merged pieces and
/// margins all fill one, and all are cut down to a manifold's points by the same rule.
///
/// 1. Take the extremes along fixed directions. They span the patch, and stay put as it trembles.
/// 2. Keep a point that is clearly the deepest.
/// 3. Swap in what it takes to surround each shape's centre, if the patch does.
/// 4. Do that for the points that touch first. Those that are apart get the places left over.
template <int D>
class Patch {
 public:
  /// The centres of the two shapes.
  using Centres = std::array<Point<D>, 2>;

  /// Two faces of 32 corners cross in twice as many.
  static constexpr std::size_t capacity = 66;

  Patch(const Point<D>& normal, double slack) : normal_(normal), slack_(slack) {}

  [[nodiscard]] bool empty() const { return count_ == 0; }
  [[nodiscard]] std::size_t size() const { return count_; }
  [[nodiscard]] double greatest_depth() const { return greatest_depth_; }
  [[nodiscard]] std::span<const ManifoldPoint<D>> span() const { return {points_.data(), count_}; }

  void add(const ManifoldPoint<D>& point) {
    if (count_ == capacity) thin_out();
    points_[count_++] = point;
    greatest_depth_ = greater(greatest_depth_, point.depth);
  }

  /// Adds it unless the shapes are more than `gap` apart there.
  void add_if_within(const ManifoldPoint<D>& point, double gap) {
    assert(count_ < capacity);
    const bool within = point.depth >= -gap;
    points_[count_] = point;
    count_ += within ? 1 : 0;
    greatest_depth_ = greater(greatest_depth_, within ? point.depth : -infinity);
  }

  /// Adds it, or lets it take the place and the id of a shallower one that is `close_by`.
  void add_or_deepen(const ManifoldPoint<D>& point, double close_by) {
    for (ManifoldPoint<D>& twin : std::span(points_.data(), count_)) {
      if (twin.id != point.id && max_abs(twin.position - point.position) > close_by) continue;
      if (point.depth > twin.depth) twin = {point.position, point.depth, twin.id};
      greatest_depth_ = greater(greatest_depth_, point.depth);
      return;
    }
    add(point);
  }

  void clamp_depths(double least, double most) {
    for (ManifoldPoint<D>& point : std::span(points_.data(), count_))
      point.depth = clamped(point.depth, least, most);
    greatest_depth_ = clamped(greatest_depth_, least, most);
  }

  void clear() {
    count_ = 0;
    greatest_depth_ = -infinity;
  }

  /// Ties the fixed directions to a side of the reference face, so that they turn with it.
  void align_with(const Point<D>& side) { side_ = side; }

  /// Whether a point of this depth is missing. A level rim has no deepest point that would stay
  /// put, so a patch that `may_be_round` does without one that is hardly deeper, for its width.
  [[nodiscard]] bool lacks(double depth, bool may_be_round) const {
    const double shortfall = depth - greatest_depth_;
    return shortfall > of_both(slack_) &&
           !(may_be_round && count_ > 2 && spans(2 * shortfall / level_share) && is_level());
  }

  /// For the corners of one polygon, which are all kept if there is room.
  void reduce(const std::invocable auto& find_centres, ManifoldPoints<D>& out) const {
    if (count_ > out.points.size()) return choose(find_centres(), out);
    for (const ManifoldPoint<D>& point : span()) out.add(point);
  }

  /// For the points of many pieces, which may repeat or lie between others. They come out in order
  /// of their ids, which differ.
  [[nodiscard]] ManifoldPoints<D> merged(const Centres& centres);

 private:
  class Choice;

  void choose(const Centres& centres, ManifoldPoints<D>& out) const;
  [[nodiscard]] bool spans(double width) const;
  [[nodiscard]] bool is_level() const;
  /// Keeps only the points that a choice is likely to want.
  void thin_out();

  Point<D> normal_;
  double slack_;
  std::optional<Point<D>> side_;
  double greatest_depth_ = -infinity;
  std::size_t count_ = 0;
  std::array<ManifoldPoint<D>, capacity> points_;
};

}  // namespace choque::detail
