#include "suite.hpp"
#include "support/build.hpp"

/// Named broad/..., world/... and mesh/...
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

/// Spheres that drift through a cube, and bounce off its walls.
class Swarm {
 public:
  Swarm(std::size_t count, int frames_run) : side_(static_cast<float>(test::side_for(count, 3))) {
    Dice dice(1);
    while (movers_.size() < count) {
      const Vec<3> position = dice.point<3, float>(0, side_);
      movers_.push_back({*world.add(Sphere<3>{Vec<3>(0), 0.5F}, {position}), position,
                         dice.direction<3, float>() * 0.05F});
    }
    for (int done = 0; done <= frames_run; ++done) frame(1);
  }

  /// Moves one body in `stride`.
  std::size_t frame(std::size_t stride) {
    for (std::size_t i = frames_++ % stride; i < movers_.size(); i += stride) {
      auto& [id, position, velocity] = movers_[i];
      position += velocity;
      for (int axis = 0; axis < 3; ++axis)
        velocity[axis] *= position[axis] < 0 || position[axis] > side_ ? -1.0F : 1.0F;
      world.set_pose(id, {position}).value();
    }
    world.update();
    return world.contacts().size();
  }

  World<3> world;

 private:
  struct Mover {
    Id id;
    Vec<3> position;
    Vec<3> velocity;
  };

  float side_;
  std::vector<Mover> movers_;
  std::size_t frames_ = 0;
};

void add_frames(const std::string& name, std::size_t count, std::size_t stride, int frames_run) {
  add("world/" + name,
      [=](benchmark::State& state) {
        Swarm& swarm = input(name, [&] { return Swarm(count, frames_run); });
        time_whole(state, count, [&] { return swarm.frame(stride); });
      })
      ->Unit(benchmark::kMillisecond)
      ->Iterations(20);
}

void add_world() {
  add_frames("100k bodies, all move", 100'000, 1, 10);
  add_frames("100k bodies, 1% move", 100'000, 100, 10);
  add_frames("10k bodies, after 10 frames", 10'000, 1, 10);
  add_frames("10k bodies, after 1000 frames", 10'000, 1, 1000);
  add("world/100k bodies, ray", [](benchmark::State& state) {
    const World<3>& world = input("still swarm", [] { return Swarm(100'000, 0); }).world;
    time_each(state, rays_through(test::side_for(100'000, 3)),
              [&](const Ray<3>& ray) { return world.raycast(ray); });
  });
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
  add_world();
  add_mesh();
}

}  // namespace choque::bench
