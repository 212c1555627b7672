#include "../1.0/check.hpp"

using namespace choque;
using namespace released;

template <int D, class T>
void worlds() {
  const WorldOptions<T> options{
      .manifolds = true, .margin = T(0.5), .mask_rule = MaskRule::Both, .max_pairs = 100};
  CHECK(WorldOptions<T>().mask_rule == MaskRule::Either && !World<D, T>::create({.margin = -1}));
  World<D, T> world = *World<D, T>::create(options);
  const Id floor = *world.add(HalfSpace<D, T>{at<D, T>(0, 1), 0}, {},
                              {.kind = BodyKind::Static, .user_data = 7});
  const Sphere<D, T> ball{at<D, T>(0, 0), 1};
  const Id id = *world.add(ball);
  CHECK(world.set_position(id, at<D, T>(0, 1.25)) && world.ids().size() == 2);
  CHECK(world.update([](std::size_t count, WorldTask task) {
    for (std::size_t i = 0; i < count; ++i) task(i);
  }));
  CHECK(world.contacts().empty() && world.manifolds().size() == 1);
  const BodyManifold<D, T>& resting = world.manifolds()[0];
  CHECK(resting.a == floor && resting.b == id && is(resting.depth, -0.25) &&
        resting.points.size() == 1);

  const BodyPredicate is_floor = [](const BodyHit& body) { return body.user_data == 7; };
  const BodySeparation<D, T> nearest = *world.nearest(at<D, T>(0, 5), {.accept = is_floor});
  CHECK(nearest.id == floor && is(nearest.distance, 5));
  const Sphere<D, T> above{at<D, T>(0, 9), 1};
  CHECK(world.nearest(above)->id == id && !world.nearest(above, {}, 1));
  const Ray<D, T> down{above.center, at<D, T>(0, -9)};
  CHECK(world.raycast_any(down) && world.sweep_all(above, down.direction).size() == 2);

  std::vector<BodyHit> bodies;
  world.overlapping(ball, bodies);
  CHECK(bodies.size() == 2);
  world.overlapping(at<D, T>(0, 1), bodies);
  CHECK(bodies.size() == 1);
  std::vector<BodyRayHit<D, T>> crossed;
  world.raycast_all(down, crossed);
  std::vector<BodySweepHit<D, T>> met;
  world.sweep_all(above, down.direction, met);
  CHECK(crossed.size() == 2 && met.size() == 2 &&
        !world.move_and_slide(id, down.direction)->crushed);
}

template <int D, class T>
void characters() {
  World<D, T> world;
  const auto slab = [&](double low, double high, bool one_way) {
    return *world.add(Aabb<D, T>{at<D, T>(-9, low, -9), at<D, T>(9, high, 9)}, {},
                      {.kind = BodyKind::Static, .user_data = 3, .one_way = one_way});
  };
  const Id ground = slab(-1, 0, false);
  const Id shelf = slab(2.9, 3, true);
  slab(6, 7, false);
  const Id id = *world.add(Sphere<D, T>{at<D, T>(0, 0.5), T(0.5)}, {at<D, T>(0, 4)});
  const CharacterOptions<D, T> options{
      .up = at<D, T>(0, 1), .max_slope = 1, .step_height = T(0.3), .snap_distance = T(0.1)};
  CharacterController<D, T> hero(id, options);
  CHECK(hero.id() == id && is(hero.options().max_slope, 1));

  CHECK(is(hero.plan(world, at<D, T>(0, -9))->position, 0, 3) &&
        is(world.pose(id)->position, 0, 4));
  const CharacterMove<D, T> landed = *hero.move(world, at<D, T>(0, -9));
  CHECK(landed.on_floor && landed.floor->id == shelf && landed.floor->user_data == 3 &&
        is(landed.remaining, 0, 0));
  const CharacterHits<D, T>& hits = landed.hits;
  CHECK(!hits.empty() && hits.size() <= hits.capacity && hits[0].id == shelf);
  for (const CharacterHit<D, T>& hit : hits)
    CHECK(hit.part == 0 && is(hit.point, 0, 3) && is(hit.normal, 0, 1));

  hero.drop_through();
  CHECK(hero.move(world, at<D, T>(0, -9))->floor->id == ground);
  CHECK(fails_with(hero.set_shape(world, Sphere<D, T>{at<D, T>(0, 4), 4}), ErrorCode::NoRoom));
}

int main() {
  IN_EACH_SPACE(worlds);
  IN_EACH_SPACE(characters);
  return exit_code();
}
