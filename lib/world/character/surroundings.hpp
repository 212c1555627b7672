#pragma once

#include <vector>

#include "world/character/separating_plane.hpp"
#include "world/character/slopes.hpp"
#include "world/scene/scene.hpp"

namespace choque::detail {

/// One piece of a body, as one piece of the character sees it.
template <int D, class T>
  requires Space<D, T>
struct Obstacle {
  Core<D> core;
  const Body<D, T>* body;
  std::uint32_t part;
  std::uint32_t mover;
  bool one_sided;
  SeparatingPlane<D>
      face;  ///< A triangle's own plane, which costs little and rules out most of a floor.
  SeparatingPlane<D> latest;  ///< The last plane that was found for it.

  [[nodiscard]] bool is_solid() const { return !one_sided && !body->options.one_way; }
};

/// Obstacles that are in touch and in the way. The `latest` of each is its normal.
template <int D, class T>
using Blockers = Few<Obstacle<D, T>, 8>;

/// What a character's moves reuse.
template <int D, class T>
  requires Space<D, T>
struct CharacterBuffers {
  std::vector<Core<D>> movers;
  std::vector<Obstacle<D, T>> obstacles;
};

/// The pieces near a character. They are gathered once, and again only if it leaves that region.
template <int D, class T>
  requires Space<D, T>
class Surroundings {
 public:
  /// For the body `index` as if it had `shape`, which expects to go as far as `reach`.
  Surroundings(const Scene<D, T>& scene, std::uint32_t index, const Shape<D, T>& shape,
               const Slopes<D>& slopes, double reach, CharacterBuffers<D, T>& buffers);

  /// The share of `motion` that is free. If it is 0, what stops it is added to `blockers`.
  double cast(const Point<D>& place, const Point<D>& motion, Blockers<D, T>& blockers);

  /// Gathers now, where several casts would each gather a part.
  void reach_around(const Point<D>& centre, double radius) {
    if (glm::length(centre - centre_) + radius > radius_) gather(centre, lesser(radius, size()));
  }

  /// Visits the solid obstacles that it is too deep in, each with its shortest push as `latest`.
  void for_each_overlap(const Point<D>& place, Callback<bool, const Obstacle<D, T>&> visit);

  [[nodiscard]] SeparatingPlane<D> plane_along(const Point<D>& normal,
                                               const Obstacle<D, T>& obstacle) const {
    return detail::plane_along(normal, obstacle.core, mover_of(obstacle), precision_);
  }

  [[nodiscard]] SeparatingPlane<D> best_separating_plane(const Obstacle<D, T>& obstacle,
                                                         const Point<D>& place,
                                                         const Point<D>& motion) const {
    return detail::best_separating_plane(obstacle.core, mover_of(obstacle), place, motion,
                                         precision_);
  }

  [[nodiscard]] std::span<const Obstacle<D, T>> obstacles() const { return obstacles_; }
  [[nodiscard]] const Slopes<D>& slopes() const { return slopes_; }
  [[nodiscard]] const Core<D>& mover_of(const Obstacle<D, T>& obstacle) const {
    return movers_[obstacle.mover];
  }

  /// The middle of where it touches a blocker.
  [[nodiscard]] Point<D> point_on(const Obstacle<D, T>& blocker, const Point<D>& place) const;

  /// Its shadow on a unit axis, at its start.
  [[nodiscard]] Interval<double> extent(const Point<D>& axis) const;

  [[nodiscard]] const Point<D>& start() const { return start_; }
  [[nodiscard]] const Point<D>& origin() const { return origin_; }
  [[nodiscard]] Point<D> middle() const { return (bounds_.min + bounds_.max) / 2.0; }
  [[nodiscard]] double size() const { return max_abs(bounds_.max - bounds_.min); }
  [[nodiscard]] double graze(const Point<D>& normal) const;

  /// How deep it may be in a one-way surface and still be held by it.
  [[nodiscard]] double foothold() const { return size() / 128; }

  /// Planes that it has sunk into. Casts pass whatever lies behind them.
  Few<SeparatingPlane<D>, 8> sunk;
  bool passes_overlaps = false;
  const Body<D, T>* ignored = nullptr;
  double drops_above = infinity;  ///< Higher than this, no one-way surface holds it.

 private:
  void gather(const Point<D>& centre, double radius);
  void add_pieces(const Body<D, T>& body);
  void set_precision();
  double cast_nearby(const Point<D>& place, const Point<D>& motion, Blockers<D, T>& blockers);
  double time_of_impact(Obstacle<D, T>& obstacle, const Point<D>& place, const Point<D>& motion,
                        double limit, const Blockers<D, T>& blockers);
  [[nodiscard]] bool is_behind_known_plane(Obstacle<D, T>& obstacle, const Point<D>& place,
                                           const Point<D>& motion,
                                           const Blockers<D, T>& blockers) const;
  [[nodiscard]] bool holds(const Obstacle<D, T>& obstacle, const Point<D>& place) const;
  void add_blocker(const Obstacle<D, T>& obstacle, const Point<D>& place,
                   Blockers<D, T>& blockers) const;

  const Scene<D, T>& scene_;
  const Body<D, T>& self_;
  const Slopes<D>& slopes_;
  Point<D> start_;   ///< Its position.
  Point<D> origin_;  ///< A point of its shape, which all the cores are relative to.
  std::vector<Core<D>>& movers_;
  std::vector<Obstacle<D, T>>& obstacles_;
  Aabb<D, double> bounds_;
  Precision<D> precision_;
  Point<D> centre_;  ///< The obstacles are all that it can meet within `radius_` of here.
  double radius_;
  bool stopped_ = false;  ///< Whether the cast under way has found a blocker.
  double noise_ = 0;      ///< The most that our arithmetic loses on any of them.
};

}  // namespace choque::detail
