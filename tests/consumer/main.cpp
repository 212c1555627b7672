#include <choque/choque.hpp>
#include <cstdio>

/// Prints answers to the last bit, so that builds with different flags can be compared.
int main() {
  using namespace choque;
  const auto print = [](float value) { std::printf("%a\n", static_cast<double>(value)); };
  const Box<3> box{{0, 0, 0}, {1, 2, 3}, Rotation<3>::from_quat(glm::quat(0.9F, 0.1F, 0.2F, 0.3F))};
  const Convex<3> wedge = *Convex<3>::hull({{1, 0, 0}, {4, 0, 1}, {2, 3, 0}, {2, 1, 2}});
  const Sphere<3> ball{{9, 0.3F, 0}, 1};
  const auto contact = manifold(box, wedge);
  const auto hit = raycast(wedge, {ball.center, {-1, 0.1F, 0.1F}});
  if (!contact || !hit) return 1;
  print(contact->depth);
  print(contact->points[0].position.y);
  print(hit->t);
  print(distance(ball, box).distance);

  World<3> world;
  world.add(box).value();
  print(world.move_and_slide(*world.add(ball), {-9, 0, 0})->position.z);
  HitMask hits;
  const bool batch_works = overlaps(ball, SphereBatch<3>{ball, {}}, hits) == 1;
  return batch_works && find_pairs(std::array{bounds(box), bounds(wedge)})->size() == 1 ? 0 : 1;
}
