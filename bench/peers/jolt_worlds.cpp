#include "peers/jolt.hpp"
// It must come first.
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Body/BodyPair.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseQuadTree.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>

namespace choque::bench {
namespace {

struct Layers {
  JPH::BroadPhaseLayerInterfaceTable layers{1, 1};
  JPH::ObjectVsBroadPhaseLayerFilter layer_filter;
  JPH::ObjectLayerPairFilter pair_filter;
};

struct Level : Layers {
  JPH::PhysicsSystem system;
  JPH::TempAllocatorImpl scratch{1 << 22};
  JPH::Ref<JPH::CharacterVirtual> character;
};

void enter(const Walk& work, Entrants& out) {
  for (const bool remove_edges : {false, true}) {
    const auto level = std::make_shared<Level>();
    level->system.Init(16, 0, 16, 16, level->layers, level->layer_filter, level->pair_filter);
    level->system.GetBodyInterfaceNoLock().CreateAndAddBody(
        {jolt_mesh(work.model), Vec3::sZero(), JPH::Quat::sIdentity(), JPH::EMotionType::Static, 0},
        JPH::EActivation::DontActivate);
    level->system.OptimizeBroadPhase();
    JPH::CharacterVirtualSettings settings;
    settings.mShape = jolt_shape(work.walkers[0].form);
    settings.mMaxSlopeAngle = JPH::DegreesToRadians(45);
    settings.mEnhancedInternalEdgeRemoval = remove_edges;
    level->character =
        new JPH::CharacterVirtual(&settings, Vec3::sZero(), JPH::Quat::sIdentity(), &level->system);
    out.push_back(
        answering(remove_edges ? "Jolt, edges removed" : "Jolt", work.walkers,
                  [level, frames = work.frames, full = work.steps_and_snaps](const Body& walker) {
                    JPH::CharacterVirtual& character = *level->character;
                    character.SetPosition(vec(walker.position));
                    for (int frame = 0; frame < frames; ++frame) {
                      character.SetLinearVelocity(vec(walker.motion * 60.0F));
                      if (full) {
                        // Its defaults are steps of 0.4, and snapping by 0.5.
                        character.ExtendedUpdate(1.0F / 60, {0, -9.81F, 0}, {}, {}, {}, {}, {},
                                                 level->scratch);
                      } else {
                        character.Update(1.0F / 60, {0, -9.81F, 0}, {}, {}, {}, {}, level->scratch);
                      }
                    }
                    return std::hypot(character.GetPosition().GetX() - walker.position.x,
                                      character.GetPosition().GetZ() - walker.position.z);
                  }));
  }
}

/// The parts of a `PhysicsSystem` that detect collisions, without its solver or its locks.
struct Filled : Layers {
  explicit Filled(const Scene& scene) {
    const auto count = static_cast<int>(scene.bodies.size());
    manager.Init(static_cast<JPH::uint>(count), 0, layers);
    broad.Init(&manager, layers);
    query.Init(no_lock, broad);
    JPH::BodyCreationSettings settings(jolt_shape(scene.bodies[0].form), Vec3::sZero(),
                                       JPH::Quat::sIdentity(), JPH::EMotionType::Kinematic, 0);
    settings.mCollideKinematicVsNonDynamic = true;
    for (const Body& body : scene.bodies) {
      settings.mPosition = vec(body.position);
      settings.mRotation = quat(body.rotation);
      JPH::Body* made = manager.AllocateBody(settings);
      manager.AddBody(made);
      ids.push_back(made->GetID());
    }
    auto shuffled = ids;
    broad.AddBodiesFinalize(shuffled.data(), count, broad.AddBodiesPrepare(shuffled.data(), count));
  }
  JPH::BodyManager manager;
  JPH::BodyLockInterfaceNoLock no_lock{manager};
  JPH::BroadPhaseQuadTree broad;
  JPH::NarrowPhaseQuery query;
  std::vector<JPH::BodyID> ids;
};

struct NarrowPhase : JPH::BodyPairCollector {
  explicit NarrowPhase(const JPH::BodyManager& bodies) : manager(bodies) {}
  void AddHit(const JPH::BodyPair& pair) override {
    const JPH::Body &a = manager.GetBody(pair.mBodyA), &b = manager.GetBody(pair.mBodyB);
    JPH::AnyHitCollisionCollector<JPH::CollideShapeCollector> found;
    JPH::CollisionDispatch::sCollideShapeVsShape(a.GetShape(), b.GetShape(), Vec3::sOne(),
                                                 Vec3::sOne(), a.GetCenterOfMassTransform(),
                                                 b.GetCenterOfMassTransform(), {}, {}, {}, found);
    contacts += found.HadHit() ? 1.0F : 0.0F;
  }
  const JPH::BodyManager& manager;
  float contacts = 0;
};

void enter(const SceneAdd& work, Entrants& out) {
  out.push_back(building("Jolt, as one batch", work.scene->bodies.size(),
                         [=] { return std::make_shared<Filled>(*work.scene); }));
}

void enter(const SceneFrames& work, Entrants& out) {
  const auto filled = std::make_shared<Filled>(*work.scene);
  filled->broad.Optimize();
  std::vector<JPH::BodyID> movers;
  for (std::size_t i = 0; i < filled->ids.size(); i += work.stride)
    movers.push_back(filled->ids[i]);
  const auto count = static_cast<int>(movers.size());
  filled->manager.ActivateBodies(movers.data(), count);
  out.push_back({"Jolt", [=, frame = 0](Answers answers) mutable {
                   JPH::BroadPhaseQuadTree& broad = filled->broad;
                   for (const int last = frame + work.frames; frame < last;) {
                     ++frame;
                     auto ids = movers;
                     for (const JPH::BodyID id : ids) {
                       const Body& body = work.scene->bodies[id.GetIndex()];
                       filled->manager.GetBody(id).SetPositionAndRotationInternal(
                           vec(body.at_frame(frame)), quat(body.rotation), false);
                     }
                     broad.NotifyBodiesAABBChanged(ids.data(), count, false);
                     broad.FrameSync();
                     broad.LockModifications();
                     broad.UpdateFinalize(broad.UpdatePrepare());
                     broad.UnlockModifications();
                     NarrowPhase narrow(filled->manager);
                     broad.FindCollidingPairs(ids.data(), count, 0, filled->layer_filter,
                                              filled->pair_filter, narrow);
                     answers[0] = narrow.contacts;
                   }
                 }});
}

void enter(const SceneRays& work, Entrants& out) {
  const auto filled = std::make_shared<Filled>(*work.scene);
  filled->broad.Optimize();
  out.push_back(answering("Jolt", converted(work.rays, ray_of), [filled](const JPH::RayCast& ray) {
    JPH::RayCastResult hit;
    if (!filled->query.CastRay(JPH::RRayCast(ray), hit)) return miss;
    keep(filled->manager.GetBody(hit.mBodyID)
             .GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, ray.GetPointOnRay(hit.mFraction)));
    return hit.mFraction * ray.mDirection.Length();
  }));
}

struct Counter : JPH::CollideShapeCollector {
  void AddHit(const JPH::CollideShapeResult& /*hit*/) override { ++count; }
  float count = 0;
};

void enter(const SceneOverlaps& work, Entrants& out) {
  const auto filled = std::make_shared<Filled>(*work.scene);
  filled->broad.Optimize();
  out.push_back(
      answering("Jolt", work.centers,
                [filled, probe = JoltShape(new JPH::SphereShape(work.radius))](Vec<3> center) {
                  Counter found;
                  filled->query.CollideShape(probe, Vec3::sOne(), Mat44::sTranslation(vec(center)),
                                             {}, vec(center), found);
                  return found.count;
                }));
}

void enter(const auto& /*other*/, Entrants& /*out*/) {}

}  // namespace

void enter_jolt_worlds(Question /*question*/, const Input& input, Entrants& entrants) {
  std::visit([&](const auto& work) { enter(work, entrants); }, input);
}

}  // namespace choque::bench
