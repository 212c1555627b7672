#include <glm/gtc/matrix_transform.hpp>

#include "support/show.hpp"

using namespace choque;
using namespace docs;

int main() {
  std::vector<Box<3>> crates;
  std::vector<Aabb<3>> boxes;
  for (int i = 0; i < 100; ++i) {
    crates.push_back({Vec<3>(i % 10 * 4 - 16, 0, i / 10 * -4), Vec<3>(1),
                      Rotation<3>::from_axis_angle({0, 1, 0}, 0.5F)});
    boxes.push_back(bounds(crates.back()));
  }

  // [cull]
  const glm::mat4 projection = glm::perspectiveRH_ZO(0.8F, 16.0F / 9, 0.1F, 25.0F);
  const glm::mat4 view = glm::lookAtRH(glm::vec3(0, 6, 8), glm::vec3(0, 0, -4), glm::vec3(0, 1, 0));
  const Frustum<> frustum = *Frustum<>::from_matrix(projection * view, ClipDepth::ZeroToOne);

  const BoxBatch<3> movers(crates);  // things that move: test them all in each frame
  HitMask visible;
  say("to draw: ", cull(frustum, movers, visible), " of ", movers.size());

  const Bvh<3> scenery = *Bvh<3>::create(boxes);  // things that stay: skip whole branches
  int count = 0;
  scenery.overlapping(frustum, [&](std::uint32_t /*index*/) { ++count; });
  say("by their bounds: ", count);
  // [cull]

  // [pick]
  const Vec<2> mouse(960, 540);  // in pixels, from the top left
  const Vec<2> window(1920, 1080);
  const Ray<3> ray = frustum.ray((mouse / window * 2.0F - 1.0F) * Vec<2>(1, -1));
  if (const auto hit = raycast(movers, ray)) say("picked crate ", hit->index, " at ", hit->point);
  // [pick]
}
