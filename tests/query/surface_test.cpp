#include <set>

#include "support/levels.hpp"
#include "support/reference.hpp"
#include "support/testing.hpp"

/// Convex shapes that land on a level and sink a little, held against brute force.
namespace choque::test {
namespace {

template <int D, class T>
Shape<D, T> any_solid(Dice& dice) {
  const Vec<D, T> half = dice.one_in(2) ? Vec<D, T>(T(0.5)) : dice.point<D, T>(0.3, 0.6);
  const Vec<D, T> tip = vec<D, T>(0, -0.7);
  const Shape<D, T> spike = *Convex<D, T>::hull(
      {tip, vec<D, T>(0.3, 0.5, 0.3), vec<D, T>(-0.3, 0.5, 0.2), vec<D, T>(0, 0.6, -0.4)});
  auto shape = dice.pick<Shape<D, T>>({Box<D, T>{Vec<D, T>(0), half}, Box<D, T>{Vec<D, T>(0), half},
                                       ball<D, T>(0, 0, half.x),
                                       Capsule<D, T>{tip / T(2), -tip / T(2), half.x}, spike});
  if constexpr (D == 3) {
    if (dice.one_in(4))
      shape = dice.pick<Shape<D, T>>(
          {Cylinder<T>{tip / T(2), -tip / T(2), half.x}, Cone<T>{-tip, tip, half.x}});
  }
  const Rotation<D, T> any = dice.rotation<D, T>();
  return transformed(shape,
                     {Vec<D, T>(0), dice.pick({any, any, {}, turn<D, T>(std::numbers::pi / 4)})});
}

/// The least gap to any piece, if that is below 1.
Real least_gap(const Solids& level, const Solid& solid) {
  Real least = 1;
  for (const Solid& piece : level) {
    bool near = true;
    for (const Spot& axis : {Spot(1, 0, 0), Spot(0, 1, 0), Spot(0, 0, 1)})
      near = near && std::min(piece.height(axis) + solid.height(-axis),
                              piece.height(-axis) + solid.height(axis)) > -0.1;
    if (near) least = std::min(least, gap(piece, solid).length);
  }
  return least;
}

template <int D, class T>
struct Landing {
  const Level<D, T>& level;
  const Solids& pieces;
  Shape<D, T> touching;
  Shape<D, T> sunk;
  Vec<D, T> direction;
  T depth;

  Real error;

  /// A normal points out of the front of some triangle at the point, or up the stairs.
  void check_outwards(const Spot& normal, const Spot& point) const {
    if (level.name == "stairs")
      require_at_most(std::max(normal.x, -normal.y), 0.05, "the normal's share into the stairs");
    if (level.name == "tiles" || level.name == "patchwork")
      require_near(normal.y, 1, error, "the normal's share upwards");
    if (level.shape.kind() != ShapeKind::Mesh) return;
    require(std::ranges::any_of(pieces,
                                [&](const Solid& piece) {
                                  const Spot front =
                                      glm::normalize(glm::cross(piece.points[1] - piece.points[0],
                                                                piece.points[2] - piece.points[0]));
                                  return glm::dot(front, normal) > 0.2 &&
                                         std::abs(glm::dot(point - piece.points[0], front)) < 0.3 &&
                                         gap({piece}, point) < 0.3;
                                }),
            "a normal does not point into the surface");
  }

  void check_manifolds() const {
    const Contact<D, T> deepest = collide(level.shape, sunk).value();
    require_at_most(deepest.depth, depth + error, "the depth");
    require_at_most(-least_gap(pieces, solids_of(sunk)[0]), deepest.depth + error,
                    "the depth in one piece");
    if (level.name == "tiles" || level.name == "patchwork")
      require_near(deepest.depth, -direction.y * depth, error, "the depth in a floor");
    std::vector<Manifold<D, T>> all;
    for (const bool merged : {false, true}) {
      merged ? merged_manifolds(level.shape, sunk, all) : manifolds(level.shape, sunk, all);
      T most = -1;
      for (const Manifold<D, T>& each : all) {
        most = std::max(most, each.depth);
        std::set<std::uint32_t> ids;
        for (const ContactPoint<D, T>& point : each.points) {
          const Spot on_level = spot(point.position) + spot(each.normal) * Real{point.depth / 2};
          require_at_most(gap(merged ? pieces : Solids{pieces.at(each.part_a)}, on_level), error,
                          "the gap from a point to its piece");
          require_at_most(gap(solids_of(sunk), on_level), depth + error,
                          "the gap from a point to the shape");
          require(point.depth >= 0 && point.depth <= each.depth && ids.insert(point.id).second,
                  "a point has a depth and an id of its own");
        }
        require(!each.points.empty(), "a manifold has a point");
        check_outwards(spot(each.normal), spot(each.points[0].position));
      }
      require_near(most, deepest.depth, error, "the depth of the deepest manifold");
    }
  }

