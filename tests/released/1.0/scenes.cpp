#include <set>
#include <unordered_set>
#include <vector>

#include "check.hpp"

using namespace choque;
using namespace released;

static_assert(BoxRange<std::vector<Aabb<2>>> && !BoxRange<std::vector<Circle>>);
static_assert(std::same_as<World<3>::Id, Id> && Pair{0, 2} < Pair{.a = 1, .b = 0});

namespace {

template <int D, class T>
std::vector<Aabb<D, T>> three_boxes() {
  return {{at<D, T>(0, 0), at<D, T>(2, 2)},
          {at<D, T>(5, 0), at<D, T>(6, 2)},
          {at<D, T>(1, 1), at<D, T>(5, 3)}};
}

template <int D, class T>
void pairs() {
  const std::vector<Aabb<D, T>> boxes = three_boxes<D, T>();
  const std::vector<Pair> found = *find_pairs(boxes);
  CHECK(std::set<Pair>(found.begin(), found.end()) == std::set<Pair>{{0, 2}, {1, 2}});
  CHECK(find_pairs(boxes, boxes)->size() == 7 && find_pairs(boxes, boxes, {.max_pairs = 7}));
  CHECK(fails_with(find_pairs(boxes, {.max_pairs = 1}), ErrorCode::LimitExceeded));

  PairFinder<D, T> first(PairOptions{.max_pairs = 9, .isa = Isa::scalar()});
  PairFinder<D, T> finder;
  finder = PairFinder<D, T>(std::move(first));
  const typename PairFinder<D, T>::Boxes all(boxes);
  for (const auto [a, b] : *finder.find_pairs(all)) CHECK(a < 2 && b == 2);
  CHECK(finder.find_pairs(boxes, all.first(1))->size() == 2);
  int count = 0;
  const auto counter = [&](Pair) { ++count; };
  CHECK(finder.for_each_pair(boxes, typename PairFinder<D, T>::Visitor(counter)) && count == 2);
  CHECK(finder.for_each_pair(boxes, boxes, [&](Pair) { return ++count < 4; }) && count == 4);
}

template <int D, class T>
void trees() {
  using Tree = Bvh<D, T>;
  const Tree tree = *Tree::create(three_boxes<D, T>());
  CHECK(tree.size() == 3 && tree.depth() >= 1 && Tree().size() == 0);
  std::set<std::uint32_t> seen;
  const auto note = [&](std::uint32_t index) { seen.insert(index); };
  tree.containing(at<D, T>(0, 0), typename Tree::Visitor(note));
  tree.overlapping({at<D, T>(6, 0), at<D, T>(7, 1)}, note);
  CHECK(seen == std::set<std::uint32_t>{0, 1});

  const Ray<D, T> ray{at<D, T>(9, 0.5), at<D, T>(-1, 0)};
  const auto [index, t] = *tree.raycast(ray);
  const Aabb<D, T> mover{at<D, T>(3, 5), at<D, T>(4, 6)};
  const typename Tree::Hit hit = *tree.sweep(mover, at<D, T>(0, -4));
  CHECK(index == 1 && is(t, 3) && hit.index == 2 && is(hit.t, 0.5));
  int count = 0;
  const auto counter = [&](std::uint32_t, T) { return static_cast<T>(100 + count++); };
  tree.raycast(ray, typename Tree::CastVisitor(counter));
  tree.sweep(mover, at<D, T>(0, -4), counter);
  CHECK(count == 3);
}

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
  CHECK(Bvh<2>::create({{{0, 0}, {1, 1}}, {{2, 0}, {3, 1}}})->raycast({{5, 0}, {-1, 0}})->index ==
        1);
}

}  // namespace

int main() {
  IN_EACH_SPACE(pairs);
  IN_EACH_SPACE(trees);
  IN_EACH_SPACE(bodies_and_events);
  IN_EACH_SPACE(world_queries);
  IN_EACH_SPACE(characters);
  braced_arguments();
  return exit_code();
}
