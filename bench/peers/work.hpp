#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "inputs.hpp"

/// The inputs of the rows, in no library's own shapes.
namespace choque::bench {

enum class Kind { Sphere, Capsule, Box, Hull, Triangle, Cylinder };

/// A shape about its own origin. A capsule or a cylinder lies along y. In 2D, z is 0.
struct Form {
  Kind kind;
  float radius = 0;
  Vec<3> half{0};
  std::vector<Vec<3>> points{};
};

/// A form in place. In 2D it is turned about z.
struct Body {
  const Form* form;
  Vec<3> position{0};
  glm::quat rotation{1, 0, 0, 0};
  Vec<3> motion{0};

  [[nodiscard]] float angle() const { return 2 * std::atan2(rotation.z, rotation.w); }
  [[nodiscard]] Vec<3> at_frame(int frame) const {
    return position + motion * static_cast<float>(frame);
  }
};

struct Model {
  std::vector<Vec<3>> vertices;
  std::vector<std::array<std::uint32_t, 3>> triangles;
  /// If this is not 0, the vertices are a square grid with so many to a side, to be taken as a
  /// height field.
  std::uint32_t grid_side = 0;
};

/// What its memory is counted by: samples or triangles.
inline std::size_t size_of(const Model& model) {
  return model.grid_side > 0 ? model.vertices.size() : model.triangles.size();
}

struct Segment {
  Vec<3> origin, motion;
};
struct TwoBodies {
  Body a, b;
};
struct Scene {
  std::vector<Body> bodies;
};

struct MeshBuild {
  const Model* model;
};

struct MeshRays {
  const Model* model;
  std::vector<Segment> rays;
};

struct MeshContacts {
  const Model* model;
  std::vector<Body> bodies;
};

struct MeshSweeps {
  const Model* model;
  std::vector<Body> bodies;
};

/// A model against copies of itself.
struct MeshPairs {
  const Model* model;
  std::vector<Body> poses;
};

struct Manifolds {
  int dimension;
  std::vector<TwoBodies> pairs;
};

struct Sweeps {
  int dimension;
  std::vector<TwoBodies> pairs;
};

struct Rays {
  std::vector<std::pair<Body, Segment>> rays;
};

/// The answer is the ground covered.
struct Walk {
  const Model* model;
  std::vector<Body> walkers;
  int frames;
  bool steps_and_snaps;
};

struct SceneAdd {
  const Scene* scene;
};

/// Every `stride`th body moves. The answer is how many contacts those have.
struct SceneFrames {
  const Scene* scene;
  std::size_t stride;
  int frames;
};

struct SceneRays {
  const Scene* scene;
  std::vector<Segment> rays;
};

/// The answer is how many bodies a ball overlaps.
struct SceneOverlaps {
  const Scene* scene;
  std::vector<Vec<3>> centers;
  float radius;
};

/// Bodies under gravity. Jolt simulates them, and choque is given the poses of each frame.
struct Pile {
  std::vector<Body> fixed;
  const Model* ground;  ///< Or null.
  std::vector<Body> moving;
  int lead_in;  ///< The frames that pass before those that are timed.
  float reuse_within;
  int frames = 30;
  /// For each timed frame and the one before, the moving bodies. Jolt fills it in.
  std::shared_ptr<std::vector<std::vector<Body>>> recording =
      std::make_shared<std::vector<std::vector<Body>>>();
};

struct RayScene {
  std::vector<Aabb<3>> boxes;
  std::vector<Ray<3>> rays;
};

using BoxPairs = ShapePairs<Box<3>>;

}  // namespace choque::bench
