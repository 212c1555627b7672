#include <unordered_set>
#include <vector>

#include "check.hpp"

using namespace choque;
using namespace released;

namespace {

template <int D, class T>
void bodies_and_events() {
  World<D, T> world;
  const Sphere<D, T> ball{at<D, T>(0, 0), 1};
  const Id a = *world.add(ball);
  const Id b = *world.add(ball, {at<D, T>(1.5, 0)},
                          {.layer = 2, .mask = 1, .kind = BodyKind::Trigger, .user_data = 42});
  CHECK(world.size() == 2 && world.contains(a) && !world.contains(Id{}) && a < b);
  CHECK(std::unordered_set<Id>{a, b, {.index = a.index, .generation = a.generation}}.size() == 2);
  CHECK(is(world.pose(b)->position, 1.5, 0) && world.shape(b)->kind() == ShapeKind::Sphere);
  CHECK(world.options(b)->user_data == 42 && world.options(a)->kind == BodyKind::Dynamic);
  CHECK(world.options(a)->layer == 1 && world.options(a)->mask == ~0U);

  world.update();
  const BodyContact<D, T> contact = world.contacts()[0];
  CHECK(contact.a == a && contact.b == b && is(contact.depth, 0.5) && is(contact.normal, 1, 0));
  CHECK(contact.trigger && contact.user_data_a == 0 && contact.user_data_b == 42);
  const auto [first, second, data_a, data_b, trigger] = world.entered()[0];
  CHECK(first == a && second == b && data_a == 0 && data_b == 42 && trigger);

  World<D, T> copy = world;
  CHECK(copy.set_pose(b, {at<D, T>(9, 0)}) && copy.set_shape(b, Box<D, T>{}));
  CHECK(copy.set_options(a, {.kind = BodyKind::Static}) && world.remove(b));
  for (World<D, T>* each : {&copy, &world}) {
    each->update();
    const std::span<const BodyPair> exits = each->exited();
    CHECK(exits.size() == 1 && exits[0].b == b && each->contacts().empty());
  }
  CHECK(fails_with(world.remove(b), ErrorCode::StaleId));
  world = World<D, T>(std::move(copy));
  CHECK(world.contains(b));
  world.clear();
  CHECK(world.size() == 0 && !world.contains(b));
}

template <int D, class T>
void world_queries() {
  World<D, T> world;
  const Sphere<D, T> ball{at<D, T>(0, 0), 1};
  const Id near = *world.add(ball, {at<D, T>(3, 0)}, {.user_data = 7});
  const Id far = *world.add(ball, {at<D, T>(6, 0)}, {.layer = 2});
  const Id zone = *world.add(ball, {at<D, T>(9, 0)}, {.kind = BodyKind::Trigger});
  const auto [id, user_data] = world.overlapping(at<D, T>(3, 0))[0];
  const std::vector<BodyHit> hits = world.overlapping(Sphere<D, T>{at<D, T>(6, 0), 5});
  CHECK(id == near && user_data == 7 && hits.size() == 2 && hits[1].id == far);

  const Ray<D, T> ray{at<D, T>(0, 0), at<D, T>(1, 0)};
  const BodyRayHit<D, T> hit = *world.raycast(ray);
  CHECK(hit.id == near && hit.user_data == 7 && is(hit.t, 2) && is(hit.normal, -1, 0));
  CHECK(world.raycast(ray, {.ignore = near})->id == far && world.raycast_any(ray));
  CHECK(world.raycast_any(ray, {.mask = 2})->id == far && world.raycast_all(ray).size() == 2);
  const QueryFilter everything{.mask = ~0U, .ignore = {}, .triggers = true};
  CHECK(world.raycast_all(ray, everything).back().id == zone);
  const BodySweepHit<D, T> impact = *world.sweep(ball, at<D, T>(4, 0));
  CHECK(impact.id == near && is(impact.t, 0.25) && is(impact.point, 2, 0));
  CHECK(!world.sweep(ball, at<D, T>(3, 0), {.mask = 2}));
}

template <int D, class T>
void characters() {
  World<D, T> world;
  const BodyOptions fixed{.kind = BodyKind::Static};
  CHECK(world.add(Aabb<D, T>{at<D, T>(-9, -1, -9), at<D, T>(9, 0, 9)}, {}, fixed));
  CHECK(world.add(Aabb<D, T>{at<D, T>(3, 0, -9), at<D, T>(4, 9, 9)}, {}, fixed));
  const Id hero = *world.add(Sphere<D, T>{at<D, T>(0, 1), 1}, {at<D, T>(0, 1)});
  const SlideResult<D, T> moved = *world.move_and_slide(hero, at<D, T>(4, -4));
  CHECK(glm::length(moved.position - at<D, T>(2, 0)) < T(0.01));
  CHECK(moved.on_floor && moved.on_wall && !moved.on_ceiling);
  CHECK(is(moved.floor_normal, 0, 1) && is(moved.wall_normal, -1, 0));
  const SlideOptions<D, T> hanging{.up = at<D, T>(0, -1), .max_slope = 1};
  CHECK(world.move_and_slide(hero, at<D, T>(0, -1), hanging)->on_ceiling);
  CHECK(fails_with(world.move_and_slide(hero, at<D, T>(0, 0), {.max_slope = 9}),
                   ErrorCode::InvalidOption));
}

void braced_arguments() {
  World<2> world;
  const Id id = *world.add(Circle{{0, 0}, 1}, {{5, 0}});
  CHECK(world.raycast({{0, 0}, {1, 0}})->id == id &&
        world.raycast_all({{0, 0}, {1, 0}}, {}).size() == 1);
  CHECK(world.overlapping(Vec<2>{5, 0}, {}).size() == 1 && world.overlapping({5, 1}).size() == 1);
  CHECK(world.overlapping(Circle{{5, 0}, 1}, {}).size() == 1 && world.sweep(Circle{}, {9, 0}, {}));
  CHECK(world.set_pose(id, {{0, 0}}) && is(world.move_and_slide(id, {1, 2}, {})->position, 1, 2));
}

template <int D, class T>
void margins_and_lists() {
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
void controllers() {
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

}  // namespace

int main() {
  IN_EACH_SPACE(bodies_and_events);
  IN_EACH_SPACE(world_queries);
  IN_EACH_SPACE(margins_and_lists);
  IN_EACH_SPACE(characters);
  IN_EACH_SPACE(controllers);
  braced_arguments();
  return exit_code();
}
