#include <atomic>
#include <chrono>
#include <thread>

#include "suite.hpp"

/// Named world/...
namespace choque::bench {
namespace {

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
    for (int done = 0; done <= frames_run; ++done) {
      move(1);
      world.update();
    }
  }

  /// Moves one body in `stride`.
  void move(std::size_t stride) {
    for (std::size_t i = frames_++ % stride; i < movers_.size(); i += stride) {
      auto& [id, position, velocity] = movers_[i];
      position += velocity;
      for (int axis = 0; axis < 3; ++axis)
        velocity[axis] *= position[axis] < 0 || position[axis] > side_ ? -1.0F : 1.0F;
      world.set_pose(id, {position}).value();
    }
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

void on_two_threads(std::size_t count, WorldTask task) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t i = next++; i < count; i = next++) task(i);
  };
  std::thread helper(work);
  work();
  helper.join();
}

/// Also reports the worst of the calls, and their median.
void time_with_worst(benchmark::State& state, const std::invocable auto& work) {
  std::vector<double> times;
  for ([[maybe_unused]] auto iteration : state) {
    const auto start = std::chrono::steady_clock::now();
    work();
    times.push_back(
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  std::ranges::sort(times);
  state.counters["median"] = times[times.size() / 2];
  state.counters["worst"] = times.back();
}

void add_frames(const std::string& name, std::size_t count, std::size_t stride, int frames_run) {
  add("world/" + name,
      [=](benchmark::State& state) {
        Swarm& swarm = input(name, [&] { return Swarm(count, frames_run); });
        swarm.world.update();
        time_with_worst(state, [&] {
          swarm.move(stride);
          swarm.world.update();
        });
      })
      ->Unit(benchmark::kMillisecond)
      ->Iterations(20);
}

void add_updates(bool threaded) {
  add(threaded ? "world/100k bodies, update, 2 threads" : "world/100k bodies, update, 1 thread",
      [=](benchmark::State& state) {
        Swarm& swarm = input("threads", [] { return Swarm(100'000, 10); });
        for ([[maybe_unused]] auto iteration : state) {
          state.PauseTiming();
          swarm.move(1);
          state.ResumeTiming();
          threaded ? swarm.world.update(on_two_threads).value() : swarm.world.update();
        }
      })
      ->Unit(benchmark::kMillisecond)
      ->UseRealTime()
      ->Iterations(50);
}

void add_changes() {
  add("world/1M bodies, add, move and remove", [](benchmark::State& state) {
    World<3> world;
    Dice dice(1);
    const auto anywhere = [&] { return dice.point<3, float>(0, 100); };
    time_with_worst(state, [&] {
      world.set_position(*world.add(Sphere<3>{{}, 0.5F}, {anywhere()}), anywhere()).value();
      world.remove(*world.add(Sphere<3>{anywhere(), 0.5F})).value();
    });
  })->Iterations(1'000'000);
  add("world/20k coincident bodies, masked", [](benchmark::State& state) {
    time_whole(state, 20'000, [] {
      World<3> world;
      for (int i = 0; i < 20'000; ++i) world.add(Sphere<3>{{}, 1}, {}, {.mask = 0}).value();
      world.update();
      return world.contacts().size();
    });
  })->Unit(benchmark::kMillisecond);
}

/// About 2,000 bodies in 2D that rest on each other, and tremble by a tenth of `reuse_within`.
void add_resting(const std::string& name, bool mixed, float reuse_within) {
  add("world/2D " + name + (reuse_within > 0 ? ", reuse" : ""), [=](benchmark::State& state) {
    World<2> world = *World<2>::create({.margin = 0.02F, .reuse_within = reuse_within});
    world.add(Aabb<2>{{-1, -1}, {80, 0}}, {}, {.kind = BodyKind::Static}).value();
    const std::array<Shape<2>, 4> shapes{
        Box<2>{{0, 0}, {0.5F, 0.5F}}, Circle{{0, 0}, 0.53F},
        Capsule<2>{{-0.05F, 0}, {0.05F, 0}, 0.5F},
        *Convex<2>::hull(
            {{-0.55F, 0}, {-0.4F, -0.5F}, {0.4F, -0.5F}, {0.55F, 0}, {0.4F, 0.5F}, {-0.4F, 0.5F}})};
    Dice dice(1);
    std::vector<Id> ids;
    std::array<std::vector<Pose<2>>, 2> frames;
    for (int row = 0; row < 63; ++row) {
      for (int column = row; column < 63; ++column) {
        ids.push_back(*world.add(shapes[mixed ? dice.below(shapes.size()) : 0]));
        for (std::vector<Pose<2>>& poses : frames)
          poses.push_back({Vec<2>(1.05 * (column - row / 2.0), 0.495 + 0.995 * row) +
                               dice.point<2, float>(-5e-5, 5e-5),
                           Rotation<2>::from_angle(static_cast<float>(dice.uniform(-5e-5, 5e-5)))});
      }
    }
    std::size_t frame = 0;
    for ([[maybe_unused]] auto iteration : state) {
      world.set_poses(ids, frames[frame++ % 2]).value();
      world.update();
    }
    state.counters["manifolds"] = static_cast<double>(world.manifolds().size());
  })->Unit(benchmark::kMillisecond);
}

World<3> crowd_of(std::size_t count) {
  World<3> world = *World<3>::create({.mask_rule = MaskRule::Both});
  Dice dice(1);
  for (std::size_t i = 0; i < count; ++i)
    world
        .add(Sphere<3>{dice.point<3, float>(), 0.5F}, {},
             {.layer = 1U << i % 3, .mask = 1U << (i + 1) % 3})
        .value();
  world.update();
  return world;
}

void add_crowd(std::size_t count) {
  add("world/a tenth moving in a crowd with cyclic masks/" + std::to_string(count),
      [=](benchmark::State& state) {
        World<3> world = crowd_of(count);
        const std::vector<Id> ids = world.ids();
        Dice dice(2);
        for ([[maybe_unused]] auto round : state) {
          for (std::size_t i = 0; i < count; i += 10)
            world.set_position(ids[i], dice.point<3, float>() / 100.0F).value();
          world.update();
        }
      })
      ->Unit(benchmark::kMillisecond);
  add("world/crowd with cyclic masks/" + std::to_string(count), [=](benchmark::State& state) {
    time_whole(state, count, [&] { return crowd_of(count).contacts().size(); });
  })->Unit(benchmark::kMillisecond);
}

void add_terrain() {
  constexpr std::size_t side = 2049;
  const auto flat = [] {
    return *HeightField<>::create(std::vector<float>(side * side), side, {1, 1});
  };
  add("world/terrain of 2049 x 2049, rebuild", [](benchmark::State& state) {
    const std::vector<float> heights(side * side);
    time_whole(state, 1, [&] { return HeightField<>::create(heights, side, {1, 1}); });
  })->Unit(benchmark::kMicrosecond);
  add("world/terrain of 2049 x 2049, edit 16 x 16", [=](benchmark::State& state) {
    const HeightField<> field = flat();
    const std::vector<float> crater(256, -1);
    time_whole(state, 1, [&] { return field.with_heights(1000, 1000, crater, 16); });
  })->Unit(benchmark::kMicrosecond);
  for (const int height : {100, 100'000}) {
    add("world/drop onto terrain/" + std::to_string(height), [=](benchmark::State& state) {
      World<3> world;
      world.add(flat(), {}, {.kind = BodyKind::Static}).value();
      const Vec<3> start(1000, height, 1000);
      CharacterController<3> hero(
          *world.add(Capsule<3>{{0, 0.3F, 0}, {0, 1.5F, 0}, 0.3F}, {start}));
      time_whole(state, 1, [&] { return hero.plan(world, {0, -2 * start.y, 0}); });
    })->Unit(benchmark::kMicrosecond);
  }
}

}  // namespace

void register_worlds() {
  add_terrain();
  for (const float reuse_within : {0.0F, 0.001F}) {
    add_resting("pyramid", false, reuse_within);
    add_resting("mixed pile", true, reuse_within);
  }
  add_crowd(2000);
  add_crowd(20'000);
  add_crowd(200'000);
  add_updates(false);
  add_updates(true);
  add_changes();
  add_frames("1M bodies, all move", 1'000'000, 1, 3);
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

}  // namespace choque::bench
