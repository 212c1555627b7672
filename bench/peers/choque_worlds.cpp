#include "peers/choque_shapes.hpp"

namespace choque::bench {
namespace {

void enter(const Walk& work, Entrants& out) {
  const auto world = std::make_shared<World<3>>();
  world->add(mesh_of(work.model), {}, {.kind = BodyKind::Static}).value();
  const Id id = *world->add(local_shape<3>(*work.walkers[0].form));
  const auto hero = std::make_shared<CharacterController<3>>(
      id, CharacterOptions<3>{.step_height = 0.4F, .snap_distance = 0.5F});
  out.push_back(
      answering("choque", work.walkers,
                [=, frames = work.frames, full = work.steps_and_snaps](const Body& walker) {
                  world->set_pose(id, {walker.position}).value();
                  Vec<3> at = walker.position;
                  for (int frame = 0; frame < frames; ++frame)
                    at = full ? hero->move(*world, walker.motion)->position
                              : world->move_and_slide(id, walker.motion)->position;
                  return std::hypot(at.x - walker.position.x, at.z - walker.position.z);
                }));
}

struct Filled {
  /// Ready for queries; contacts wait for the first `update`.
  Filled(const Shape<3>& shape, const std::vector<Pose<3>>& poses) {
    for (const Pose<3>& pose : poses) ids.push_back(*world.add(shape, pose));
  }
  explicit Filled(const Scene& scene)
      : Filled(local_shape<3>(*scene.bodies[0].form), converted(scene.bodies, pose_of<3>)) {}

  World<3> world;
  std::vector<Id> ids;
};

void enter(const SceneAdd& work, Entrants& out) {
  const std::vector<Body>& bodies = work.scene->bodies;
  out.push_back(
      building("choque", bodies.size(),
               [shape = local_shape<3>(*bodies[0].form), poses = converted(bodies, pose_of<3>)] {
                 return std::make_shared<Filled>(shape, poses);
               }));
}

void enter(const SceneFrames& work, Entrants& out) {
  const auto filled = std::make_shared<Filled>(*work.scene);
  filled->world.update();
  auto run = [=, poses = converted(work.scene->bodies, pose_of<3>), frame = 0](Answers) mutable {
    for (const int last = frame + work.frames; frame < last;) {
      ++frame;
      for (std::size_t i = 0; i < poses.size(); i += work.stride) {
        const Pose<3> pose{work.scene->bodies[i].at_frame(frame), poses[i].rotation};
        filled->world.set_pose(filled->ids[i], pose).value();
      }
      filled->world.update();
    }
  };
  out.push_back({"choque", run, [=](Answers answers) {
                   answers[0] = static_cast<float>(
                       std::ranges::count_if(filled->world.contacts(), [&](const BodyPair& pair) {
                         return pair.a.index % work.stride == 0 || pair.b.index % work.stride == 0;
                       }));
                 }});
}

void enter(const SceneRays& work, Entrants& out) {
  out.push_back(answering("choque", converted(work.rays, cast_of),
                          [filled = std::make_shared<Filled>(*work.scene)](const Ray<3>& ray) {
                            return time_of(filled->world.raycast(ray));
                          }));
}

void enter(const SceneOverlaps& work, Entrants& out) {
  out.push_back(answering(
      "choque", work.centers,
      [filled = std::make_shared<Filled>(*work.scene), radius = work.radius](Vec<3> center) {
        return static_cast<float>(filled->world.overlapping(Sphere<3>{center, radius}).size());
      }));
}

void enter(const Pile& pile, Entrants& out) {
  const auto taken = std::make_shared<double>();
  const auto replay = [=](Answers) {
    World<3> world = *World<3>::create({.margin = 0.02F, .reuse_within = pile.reuse_within});
    const auto add = [&](const Body& body, BodyKind kind) {
      return *world.add(cached(body.form, local_shape<3>), pose_of<3>(body), {.kind = kind});
    };
    if (pile.ground != nullptr)
      world.add(mesh_of(pile.ground), {}, {.kind = BodyKind::Static}).value();
    for (const Body& body : pile.fixed) add(body, BodyKind::Static);
    const std::vector<Id> ids = converted(
        pile.recording->at(0), [&](const Body& body) { return add(body, BodyKind::Dynamic); });
    world.update();
    *taken = 0;
    for (const std::vector<Body>& frame : std::span(*pile.recording).subspan(1)) {
      const std::vector<Pose<3>> poses = converted(frame, pose_of<3>);
      const double start = seconds();
      world.set_poses(ids, poses).value();
      world.update();
      *taken += seconds() - start;
    }
  };
  out.push_back({.name = "choque", .run = replay, .own_seconds = taken});
}

void enter(const auto& /*other*/, Entrants& /*out*/) {}

}  // namespace

void enter_choque_worlds(Question /*question*/, const Input& input, Entrants& entrants) {
  std::visit([&](const auto& work) { enter(work, entrants); }, input);
}

}  // namespace choque::bench
