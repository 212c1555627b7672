#include "support/show.hpp"

using namespace choque;
using docs::say;

int main() {
  // [batch]
  SphereBatch<2> enemies{{{0, 0}, 1}, {{5, 0}, 1}, {{9, 0}, 1}};
  for (float& y : enemies.center(1)) y += 0.5F;  // columns are writable

  HitMask hits;  // keep it between frames
  overlaps(Circle{{7, 0}, 2}, enemies, hits);
  for (const std::size_t index : hits.indices()) say("the blast hits ", index);
  say("the ray hits ", raycast(enemies, {{20, 0}, {-1, 0}})->index);

  // Columns of your own: two bullets, and how far each flies in this frame.
  const std::vector<float> x{0, 0};
  const std::vector<float> y{1, 9};
  const std::vector<float> radius{0.1F, 0.1F};
  const std::vector<float> dx{500, 500};
  const std::vector<float> dy{0, 0};
  const Aabb<2> wall{{100, 0}, {100.01F, 5}};
  overlaps_swept(wall, SphereView<2>{{x, y}, radius}, {dx, dy}, hits).value();
  say("the wall stops bullet 0: ", hits[0], ", bullet 1: ", hits[1]);

  const BoxBatch<2> left{{{0, 0}, {1, 1}}, {{0, 0}, {1, 1}}};
  const BoxBatch<2> right{{{2.2F, 0}, {1, 1}}, {{2.2F, 0}, {1, 1}, Rotation<2>::from_angle(1)}};
  say("pairs of boxes that overlap: ", *overlaps_each(left, right, hits, Isa::scalar()));

  std::vector<BatchContact<2>> contacts;  // keep this too
  collide(Capsule<2>{{4, -1}, {6, -1}, 1}, enemies, contacts);
  for (const auto& each : contacts) say("push ", each.index, " by ", each.normal * each.depth);
  // [batch]
}
