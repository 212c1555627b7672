#include <fcl/broadphase/broadphase_dynamic_AABB_tree.h>
#include <fcl/geometry/shape/sphere.h>

#include <memory>

#include "peers/contest.hpp"

namespace choque::bench {
namespace {

/// Takes the box as it is, where FCL would round it anew from a shape and a pose.
struct Object : fcl::CollisionObjectf {
  Object(const std::shared_ptr<fcl::CollisionGeometryf>& shape, const Aabb<3>& box,
         std::size_t place)
      : fcl::CollisionObjectf(shape), index(place) {
    aabb = {{box.min.x, box.min.y, box.min.z}, {box.max.x, box.max.y, box.max.z}};
  }

  std::size_t index;
};

bool note_pair(fcl::CollisionObjectf* a, fcl::CollisionObjectf* b, void* tally) {
  static_cast<PairTally*>(tally)->add(static_cast<Object*>(a)->index,
                                      static_cast<Object*>(b)->index);
  return false;
}

}  // namespace

void enter_fcl(Question /*question*/, const Input& input, Entrants& entrants) {
  const auto* boxes = std::get_if<std::vector<Aabb<3>>>(&input);
  if (boxes == nullptr) return;
  const auto shape = std::make_shared<fcl::Spheref>(1.0F);
  const auto objects = std::make_shared<std::vector<Object>>();
  objects->reserve(boxes->size());
  std::vector<fcl::CollisionObjectf*> pointers;
  for (const Aabb<3>& box : *boxes)
    pointers.push_back(&objects->emplace_back(shape, box, objects->size()));
  entrants.push_back({"FCL tree", [objects, pointers](Answers answers) {
                        fcl::DynamicAABBTreeCollisionManagerf tree;
                        tree.tree_init_level = 2;
                        tree.registerObjects(pointers);
                        tree.setup();
                        PairTally tally;
                        tree.collide(&tally, note_pair);
                        tally.write(answers);
                      }});
}

}  // namespace choque::bench
