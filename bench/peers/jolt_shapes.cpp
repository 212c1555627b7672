#include "peers/jolt.hpp"
// It must come first.
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/InternalEdgeRemovingCollector.h>
#include <Jolt/Physics/Collision/ManifoldBetweenTwoFaces.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/TriangleShape.h>

namespace choque::bench {
namespace {

using JPH::CollisionDispatch;

JoltShape make_shape(const Form& form) {
  const float rounding = 0;
  const auto points = converted(form.points, vec);
  switch (form.kind) {
    case Kind::Sphere:
      return new JPH::SphereShape(form.radius);
    case Kind::Capsule:
      return new JPH::CapsuleShape(form.half.y, form.radius);
    case Kind::Box:
      return new JPH::BoxShape(vec(form.half), rounding);
    case Kind::Cylinder:
      return new JPH::CylinderShape(form.half.y, form.radius, rounding);
    case Kind::Triangle:
      return new JPH::TriangleShape(points[0], points[1], points[2]);
    default:
      break;
  }
  JPH::ConvexHullShapeSettings settings(points.data(), static_cast<int>(points.size()), rounding);
  settings.mHullTolerance = 1e-6F;
  return settings.Create().Get();
}

struct Placed {
  explicit Placed(const Body& body)
      : shape(jolt_shape(body.form)),
        pose(Mat44::sRotationTranslation(quat(body.rotation), vec(body.position))
                 .PreTranslated(shape->GetCenterOfMass())),
        motion(vec(body.motion)) {}
  const JPH::Shape* shape;
  Mat44 pose;
  Vec3 motion;
};

/// With Jolt's own defaults, which round each height to 8 bits within its block.
JoltShape build_field(const Model& model, const std::vector<float>& heights) {
  const float spacing = spacing_of(model);
  return JPH::HeightFieldShapeSettings(heights.data(),
                                       {model.vertices[0].x, 0, model.vertices[0].z},
                                       {spacing, 1, spacing}, model.grid_side)
      .Create()
      .Get();
}

JoltShape build(const Model& model) {
  if (model.grid_side > 0) return build_field(model, heights_of(model));
  JPH::MeshShapeSettings settings;
  for (const Vec<3> v : model.vertices) settings.mTriangleVertices.push_back({v.x, v.y, v.z});
  for (const auto [a, b, c] : model.triangles) settings.mIndexedTriangles.push_back({a, b, c, 0});
  return settings.Create().Get();
}

/// Turns each hit into at most four points, as `PhysicsSystem` does.
struct ManifoldCollector : JPH::CollideShapeCollector {
  void AddHit(const JPH::CollideShapeResult& hit) override {
    JPH::ContactPoints on_a, on_b;
    const Vec3 normal = hit.mPenetrationAxis.Normalized();
    ManifoldBetweenTwoFaces(hit.mContactPointOn1, hit.mContactPointOn2, normal, 1e-3F,
                            hit.mShape1Face, hit.mShape2Face, on_a, on_b);
    if (on_a.size() > 4) PruneContactPoints(normal, on_a, on_b);
    depth = std::max(depth, hit.mPenetrationDepth);
  }
  float depth = miss;
};

float deepest(const Placed& a, const JPH::Shape* b, const Mat44& pose_b,
              bool remove_edges = false) {
  JPH::CollideShapeSettings settings;
  settings.mCollectFacesMode = JPH::ECollectFacesMode::CollectFaces;
  settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
  ManifoldCollector found;
  if (remove_edges) {
    settings.mActiveEdgeMode = JPH::EActiveEdgeMode::CollideWithAll;
    JPH::InternalEdgeRemovingCollector::sCollideShapeVsShape(
        a.shape, b, Vec3::sOne(), Vec3::sOne(), a.pose, pose_b, {}, {}, settings, found);
  } else {
    CollisionDispatch::sCollideShapeVsShape(a.shape, b, Vec3::sOne(), Vec3::sOne(), a.pose, pose_b,
                                            {}, {}, settings, found);
  }
  return found.depth;
}

float cast(const Placed& a, const JPH::Shape* b, const Mat44& pose_b) {
  JPH::ShapeCastSettings settings;
  settings.mUseShrunkenShapeAndConvexRadius = true;
  settings.mBackFaceModeConvex = JPH::EBackFaceMode::CollideWithBackFaces;  // Else it drops hits.
  JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> first;
  CollisionDispatch::sCastShapeVsShapeWorldSpace({a.shape, Vec3::sOne(), a.pose, a.motion},
                                                 settings, b, Vec3::sOne(), {}, pose_b, {}, {},
                                                 first);
  return first.HadHit() ? first.mHit.mFraction * a.motion.Length() : miss;
}

/// With the normal, which choque and Embree give too.
float cast_ray(const JPH::Shape* shape, const JPH::RayCast& ray) {
  JPH::RayCastResult hit;
  if (!shape->CastRay(ray, {}, hit)) return miss;
  keep(shape->GetSurfaceNormal(hit.mSubShapeID2, ray.GetPointOnRay(hit.mFraction)));
  return hit.mFraction * ray.mDirection.Length();
}

void enter(const MeshBuild& work, Entrants& out) {
  const Model* m = work.model;
  out.push_back(building("Jolt", size_of(*m), [m, heights = heights_of(*m)] {
    return std::make_shared<JoltShape>(m->grid_side > 0 ? build_field(*m, heights) : build(*m));
  }));
}

void enter(const MeshRays& work, Entrants& out) {
  out.push_back(answering(
      "Jolt", converted(work.rays, ray_of),
      [mesh = jolt_mesh(work.model)](const JPH::RayCast& ray) { return cast_ray(mesh, ray); }));
}

void enter(const MeshContacts& work, Entrants& out) {
  const auto add = [&](const char* name, bool remove_edges) {
    out.push_back(answering(name, converted(work.bodies, [=](const Body& b) { return Placed(b); }),
                            [=, mesh = jolt_mesh(work.model)](const Placed& a) {
                              return deepest(a, mesh, Mat44::sIdentity(), remove_edges);
                            }));
  };
  add("Jolt", false);
  add("Jolt, edges removed", true);
}

void enter(const MeshSweeps& work, Entrants& out) {
  out.push_back(answering("Jolt", converted(work.bodies, [](const Body& b) { return Placed(b); }),
                          [mesh = jolt_mesh(work.model)](const Placed& a) {
                            return cast(a, mesh, Mat44::sIdentity());
                          }));
}

void enter_pairs(const std::vector<TwoBodies>& pairs, Entrants& out,
                 std::invocable<Placed, Placed> auto answer) {
  out.push_back(answering(
      "Jolt",
      converted(pairs, [](const TwoBodies& p) { return std::pair(Placed(p.a), Placed(p.b)); }),
      [=](const auto& p) { return answer(p.first, p.second); }));
}

void enter(const Manifolds& work, Entrants& out) {
  if (work.dimension == 3)
    enter_pairs(work.pairs, out,
                [](const Placed& a, const Placed& b) { return deepest(a, b.shape, b.pose); });
}

void enter(const Sweeps& work, Entrants& out) {
  if (work.dimension == 3)
    enter_pairs(work.pairs, out,
                [](const Placed& a, const Placed& b) { return cast(a, b.shape, b.pose); });
}

void enter(const Rays& work, Entrants& out) {
  out.push_back(answering(
      "Jolt",
      converted(work.rays,
                [](const auto& q) { return std::pair(Placed(q.first), ray_of(q.second)); }),
      [](const auto& q) {
        return cast_ray(q.first.shape,
                        q.second.Transformed(q.first.pose.InversedRotationTranslation()));
      }));
}

void enter(const auto& /*other*/, Entrants& /*out*/) {}

}  // namespace

const JPH::Shape* jolt_shape(const Form* form) { return cached(form, make_shape); }
const JPH::Shape* jolt_mesh(const Model* model) { return cached(model, build); }

void enter_jolt_shapes(Question /*question*/, const Input& input, Entrants& entrants) {
  std::visit([&](const auto& work) { enter(work, entrants); }, input);
}

}  // namespace choque::bench
