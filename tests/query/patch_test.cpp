#include <numbers>

#include "support/reference.hpp"
#include "support/testing.hpp"

/// What the manual promises of contact points, for flat-ended shapes of every kind, one on another.
namespace choque::test {
namespace {

/// A shape that is 1 high about its origin, and whose flat ends reach about 1 from the y axis.
template <std::floating_point T>
struct Drum {
  const char* name;
  Shape<3, T> shape;
  Solid solid;
};

template <std::floating_point T>
std::vector<Drum<T>> drums() {
  const Box<3, T> box{{0, 0, 0}, {1, 0.5, 1}};
  const Cylinder<T> cylinder{{0, -0.5, 0}, {0, 0.5, 0}, 1};
  std::vector<Vec<3, T>> corners;
  for (int i = 0; i < 14; ++i) {
    const double angle = 2 * std::numbers::pi * i / 7;
    corners.push_back(vec<3, T>(std::cos(angle), i < 7 ? -0.5 : 0.5, std::sin(angle)));
  }
  const Convex<3, T> prism = *Convex<3, T>::hull(corners);
  const Solid round = solids_of<3, T>(cylinder)[0];
  const Compound<3, T> halves = *Compound<3, T>::create(
      {Aabb<3, T>{{-1, -0.5, -1}, {0.25, 0.5, 1}}, Aabb<3, T>{{0.25, -0.5, -1}, {1, 0.5, 1}}});
  return {{"box", box, solid_of(box)},
          {"prism", prism, solids_of<3, T>(prism)[0]},
          {"cylinder", cylinder, round},
          {"custom", *Custom<3, T>::create(KnownSupport<3, T>{round}), round},
          {"compound", halves, solid_of(box)},
          {"mesh", surface_of(box), solid_of(box)}};
}

template <std::floating_point T>
Rotation<3, T> yaw(double radians) {
  return Rotation<3, T>::from_axis_angle({0, 1, 0}, static_cast<T>(radians));
}

/// Whether no upright plane through `centre` has every point behind it.
template <std::floating_point T>
bool surround(const std::vector<Vec<3, T>>& points, const Vec<3, T>& centre) {
  for (int degrees = 0; degrees < 360; degrees += 2) {
    const double angle = degrees * std::numbers::pi / 180;
    const Vec<3, T> way = vec<3, T>(std::cos(angle), 0, std::sin(angle));
    if (std::ranges::none_of(
            points, [&](const Vec<3, T>& point) { return glm::dot(point - centre, way) > 0; }))
      return false;
  }
  return true;
}

/// Calls `trial(lower, upper, pose, dice)`. The pose sinks the upper one by 0.01.
template <std::floating_point T>
void for_each_stack(std::size_t count, const auto& trial) {
  const std::vector<Drum<T>> all = drums<T>();
  for (const Drum<T>& lower : all) {
    // A mesh is no solid to stand on its end.
    for (const Drum<T>& upper : std::span(all).first(all.size() - 1)) {
      SCOPED_TRACE(std::string(upper.name) + " on " + lower.name);
      for_seeds(count, [&](Dice& dice) {
        Vec<3, T> place = dice.times(dice.point<3, T>(), {0, T(0.05), 1, 1});
        place.y = T(0.99);
        const double any = dice.uniform(0, 7);
        const double angle = dice.pick({0.0, std::numbers::pi / 4, any, any});
        trial(lower, upper, Pose<3, T>{place, yaw<T>(angle)}, dice);
      });
    }
  }
}

template <std::floating_point T>
Manifold<3, T> only_manifold(const Shape<3, T>& a, const Shape<3, T>& b, T margin) {
  std::vector<Manifold<3, T>> all;
  merged_manifolds(a, b, all, margin);
  require(all.size() == 1, "there is one manifold");
  return all[0];
}

TEST_EACH_SCALAR(Patch, ABodyWhoseCentreIsWellOverItsSupportIsHeldUp) {
  for_each_stack<T>(
      40, [](const Drum<T>& lower, const Drum<T>& upper, const Pose<3, T>& pose, Dice& dice) {
        const Spot under(pose.position.x, 0, pose.position.z);
        if (gap({lower.solid}, under) > -0.15) return;
        const Shape<3, T> placed = transformed(upper.shape, pose);
        const T margin = dice.pick({T(0), T(0.05)});
        std::vector<Vec<3, T>> points;
        for (const ContactPoint<3, T>& point :
             (dice.one_in(2) ? only_manifold(lower.shape, placed, margin)
                             : only_manifold(placed, lower.shape, margin))
                 .points) {
          points.push_back(point.position);
          require_near(point.position.y, 0.495, 1e-4, "the height of a point");
          require_at_most(gap({lower.solid}, spot(point.position)), 1e-4, "the gap to the lower");
          require_at_most(gap({upper.solid}, spot(inverse(pose) * point.position)), 1e-4,
                          "the gap to the upper");
        }
        require(surround(points, pose.position), "the points surround the centre");
      });
}

TEST_EACH_SCALAR(Patch, ATremblingBodyKeepsItsPointsAndTheirIds) {
  std::size_t stacks = 0;
  std::size_t changed = 0;
  for_each_stack<T>(
      12, [&](const Drum<T>& lower, const Drum<T>& upper, const Pose<3, T>& pose, Dice& dice) {
        const Manifold<3, T> still =
            only_manifold(lower.shape, transformed(upper.shape, pose), T(0.02));
        bool same = true;
        for (int frame = 0; frame < 6; ++frame) {
          const Vec<3, T> shift = dice.point<3, T>(-1e-4, 1e-4);
          const Pose<3, T> jolt{shift,
                                Rotation<3, T>::from_axis_angle(dice.direction<3, T>(), T(1e-4))};
          const Manifold<3, T> now =
              only_manifold(lower.shape, transformed(upper.shape, pose * jolt), T(0.02));
          same = same && now.points.size() == still.points.size();
          for (const ContactPoint<3, T>& point : now.points) {
            const auto* old = std::ranges::find(still.points, point.id, &ContactPoint<3, T>::id);
            same = same && old != still.points.end();
            if (old != still.points.end())
              require_at_most(glm::distance(old->position, point.position), 0.07, "a point's jump");
          }
        }
        ++stacks;
        changed += same ? 0 : 1;
      });
  // Any rule without a memory has placings at which it is about to choose otherwise.
  EXPECT_LE(changed, stacks / 25);
}

TEST_EACH_SCALAR(Patch, ATiltedEndIsSpannedAndKeepsItsDeepestPoint) {
  const Box<3, T> slab{{0, -1, 0}, {9, 1, 9}};
  const Shape<3, T> mesh = shifted(terrain<T>(18, [](double, double) { return 0; }), {-9, 0, -9});
  const std::vector<Drum<T>> all = drums<T>();
  for (const Shape<3, T>& floor :
       std::vector<Shape<3, T>>{slab, mesh, HalfSpace<3, T>{{0, 1, 0}, 0}}) {
    for (const Drum<T>& drum : std::span(all).first(all.size() - 1)) {
      SCOPED_TRACE(drum.name);
      for_seeds(10, [&](Dice& dice) {
        const Rotation<3, T> tilt = turn<3, T>(dice.uniform(0.01, 0.08));
        const Rotation<3, T> rotation = tilt * yaw<T>(dice.uniform(0, 7));
        const bool sunk = dice.one_in(2);
        const Pose<3, T> pose{vec<3, T>(0.3, sunk ? 0.35 : 0.65, 0.1), rotation};
        const Manifold<3, T> found =
            only_manifold(floor, transformed(drum.shape, pose), sunk ? 0 : T(0.3));
        std::vector<Vec<3, T>> points;
        for (const ContactPoint<3, T>& point : found.points) points.push_back(point.position);
        require(surround(points, pose.position), "the points surround the centre");
        require_near(
            std::ranges::max(found.points, {}, &ContactPoint<3, T>::depth).depth,
            drum.solid.height(spot(inverse(rotation) * vec<3, T>(0, -1))) - pose.position.y, 1e-4,
            "the deepest point");
      });
    }
  }
}

TEST_EACH_SPACE(Patch, PointsThatAreApartNeverDisplaceThoseThatTouch) {
  for_seeds(100, [](Dice& dice) {
    std::vector<Shape<D, T>> parts{Aabb<D, T>{vec<D, T>(-1, 0.03, -1), vec<D, T>(1, 1, 1)}};
    for (std::size_t feet = 1 + dice.below(6); feet > 0; --feet) {
      Vec<D, T> place = dice.point<D, T>(-0.8, 0.8);
      place.y = T(0.019);
      parts.push_back(Sphere<D, T>{place, T(0.02)});
    }
    const Compound<D, T> cabinet = *Compound<D, T>::create(parts);
    const auto floor =
        dice.pick<Shape<D, T>>({block<D, T>(-5, -1, 5, 0), HalfSpace<D, T>{vec<D, T>(0, 1), 0}});
    const auto touching = [&](T margin) {
      std::vector<Manifold<D, T>> all;
      merged_manifolds(floor, cabinet, all, margin);
      std::vector<std::uint32_t> ids;
      for (const ContactPoint<D, T>& point : all.at(0).points) {
        if (point.depth >= 0) ids.push_back(point.id);
      }
      return ids;
    };
    require(touching(T(0.05)) == touching(0), "the same points touch");
  });
}

}  // namespace
}  // namespace choque::test
