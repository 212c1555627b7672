#pragma once

#include <limits>
#include <string>

#include "support/generators.hpp"
#include "support/reference.hpp"
#include "support/require.hpp"

namespace choque::test {

/// A half-space is known by its point nearest to the other shape, so that the scene stays small.
template <int D, class T>
Solids solids_beside(const Shape<D, T>& shape, const Shape<D, T>& other) {
  Solids solids = solids_of(shape);
  if (shape.kind() != ShapeKind::HalfSpace) return solids;
  const Spot offset = solids_of(other)[0].points[0] - solids[0].points[0];
  return moved(solids, offset - solids[0].outward * glm::dot(offset, solids[0].outward));
}

/// Two shapes, and what the reference knows of them.
template <int D, class T>
  requires Space<D, T>
struct Scene {
  Scene(const Shape<D, T>& first, const Shape<D, T>& second)
      : a(first),
        b(second),
        solid_a(solids_beside(a, b)),
        solid_b(solids_beside(b, a)),
        truth(gap(solid_a, solid_b)),
        error(tolerance(solid_a, solid_b, accuracy<T>, std::numeric_limits<T>::epsilon())) {}

  /// One scene in four has its second shape moved to touch the first.
  static Scene draw(Stage<D, T>& stage, std::size_t kind_a, std::size_t kind_b) {
    const Shape<D, T> first = generators<D, T>()[kind_a].make(stage);
    Scene scene(first, generators<D, T>()[kind_b].make(stage));
    if (!stage.dice.one_in(4) || scene.unbounded()) return scene;
    return {first, shifted(scene.b, Vec<D, T>(-scene.truth.normal * scene.truth.length))};
  }

  /// The reference has nothing to say of two half-spaces. They have tests of their own.
  [[nodiscard]] bool unbounded() const {
    return a.kind() == ShapeKind::HalfSpace && b.kind() == ShapeKind::HalfSpace;
  }
  [[nodiscard]] bool convex() const { return solid_a.size() == 1 && solid_b.size() == 1; }

  /// Runs `check`, and adds the scene to what it throws.
  void described(const std::string& more, const std::invocable auto& check) const {
    try {
      check();
    } catch (const std::runtime_error& broken) {
      throw std::runtime_error(broken.what() + more + "\n  gap " + text(truth.length) +
                               "\n  a:" + text(solid_a) + "\n  b:" + text(solid_b));
    }
  }

  Shape<D, T> a;
  Shape<D, T> b;
  Solids solid_a;
  Solids solid_b;
  Gap truth;
  Real error;
};

template <int D, class T>
Spot unit_normal(const Vec<D, T>& normal) {
  require_near(glm::length(spot(normal)), 1, accuracy<T>, "the normal's length");
  return glm::normalize(spot(normal));
}

}  // namespace choque::test
