#include "support/speed_table.hpp"

using namespace choque;
using namespace docs;

/// The lesson's cases. In 3D they get a third coordinate, and the same answers.
template <int D>
void show_lesson(const Rotation<D>& eighth_turn) {
  const auto at = [](float x, float y = 0) { return Vec<D>(Vec<3>(x, y, 0)); };
  const auto square = [&](float x, float y) { return Aabb<D>::from_corner(at(x, y), Vec<D>(4)); };
  const auto box = [&](float x, float half) { return Box<D>{at(x), Vec<D>(half)}; };
  const auto diamond = [&](float x) { return Box<D>{at(x), Vec<D>(1), eighth_turn}; };
  const auto ball = [&](float x, float radius) { return Sphere<D>{at(x), radius}; };
  say("In ", D, "D");
  say("  AABBs at (0, 0) and (3, 3):   ", collide(square(0, 0), square(3, 3)));
  say("  AABBs at (0, 0) and (5, 0):   ", collide(square(0, 0), square(5, 0)));
  say("  radius 2, centres 3 apart:    ", collide(ball(0, 2), ball(3, 2)));
  say("  radius 1, centres 3 apart:    ", collide(ball(0, 1), ball(3, 1)));
  say("  square and diamond at x = 2:  ", collide(box(0, 1), diamond(2)));
  say("  square and diamond at x = 3:  ", collide(box(0, 1), diamond(3)));
  say("  unit squares 0.5 apart:       ", collide(box(0, 0.5F), box(0.5F, 0.5F)));
  say("  unit squares 2 apart:         ", collide(box(0, 0.5F), box(2, 0.5F)));
  say("  radius 1, centres 1.5 apart:  ", collide(ball(0, 1), ball(1.5F, 1)));
  say("  2 x 2 inside 10 x 10:         ", collide(box(0, 5), box(1, 1)), "\n");
}

int main() {
  const auto about_z = Rotation<3>::from_axis_angle({0, 0, 1}, 45 * degrees);
  show_lesson<2>(Rotation<2>::from_angle(45 * degrees));
  show_lesson<3>(about_z);

  say("Two boxes that only an edge axis separates");
  const Box<3> below{{0, 0, 0}, {1, 1, 1}, Rotation<3>::from_axis_angle({1, 0, 0}, 45 * degrees)};
  std::cout << explain(below, Box<3>{{0, 2.9F, 0}, {1, 1, 1}, about_z});

  say("\nTimings on this machine, for each test");
  print_speed_header();
  print_speed_row<Sphere<3>>(1024, "spheres");
  print_speed_row<Aabb<3>>(1024, "AABBs");
  print_speed_row<Box<3>>(1024, "boxes");
}