  void check_push() const {
    const Vec<D, T> push = push_out(level.shape, sunk).value();
    require_at_most(glm::length(push), depth + error, "the push");
    require_at_most(-least_gap(pieces, solids_of(sunk)[0].moved(spot(push))), error,
                    "the depth after the push");
    require(!overlaps(level.shape, shifted(sunk, push)), "the push parts them");
    require_near(glm::length(push_out(sunk, level.shape).value()), glm::length(push), error,
                 "the push on the level");
  }

  void check_sweeps(Dice& dice) const {
    for (const bool from_sunk : {false, true}) {
      const Shape<D, T>& start = from_sunk ? sunk : touching;
      const Vec<D, T> any = dice.point<D, T>();
      const Vec<D, T> motion =
          dice.pick({direction, any, any * vec<D, T>(1, 0, 1), vec<D, T>(any.x, 0)});
      const auto hit = sweep(start, motion, level.shape);
      const Solid path = solids_of(start)[0].swept(spot(motion) * Real{hit ? hit->t : 1});
      require_at_most(-least_gap(pieces, path), (from_sunk ? 2 * depth : 0) + error,
                      "the depth of the free path");
      if (hit) check_outwards(-spot(hit->normal), spot(hit->point));
      if (hit) require(glm::dot(hit->normal, motion) > 0, "the motion leads into the surface hit");
    }
  }
};

TEST_EACH_SPACE(Surface, AShallowContactIsShallowAndFacesOutwards) {
  for (const Level<D, T>& level : levels<D, T>()) {
    SCOPED_TRACE(level.name);
    const Solids pieces = solids_of(level.shape);
    for_seeds(40, [&](Dice& dice) {
      Vec<D, T> place = dice.grid_point<D, T>(-1, 1) / T(2);
      place += dice.times(dice.point<D, T>(), {0, T(0.004), T(0.1)});
      const Shape<D, T> shape = shifted(any_solid<D, T>(dice), place + vec<D, T>(0, 2.5 - place.y));
      const Vec<D, T> aside = dice.times(dice.point<D, T>(), {0, T(0.7)});
      const Vec<D, T> direction = glm::normalize(aside + vec<D, T>(0, -1 - aside.y));
      // A large one may start in a wall of the room.
      if (least_gap(pieces, solids_of(shape)[0]) < 0) return;
      const auto hit = sweep(shape, direction * T(5), level.shape);
      const Solid path = solids_of(shape)[0].swept(spot(direction) * Real{hit ? 5 * hit->t : 5});
      const Real error = 20 * accuracy<T> + (path.discs.empty() ? 0 : 2 * curved_accuracy);
      require_at_most(-least_gap(pieces, path), error, "the depth of the fall");
      if (!hit) return;

      const T depth = dice.pick({T(0.002), T(0.01), T(0.03)});
      const Landing<D, T> landing{level,
                                  pieces,
                                  shifted(shape, direction * (5 * hit->t)),
                                  shifted(shape, direction * (5 * hit->t + depth)),
                                  direction,
                                  depth,
                                  error};
      landing.check_outwards(-spot(hit->normal), spot(hit->point));
      if (!penetrates(level.shape, landing.sunk)) return;
      landing.check_manifolds();
      landing.check_push();
      landing.check_sweeps(dice);
    });
  }
}

/// The edge's own normal with the seam is tilted as little as the edge is.
TEST_EACH_SCALAR(Surface, ANearlyLevelEdgeDoesNotFeelASeam) {
  const Compound<3, T> floor = *Compound<3, T>::create(
      {Aabb<3, T>{{-2, -1, -2}, {0, 0, 2}}, Aabb<3, T>{{0, -1, -2}, {2, 0, 2}}});
  for (const double tilt : {-1e-2, -1e-3, -1e-4, 1e-4, 1e-3, 1e-2}) {
    const auto turn = Rotation<3, T>::from_euler({T(0.7), T(0.3), T(tilt)});
    Box<3, T> crate{{T(-0.3), 0, 0}, Vec<3, T>(T(0.5)), turn};
    crate.center.y = -bounds(crate).min.y - T(0.01);
    std::vector<Manifold<3, T>> all;
    manifolds(floor, crate, all);
    ASSERT_EQ(all.size(), 2U);
    for (const Manifold<3, T>& each : all) EXPECT_TRUE(near(each.normal, {0, 1, 0})) << tilt;
  }
}

}  // namespace
}  // namespace choque::test
