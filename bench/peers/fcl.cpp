#include <fcl/broadphase/broadphase_dynamic_AABB_tree.h>
#include <fcl/geometry/bvh/BVH_model.h>
#include <fcl/geometry/shape/sphere.h>
#include <fcl/narrowphase/collision.h>
#include <fcl/narrowphase/distance.h>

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

/// In double, which is what the package has compiled.
using Tree = fcl::BVHModel<fcl::OBBRSSd>;

fcl::Vector3d vec(Vec<3> v) { return {v.x, v.y, v.z}; }

fcl::Transform3d transform_of(const Body& body) {
  fcl::Transform3d pose = fcl::Transform3d::Identity();
  const glm::quat q = body.rotation;
  pose.linear() = fcl::Quaterniond(q.w, q.x, q.y, q.z).normalized().toRotationMatrix();
  pose.translation() = vec(body.position);
  return pose;
}

std::shared_ptr<Tree> build(const Model& model) {
  auto tree = std::make_shared<Tree>();
  tree->beginModel();
  tree->addSubModel(converted(model.vertices, vec), converted(model.triangles, [](auto t) {
                      return fcl::Triangle(t[0], t[1], t[2]);
                    }));
  tree->endModel();
  tree->computeLocalAABB();
  return tree;
}

void enter(const MeshPairs& work, bool distance, Entrants& out) {
  const Tree* tree = cached(work.model, build).get();
  out.push_back(answering(
      "FCL OBBRSS", converted(work.poses, transform_of),
      [tree, distance](const fcl::Transform3d& pose) {
        const fcl::Transform3d home = fcl::Transform3d::Identity();
        if (distance) {
          fcl::DistanceResultd result;
          fcl::distance(tree, home, tree, pose, fcl::DistanceRequestd(true), result);
          return static_cast<float>(result.min_distance);
        }
        fcl::CollisionResultd result;
        return fcl::collide(tree, home, tree, pose, fcl::CollisionRequestd(), result) > 0 ? 0
                                                                                          : miss;
      }));
}

}  // namespace

void enter_fcl(Question question, const Input& input, Entrants& entrants) {
  if (const auto* pairs = std::get_if<MeshPairs>(&input))
    enter(*pairs, question == Question::Distance, entrants);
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
