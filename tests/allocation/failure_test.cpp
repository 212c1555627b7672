#include <functional>
#include <new>

#include "allocation/allocator.hpp"
#include "support/scenes.hpp"
#include "support/testing.hpp"

namespace choque::test {
namespace {

/// Fails each allocation of `change` in turn, on a new subject each time. It must then look as it
/// did, and must still take the change. Returns how many allocations there were.
template <std::invocable Make, class Subject = std::invoke_result_t<Make>>
std::size_t fail_each_allocation(const Make& make, const std::invocable<Subject&> auto& change,
                                 const std::invocable<Subject&> auto& look) {
  for (std::size_t nth = 0;; ++nth) {
    Subject subject = make();
    failing = allocations + nth;
    bool threw = false;
    try {
      change(subject);
    } catch (const std::bad_alloc&) {
      threw = true;
    }
    failing = ~std::size_t{0};
    if (!threw) return nth;
    Subject spared = make();
    EXPECT_EQ(look(subject), look(spared)) << "after allocation " << nth << " failed";
    change(subject);
    change(spared);
    EXPECT_EQ(look(subject), look(spared)) << "when allocation " << nth << " was tried again";
  }
}

std::vector<double> all_about(const World<2>& world) {
  std::vector<double> all;
  const auto add = [&](const auto&... numbers) {
    (all.push_back(static_cast<double>(numbers)), ...);
  };
  for (const Id id : world.ids())
    add(id.index, id.generation, world.pose(id)->position.x, world.options(id)->layer,
        measure(*world.shape(id)));
  for (const BodyHit& hit : world.overlapping(Circle{{0, 0}, 1e6F})) add(hit.id.index);
  World<2> next = world;
  next.update();
  for (const World<2>* each : {&world, &std::as_const(next)}) {
    for (const auto& contact : each->contacts())
      add(contact.a.index, contact.b.index, contact.depth);
    add(each->manifolds().size(), each->entered().size(), each->exited().size());
  }
  return all;
}

TEST(OutOfMemory, LeavesAWorldAsItWas) {
  const Id id{0, 1};
  const std::vector<std::function<void(World<2>&)>> changes{
      [](World<2>& world) { world.add(Circle{{1, 1}, 3}).value(); },
      [](World<2>& world) { world.add(Circle{{1, 1}, 3}, {}, {.kind = BodyKind::Static}).value(); },
      [&](World<2>& world) { world.remove(id).value(); },
      [&](World<2>& world) { world.set_pose(id, {{5, 5}}).value(); },
      [&](World<2>& world) { world.set_position(id, {5, 5}).value(); },
      [&](World<2>& world) { world.set_poses({id, id}, {{{5, 5}}, {{-9, 9}}}).value(); },
      [&](World<2>& world) { world.set_margin(id, 2).value(); },
      [&](World<2>& world) { world.set_shape(id, Circle{{1, 1}, 3}).value(); },
      [&](World<2>& world) { world.set_options(id, {2, 1, BodyKind::Static}).value(); },
      [&](World<2>& world) { world.move_and_slide(id, {3, 1}).value(); },
      [&](World<2>& world) { CharacterController<2>(id).move(world, {3, 1}).value(); },
      [](World<2>& world) { world = World<2>(world); },
      [](World<2>& world) { world.update(); }};
  std::size_t failures = 0;
  // With 128 the pages are full, and with 2,048 an update has several shares.
  for (const std::size_t count : {1U, 128U, 2048U}) {
    World<2> made = *World<2>::create({.manifolds = true, .margin = 0.1F, .reuse_within = 0.01F});
    for (const Aabb<2>& box : scene_of<2, float>(Layout::Uniform, count)) made.add(box).value();
    made.update();
    for (const Id each : made.ids()) made.set_position(each, {each.index % 3, 0}).value();
    for (const auto& change : std::span(changes).last(count > 128 ? 1 : changes.size()))
      failures += fail_each_allocation([&] { return made; }, change, all_about);
  }
  EXPECT_GT(failures, 100U);
}

TEST(OutOfMemory, LeavesABatchAsItWas) {
  using Balls = SphereBatch<2>;
  const auto full = [] {
    Balls balls{{{1, 2}, 3}};
    while (balls.size() < balls.capacity()) balls.push_back({{4, 5}, 6});
    return balls;
  };
  const Balls larger(std::vector<Circle>(99, {{7, 8}, 9}));
  const std::vector<std::function<void(Balls&)>> changes{
      [](Balls& balls) { balls.push_back({}); }, [](Balls& balls) { balls.reserve(99); },
      [](Balls& balls) { balls.resize(99); }, [&](Balls& balls) { balls = larger; }};
  for (const auto& change : changes) {
    EXPECT_GT(
        fail_each_allocation(
            full, change,
            [](Balls& balls) { return std::vector(balls.radius().begin(), balls.radius().end()); }),
        0U);
  }
}

TEST(OutOfMemory, LeavesAFindersLastPairs) {
  struct Finder {
    PairFinder<2> finder;
    std::span<const Pair> last;
  };
  const std::vector<Aabb<2>> few = scene_of<2, float>(Layout::Uniform, 50);
  const std::vector<Aabb<2>> many = scene_of<2, float>(Layout::Uniform, 3000);
  const auto used = [&] {
    Finder made;
    made.last = *made.finder.find_pairs(few);
    return made;
  };
  const std::vector<std::function<void(Finder&)>> changes{
      [&](Finder& each) { each.last = *each.finder.find_pairs(many); },
      [&](Finder& each) { each.last = *each.finder.find_pairs(many, few); },
      [&](Finder& each) { each.finder.for_each_pair(many, [](Pair) {}).value(); }};
  for (const auto& change : changes) {
    EXPECT_GT(fail_each_allocation(
                  used, change,
                  [](Finder& each) { return std::vector(each.last.begin(), each.last.end()); }),
              0U);
  }
}

}  // namespace
}  // namespace choque::test
