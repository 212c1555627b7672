#include "suite.hpp"
#include "support/build.hpp"

/// Named broad/... and mesh/...
namespace choque::bench {
namespace {

using test::Layout;
using test::scene_of;

void add_lesson(bool with_broadphase) {
  add(with_broadphase ? "broad/1000 shapes/with" : "broad/1000 shapes/without",
      [=](benchmark::State& state) {
        Dice dice(1);
        std::vector<Box<2>> shapes(1000);
        for (Box<2>& box : shapes)
          box = {dice.point<2, float>(0, 100), dice.point<2, float>(0.5, 1.5),
                 dice.rotation<2, float>()};
        std::vector<Aabb<2>> boxes(shapes.size());
        PairFinder<2> finder;
        time_whole(state, 1000 * 999 / 2, [&] {
          int hits = 0;
          if (with_broadphase) {
            std::ranges::transform(shapes, boxes.begin(), bounds<Box<2>>);
            for (const auto [a, b] : *finder.find_pairs(boxes))
              hits += overlaps(shapes[a], shapes[b]) ? 1 : 0;
            return hits;
          }
          for (std::size_t a = 0; a < shapes.size(); ++a) {
            for (std::size_t b = 0; b < a; ++b) hits += overlaps(shapes[a], shapes[b]) ? 1 : 0;
          }
          return hits;
        });
      })
      ->Unit(benchmark::kMillisecond);
}

template <int D>
void add_pairs(std::size_t layout, std::size_t count) {
  const std::string name = "broad/" + std::to_string(D) + "D/" +
                           std::string(test::layout_names[layout]) + '/' + std::to_string(count);
  add(name, [=](benchmark::State& state) {
    const auto& boxes =
        input(name, [&] { return scene_of<D>(static_cast<Layout>(layout), count); });
    PairFinder<D> finder;
    state.counters["pairs"] = static_cast<double>(finder.find_pairs(boxes)->size());
    time_whole(state, count, [&] { return finder.find_pairs(boxes)->size(); });
  })->Unit(benchmark::kMillisecond);
}

template <int D>
void add_broadphase() {
  for (std::size_t count = 1000; count <= 1'000'000; count *= 10) add_pairs<D>(0, count);
  for (std::size_t layout = 0; layout < test::layout_names.size(); ++layout) {
    for (const std::size_t count : {20'000U, 200'000U}) add_pairs<D>(layout, count);
  }
}

Mesh<> hills() {
  return test::terrain<float>(
      708, [](double x, double z) { return 354 + 20 * std::sin(x / 30) * std::cos(z / 20); });
}

void add_mesh() {
  add("mesh/1M triangles/build", [](benchmark::State& state) {
    time_whole(state, 1'000'000, hills);
  })->Unit(benchmark::kMillisecond);
  add("mesh/1M triangles/ray", [](benchmark::State& state) {
    const Mesh<>& mesh = input("hills", hills);
    time_each(state, rays_through(708), [&](const Ray<3>& ray) { return raycast(mesh, ray); });
  });
  add("mesh/1M triangles/move_and_slide", [](benchmark::State& state) {
    World<3> world;
    world.add(input("hills", hills), {}, {.kind = BodyKind::Static}).value();
    const Id walker = *world.add(Capsule<3>{{0, 0.5F, 0}, {0, 1.5F, 0}, 0.5F}, {{354, 400, 354}});
    world.move_and_slide(walker, {0, -100, 0}).value();
    float angle = 0;
    time_whole(state, 1, [&] {
      angle += 0.002F;
      return world.move_and_slide(walker, Vec<3>(std::cos(angle), -1, std::sin(angle)) * 0.1F)
          ->position;
    });
  });
}

}  // namespace

void register_scenes() {
  add_lesson(false);
  add_lesson(true);
  add_broadphase<2>();
  add_broadphase<3>();
  add_mesh();
}

}  // namespace choque::bench
