#include <atomic>
#include <thread>

#include "support/show.hpp"

using namespace choque;
using docs::say;

int main() {
  World<3> world;
  for (int i = 0; i < 20'000; ++i) {
    const int row = i / 100;
    world.add(Sphere<3>{Vec<3>(i % 100, row, 0), 0.55F}).value();
  }

  // [jobs]
  // A game would hand the tasks to threads that it keeps.
  const auto jobs = [](std::size_t count, WorldTask task) {
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
      for (std::size_t i = next++; i < count; i = next++) task(i);
    };
    const std::jthread helper(work);
    work();
  };
  if (const Result<void> done = world.update(jobs); !done) say(done.error().message);
  // [jobs]
  say(world.contacts().size(), " contacts");
}
