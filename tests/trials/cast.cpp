#include "trials/scene.hpp"
#include "trials/trials.hpp"

namespace choque::test {
namespace {

/// `error` is what the pair is allowed, and also covers the rounding of `t`.
template <int D, class T>
bool check_sweep(const Scene<D, T>& scene, const Vec<D, T>& motion, Real error) {
  const auto hit = sweep(scene.a, motion, scene.b);
  const bool starts_apart = scene.truth.length > error;
  const Spot travel = spot(motion) * Real{hit ? hit->t : 1};
  // A shape that starts sunk may go on at that depth, which is at most that of the way out.
  const auto way_out = starts_apart || scene.convex() ? std::nullopt : push_out(scene.b, scene.a);
  const Real sunk = way_out ? glm::length(spot(*way_out)) : std::max(-scene.truth.length, Real{0});
  require_at_most(-gap(swept(scene.solid_a, travel), scene.solid_b).length, sunk + error,
                  "the depth of the free path");
  if (!hit) return false;

  const Solid a = scene.solid_a.at(hit->part_a).moved(travel);
  const Solid& b = scene.solid_b.at(hit->part_b);
  const Spot normal = unit_normal(hit->normal);
  require(hit->t >= 0 && hit->t <= 1, "t is within the motion");
  require(glm::dot(normal, spot(motion)) > 0, "the motion leads into the surface hit");
  require_at_most(gap(a, b).length, error, "the gap at the impact");
  // Rounding the ends of a thin disc would turn it.
  if (a.discs.empty())
    require_at_most(distance(shifted(scene.a, Vec<D, T>(travel)), scene.b).distance, error,
                    "the distance at the impact");
  if (starts_apart) {
    require_at_most(gap({a}, spot(hit->point)), error, "the gap from the impact to a");
    require_at_most(gap({b}, spot(hit->point)), error, "the gap from the impact to b");
    if (scene.convex())
      require_near(a.height(normal), -b.height(-normal), error, "the plane of the impact");
  }
  return true;
}

template <int D, class T>
bool check_ray(const Scene<D, T>& scene, const Ray<D, T>& ray, Real error) {
  const auto hit = raycast(scene.a, ray);
  const Spot travel = spot(ray.direction) * Real{hit ? hit->t : ray.max_t};
  if (hit && hit->t == 0) {
    require_at_most(scene.truth.length, error, "the gap at a hit from inside");
    return true;
  }
  require_at_most(-gap(scene.solid_a, swept(scene.solid_b, travel)).length, error,
                  "the depth of the free ray");
  if (!hit) return false;

  const Solid& piece = scene.solid_a.at(hit->part);
  const Spot point = spot(ray.origin) + travel;
  const Spot normal = unit_normal(hit->normal);
  require(hit->t > 0 && hit->t <= ray.max_t, "t is within the ray");
  require_at_most(glm::distance(point, spot(hit->point)), error, "the error of the point");
  require_near(gap({piece}, point), 0, error, "the gap at the hit");
  require_near(piece.height(normal), glm::dot(point, normal), error, "the plane of the hit");
  require_at_most(glm::dot(normal, glm::normalize(travel)), accuracy<T>,
                  "the normal's share along the ray");
  return true;
}

template <int D, class T>
void check_point(const Scene<D, T>& scene, const Vec<D, T>& point) {
  const Spot nearest = spot(closest_point(scene.a, point));
  require_near(glm::distance(nearest, spot(point)), std::max(scene.truth.length, Real{0}),
               scene.error, "the way to the closest point");
  require_at_most(gap(scene.solid_a, nearest), scene.error, "the gap at the closest point");
  if (std::abs(scene.truth.length) > scene.error && scene.a.kind() != ShapeKind::Mesh) {
    require(contains(scene.a, point) == (scene.truth.length < 0), "contains");
  }
}

/// In a compound, it is no shallower than in one part, and the ball of that radius lies inside.
template <int D, class T>
void check_signed_distance(const Scene<D, T>& scene, const Vec<D, T>& point, Dice& dice) {
  const Real found = signed_distance(scene.a, point);
  if (scene.convex() || scene.truth.length > 0 || scene.a.kind() != ShapeKind::Compound)
    return require_near(scene.a.kind() == ShapeKind::Mesh ? std::abs(found) : found,
                        scene.truth.length, scene.error, "the signed distance");
  require_at_most(found, scene.truth.length + scene.error, "the signed distance");
  for (int sample = 0; sample < 24; ++sample)
    require_at_most(gap(scene.solid_a, spot(point) + spot(dice.direction<D, T>()) * found),
                    scene.error, "the gap at the signed distance");
}

/// Mostly towards `target`, and now and then along the grid.
template <int D, class T>
Vec<D, T> aim(Stage<D, T>& stage, const Spot& from, const Spot& target) {
  const Vec<D, T> wobble = stage.offset();
  const Vec<D, T> towards(target - from);
  const Vec<D, T> drawn =
      stage.dice.pick({wobble, towards, towards + wobble, towards + wobble / T(4)});
  return drawn * stage.dice.template pick<T>({T(0.5), 1, 2, 4});
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
void Trials<D, T>::sweep(Dice& dice, std::size_t kind_a, std::size_t kind_b, Tally& tally) {
  Stage<D, T> stage(dice);
  const auto near = Scene<D, T>::draw(stage, kind_a, kind_b);
  if (near.unbounded()) return;
  const auto scene =
      dice.one_in(3) ? near : Scene<D, T>(shifted(near.a, stage.offset() * T(4)), near.b);
  const Vec<D, T> motion = aim(stage, scene.solid_a[0].points[0], scene.solid_b[0].points[0]);
  const Real error = tolerance(swept(scene.solid_a, spot(motion)), scene.solid_b, accuracy<T>,
                               std::numeric_limits<T>::epsilon());
  scene.described("\n  motion " + text(motion),
                  [&] { ++(check_sweep(scene, motion, error) ? tally.hits : tally.misses); });
}

template <int D, class T>
  requires Space<D, T>
void Trials<D, T>::ray(Dice& dice, std::size_t kind, Tally& tally) {
  Stage<D, T> stage(dice);
  const Shape<D, T> shape = generators<D, T>()[kind].make(stage);
  Vec<D, T> origin = stage.place();
  origin += dice.times(stage.offset(), {0, 1, 4, 1000});
  const Scene<D, T> scene(shape, Sphere<D, T>{origin, 0});
  const Ray<D, T> ray{origin, aim(stage, spot(origin), scene.solid_a[0].points[0]), 3};
  const Real error = tolerance(scene.solid_a, swept(scene.solid_b, spot(ray.direction)),
                               accuracy<T>, std::numeric_limits<T>::epsilon());
  scene.described("\n  direction " + text(ray.direction), [&] {
    check_point(scene, origin);
    check_signed_distance(scene, origin, dice);
    ++(check_ray(scene, ray, error) ? tally.hits : tally.misses);
  });
}

CHOQUE_TRIAL(sweep, Dice&, std::size_t, std::size_t, Tally&);
CHOQUE_TRIAL(ray, Dice&, std::size_t, Tally&);

}  // namespace choque::test
