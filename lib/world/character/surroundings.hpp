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

  [[nodiscard]] bool has_face() const { return face.normal != Point<D>(0); }
  [[nodiscard]] bool is_solid() const { return !one_sided && !body->options.one_way; }
};

/// Obstacles that are in touch and in the way. The `latest` of each is its normal.
template <int D, class T>
using Blockers = Few<Obstacle<D, T>, 8>;

/// What a cast passes.
template <int D, class T>
  requires Space<D, T>
struct CastOptions {
  /// Planes that it has sunk into. It passes whatever lies behind them.
  std::span<const SeparatingPlane<D>> sunk{};
  bool passes_overlaps = false;
  /// If it is set, only these bodies block.
  std::optional<Callback<bool, const Body<D, T>&>> blocks{};
  double drops_above = infinity;  ///< Higher than this, no one-way surface holds it.
  bool from_floor = false;  ///< It stood on a floor, so a one-way one that it walks onto is real.
};

/// A body that has moved, and how far it would have taken a character that was fixed to it.
template <int D, class T>
  requires Space<D, T>
struct MovedBody {
  const Body<D, T>* body;
  Point<D> offset;
};

/// What a character's moves reuse.
template <int D, class T>
  requires Space<D, T>
struct CharacterBuffers {
  std::vector<Core<D>> movers;
  std::vector<Obstacle<D, T>> obstacles;
  std::vector<const Body<D, T>*> bodies;
  std::vector<MovedBody<D, T>> moved;
  std::vector<RayHit<D, T>> crossings;
};

/// The pieces near a character. They are gathered once, and again only if it leaves that region.
template <int D, class T>
  requires Space<D, T>
class Surroundings {
 public:
  /// For the body `index` as if it had `shape`, which expects to go as far as `reach`.
  Surroundings(const Scene<D, T>& scene, std::uint32_t index, const Shape<D, T>& shape,
               const Slopes<D>& slopes, const BodyPredicate& accept, double reach,
               CharacterBuffers<D, T>& buffers);

  /// Whether a body is one that could block it.
  [[nodiscard]] bool counts(const Body<D, T>& body) const {
    return &body != &self_ && !body.is(BodyKind::Trigger) && scene_.may_meet(self_, body) &&
           accept_(body.hit());
  }

  /// The share of `motion` that is free. If it is 0, what stops it is added to `blockers`.
  double cast(const Point<D>& place, const Point<D>& motion, Blockers<D, T>& blockers,
              const CastOptions<D, T>& options);

  /// Gathers now, where several casts would each gather a part. It takes a little more, which then
  /// serves from the places nearby.
  void reach_around(const Point<D>& centre, double radius) {
    const double needed = lesser(radius, size());
    if (glm::length(centre - centre_) + needed > radius_)
      gather(centre, needed + well_within(needed));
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
  /// Those whose boxes reach into the latest region.
  [[nodiscard]] std::span<const Body<D, T>* const> bodies() const { return bodies_; }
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
  /// In the world, with the character at `place`.
  [[nodiscard]] Aabb<D, double> bounds_at(const Point<D>& place) const {
    return {bounds_.min + (origin_ + place), bounds_.max + (origin_ + place)};
  }
  [[nodiscard]] Point<D> middle() const { return (bounds_.min + bounds_.max) / 2.0; }
  [[nodiscard]] double size() const { return max_abs(bounds_.max - bounds_.min); }
  [[nodiscard]] double graze(const Point<D>& normal) const;

  /// How deep it may be in a one-way surface and still be held by it. It is too little to see, and
  /// more than a floor that turns or is rebuilt leaves.
  [[nodiscard]] double foothold() const { return size() / 128; }

 private:
  void gather(const Point<D>& centre, double radius);
  /// Only what it passes on the way, however long that is. No later cast can use it.
  void gather_along(const Point<D>& from, const Point<D>& motion);
  /// Sets the region and the precision, and gives how far beyond the pieces' own size to look.
  double begin_gathering(const Point<D>& centre, double radius);
  /// `search(pieces, mover, visit)` finds a body's pieces for one of the character's.
  void add_pieces(const Body<D, T>& body, const auto& search);
  void set_precision();
  double cast_nearby(const Point<D>& place, const Point<D>& motion, Blockers<D, T>& blockers,
                     const CastOptions<D, T>& options);
  double time_of_impact(Obstacle<D, T>& obstacle, const Point<D>& place, const Point<D>& motion,
                        double limit, const Blockers<D, T>& blockers,
                        const CastOptions<D, T>& options);
  [[nodiscard]] bool is_behind_known_plane(Obstacle<D, T>& obstacle, const Point<D>& place,
                                           const Point<D>& motion, const Blockers<D, T>& blockers,
                                           const CastOptions<D, T>& options) const;
  [[nodiscard]] bool holds(const Obstacle<D, T>& obstacle, const Point<D>& place,
                           const CastOptions<D, T>& options) const;
  void add_blocker(const Obstacle<D, T>& obstacle, const Point<D>& place,
                   Blockers<D, T>& blockers) const;

  const Scene<D, T>& scene_;
  const Body<D, T>& self_;
  const Slopes<D>& slopes_;
  const BodyPredicate& accept_;
  Point<D> start_;   ///< Its position.
  Point<D> origin_;  ///< A point of its shape, which all the cores are relative to.
  std::vector<Core<D>>& movers_;
  std::vector<Obstacle<D, T>>& obstacles_;
  std::vector<const Body<D, T>*>& bodies_;
  Aabb<D, double> bounds_;
  Precision<D> precision_;
  Point<D> centre_;       ///< The obstacles are all that it can meet within `radius_` of here.
  double radius_;         ///< Negative if there is no such ball.
  bool stopped_ = false;  ///< Whether the cast under way has found a blocker.
  double noise_ = 0;      ///< The most that our arithmetic loses on any of them.
};

}  // namespace choque::detail
