#include "peers/jolt.hpp"
// It must come first.
#include <Jolt/Core/Factory.h>
#include <Jolt/Geometry/ConvexSupport.h>
#include <Jolt/Geometry/EPAPenetrationDepth.h>
#include <Jolt/Geometry/OrientedBox.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <memory>

namespace choque::bench {
namespace {

constexpr float tolerance = JPH::cDefaultCollisionTolerance;

void start_jolt() {
  if (JPH::Factory::sInstance != nullptr) return;
  JPH::RegisterDefaultAllocator();
  JPH::Factory::sInstance = new JPH::Factory();
  JPH::RegisterTypes();
}

JPH::Mat44 matrix_of(const Pose<3>& pose) {
  const Mat<3>& axes = pose.rotation.matrix();
  return {JPH::Vec4(vec(axes[0]), 0), JPH::Vec4(vec(axes[1]), 0), JPH::Vec4(vec(axes[2]), 0),
          vec(pose.position)};
}

Entrant for_boxes(const BoxPairs& pairs) {
  const auto oriented = [](const Box<3>& box) {
    return JPH::OrientedBox(matrix_of({box.center, box.rotation}), vec(box.half_extents));
  };
  std::vector<std::pair<JPH::OrientedBox, JPH::OrientedBox>> queries;
  for (const auto& [a, b] : pairs) queries.emplace_back(oriented(a), oriented(b));
  return answering("Jolt `OrientedBox`", std::move(queries),
                   [](const auto& two) { return two.first.Overlaps(two.second) ? 0 : miss; });
}

/// A hull with its support function fetched beforehand, and with no rounding of its corners.
struct Hull {
  explicit Hull(const std::vector<Vec<3>>& points) {
    JPH::Array<JPH::Vec3> corners;
    for (const Vec<3>& point : points) corners.push_back(vec(point));
    JPH::ConvexHullShapeSettings settings(corners, 0);
    settings.mHullTolerance = 1e-6F;
    shape = settings.Create().Get();
    support = static_cast<const JPH::ConvexShape*>(shape.GetPtr())
                  ->GetSupportFunction(JPH::ConvexShape::ESupportMode::IncludeConvexRadius, buffer,
                                       JPH::Vec3::sOne());
  }

  JPH::Ref<JPH::Shape> shape;
  JPH::ConvexShape::SupportBuffer buffer;
  const JPH::ConvexShape::Support* support;
};

struct HullQuery {
  JPH::Mat44 pose_a;
  JPH::Mat44 pose_b;
  const JPH::ConvexShape::Support* a;
  const JPH::ConvexShape::Support* b;
};

/// Works in the frame of the first hull, as Jolt's own shape queries do.
float answer_hulls(Question question, const HullQuery& query) {
  const JPH::Mat44 relative = query.pose_a.InversedRotationTranslation() * query.pose_b;
  const JPH::TransformedConvexObject b(relative, *query.b);
  JPH::Vec3 axis = relative.GetTranslation();
  JPH::Vec3 on_a;
  JPH::Vec3 on_b;
  if (question == Question::Overlap)
    return JPH::GJKClosestPoint().Intersects(*query.a, b, tolerance, axis) ? 0 : miss;
  if (question == Question::Distance) {
    const float squared = JPH::GJKClosestPoint().GetClosestPoints(
        *query.a, b, tolerance, JPH::cLargeFloat, axis, on_a, on_b);
    return squared > 0 ? std::sqrt(squared) : miss;
  }
  const bool hit = JPH::EPAPenetrationDepth().GetPenetrationDepth(
      *query.a, *query.a, 0, b, b, 0, tolerance, JPH::cDefaultPenetrationTolerance, axis, on_a,
      on_b);
  return hit ? (on_a - on_b).Length() : miss;
}

Entrant for_hulls(Question question, const HullPairs<3>& pairs) {
  std::vector<std::shared_ptr<Hull>> pool;
  pool.reserve(pairs.pool.size());
  for (const auto& points : pairs.pool) pool.push_back(std::make_shared<Hull>(points));
  std::vector<HullQuery> queries;
  queries.reserve(pairs.queries.size());
  for (const auto& [a, b, poses] : pairs.queries) {
    queries.push_back({matrix_of(poses.a).PreTranslated(pool[a]->shape->GetCenterOfMass()),
                       matrix_of(poses.b).PreTranslated(pool[b]->shape->GetCenterOfMass()),
                       pool[a]->support, pool[b]->support});
  }
  return answering(
      question == Question::Depth ? "Jolt EPA" : "Jolt GJK", std::move(queries),
      [pool, question](const HullQuery& query) { return answer_hulls(question, query); });
}

struct BoxScene {
  JPH::BroadPhaseLayerInterfaceTable layers{1, 1};
  JPH::ObjectVsBroadPhaseLayerFilter layer_filter;
  JPH::ObjectLayerPairFilter pair_filter;
  JPH::PhysicsSystem system;
};

/// The broadphase alone, since for aligned boxes it already gives the answer.
Entrant for_rays(const RayScene& input) {
  const auto scene = std::make_shared<BoxScene>();
  scene->system.Init(static_cast<JPH::uint>(input.boxes.size()), 0, 1, 1, scene->layers,
                     scene->layer_filter, scene->pair_filter);
  JPH::BodyInterface& bodies = scene->system.GetBodyInterfaceNoLock();
  std::vector<JPH::BodyID> ids;
  for (const Aabb<3>& box : input.boxes) {
    const JPH::BodyCreationSettings settings(new JPH::BoxShape(vec((box.max - box.min) / 2.0F), 0),
                                             vec((box.max + box.min) / 2.0F),
                                             JPH::Quat::sIdentity(), JPH::EMotionType::Static, 0);
    ids.push_back(bodies.CreateBody(settings)->GetID());
  }
  const auto count = static_cast<int>(ids.size());
  bodies.AddBodiesFinalize(ids.data(), count, bodies.AddBodiesPrepare(ids.data(), count),
                           JPH::EActivation::DontActivate);
  scene->system.OptimizeBroadPhase();
  return answering("Jolt `CastRay`", input.rays, [scene](const Ray<3>& ray) {
    JPH::ClosestHitCollisionCollector<JPH::RayCastBodyCollector> first;
    scene->system.GetBroadPhaseQuery().CastRay({vec(ray.origin), vec(ray.direction)}, first);
    return first.HadHit() ? std::max(first.mHit.mFraction, 0.0F) : miss;
  });
}

}  // namespace

void enter_jolt(Question question, const Input& input, Entrants& entrants) {
  start_jolt();
  const bool yes_or_no = question == Question::Overlap || question == Question::OverlapInBatch;
  if (const auto* pairs = std::get_if<BoxPairs>(&input); pairs != nullptr && yes_or_no)
    entrants.push_back(for_boxes(*pairs));
  if (const auto* pairs = std::get_if<HullPairs<3>>(&input))
    entrants.push_back(for_hulls(question, *pairs));
  if (const auto* scene = std::get_if<RayScene>(&input)) entrants.push_back(for_rays(*scene));
}

}  // namespace choque::bench
