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

}  // namespace

void register_worlds() {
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
