#include "peers/jolt.hpp"
// It must come first.
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/StateRecorderImpl.h>

/// Jolt's whole simulation, with sleeping off and all else at its default: the convex radius, a
/// margin of 0.02, and the cache that keeps the manifolds of a pair that has barely moved.
namespace choque::bench {
namespace {

JoltShape with_convex_radius(const Form& form) {
  if (form.kind == Kind::Box) return new JPH::BoxShape(vec(form.half));
  if (form.kind == Kind::Cylinder) return new JPH::CylinderShape(form.half.y, form.radius);
  if (form.kind != Kind::Hull) return jolt_shape(&form);
  const std::vector<Vec3> points = converted(form.points, vec);
  return JPH::ConvexHullShapeSettings(points.data(), static_cast<int>(points.size()))
      .Create()
      .Get()
      .GetPtr();
}

/// Times the collision jobs, less the other jobs that run inside them.
class TimedJobs : public JPH::JobSystem {
 public:
  JobHandle CreateJob(const char* name, JPH::ColorArg colour, const JobFunction& job,
                      JPH::uint32 waits) override {
    const std::string_view kind = name;
    const bool timed = kind == "FindCollisions" || kind.starts_with("UpdateBroadPhase");
    const auto run = [=, this] {
      const bool outer = switch_to(timed);
      job();
      switch_to(outer);
    };
    return inner_.CreateJob(name, colour, run, waits);
  }
  [[nodiscard]] int GetMaxConcurrency() const override { return 1; }
  Barrier* CreateBarrier() override { return inner_.CreateBarrier(); }
  void DestroyBarrier(Barrier* /*barrier*/) override {}
  void WaitForJobs(Barrier* /*barrier*/) override {}
  // The jobs belong to the inner system, so they never call these three.
  void QueueJob(Job* /*job*/) override {}
  void QueueJobs(Job** /*jobs*/, JPH::uint /*count*/) override {}
  void FreeJob(Job* /*job*/) override {}

  std::shared_ptr<double> taken = std::make_shared<double>();

 private:
  bool switch_to(bool timed) {
    if (timed != timing_) *taken += timed ? -seconds() : seconds();
    return std::exchange(timing_, timed);
  }

  JPH::JobSystemSingleThreaded inner_{JPH::cMaxPhysicsJobs};
  bool timing_ = false;
};

struct Simulation {
  void step() {
    if (system.Update(1.0F / 60, 1, &memory, &jobs) != JPH::EPhysicsUpdateError::None) std::abort();
  }

  JPH::BroadPhaseLayerInterfaceTable layers{2, 2};  ///< Moving and fixed, each with its own tree.
  JPH::ObjectVsBroadPhaseLayerFilter every_tree;
  JPH::ObjectLayerPairFilter every_pair;
  JPH::TempAllocatorImpl memory{64 << 20};
  TimedJobs jobs;
  JPH::PhysicsSystem system;
  JPH::StateRecorderImpl start;
};

void enter(const Pile& pile, Entrants& out) {
  const auto jolt = std::make_shared<Simulation>();
  jolt->layers.MapObjectToBroadPhaseLayer(1, JPH::BroadPhaseLayer(1));
  jolt->system.Init(4096, 0, 32768, 20480, jolt->layers, jolt->every_tree, jolt->every_pair);
  JPH::BodyInterface& bodies = jolt->system.GetBodyInterfaceNoLock();
  const auto add = [&](const JPH::Shape* shape, const Body& body, bool fixed) {
    JPH::BodyCreationSettings settings(shape, vec(body.position), quat(body.rotation),
                                       fixed ? JPH::EMotionType::Static : JPH::EMotionType::Dynamic,
                                       fixed ? 1 : 0);
    settings.mAllowSleeping = false;
    return bodies.CreateAndAddBody(settings, JPH::EActivation::Activate);
  };
  const auto shape_of = [](const Body& body) {
    return cached(body.form, [](const Form& form) { return with_convex_radius(form); }).GetPtr();
  };
  if (pile.ground != nullptr) add(jolt_mesh(pile.ground), {nullptr}, true);
  for (const Body& body : pile.fixed) add(shape_of(body), body, true);
  const std::vector<JPH::BodyID> ids =
      converted(pile.moving, [&](const Body& body) { return add(shape_of(body), body, false); });
  jolt->system.OptimizeBroadPhase();
  for (int frame = 0; frame < pile.lead_in; ++frame) jolt->step();
  jolt->system.SaveState(jolt->start);

  pile.recording->assign(static_cast<std::size_t>(pile.frames) + 1, pile.moving);
  for (std::vector<Body>& frame : *pile.recording) {
    for (std::size_t i = 0; i < ids.size(); ++i) {
      const Vec3 p = bodies.GetPosition(ids[i]);
      const JPH::Quat q = bodies.GetRotation(ids[i]);
      frame[i] = {frame[i].form, {p[0], p[1], p[2]}, {q.GetW(), q.GetX(), q.GetY(), q.GetZ()}};
    }
    jolt->step();
  }
  const auto run_again = [jolt, frames = pile.frames](Answers) {
    jolt->start.Rewind();
    if (!jolt->system.RestoreState(jolt->start)) std::abort();
    jolt->step();
    *jolt->jobs.taken = 0;
    for (int frame = 0; frame < frames; ++frame) jolt->step();
  };
  out.push_back({.name = "Jolt", .run = run_again, .own_seconds = jolt->jobs.taken});
}

}  // namespace

void enter_jolt_piles(Question /*question*/, const Input& input, Entrants& entrants) {
  if (const Pile* pile = std::get_if<Pile>(&input)) enter(*pile, entrants);
}

}  // namespace choque::bench
