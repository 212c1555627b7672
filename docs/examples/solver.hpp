#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "choque/choque.hpp"

namespace docs {

/// Rigid bodies by sequential impulses. All that it knows of their shapes comes from choque.
class Solver {
 public:
  using Vec = choque::Vec<3>;
  using Mat = choque::Mat<3>;

  struct Rigid {
    choque::Id id;
    Vec position{0};
    choque::Rotation<3> rotation{};
    Vec velocity{0};
    Vec spin{0};
    float inverse_mass = 0;
    Mat own_inverse_inertia{0};
    Mat inverse_inertia{0};
  };

  // [setup]
  choque::World<3> world = *choque::World<3>::create({.margin = 0.05F, .reuse_within = 0.001F});
  std::vector<Rigid> bodies;  // by the index of their ids

  void add_ground(const choque::Shape<3>& shape) {
    bodies.push_back({*world.add(shape, {}, {.kind = choque::BodyKind::Static})});
  }

  void add(const choque::Shape<3>& shape, const choque::Pose<3>& pose) {
    const choque::MassProperties<3> mass = *choque::mass_properties(shape);
    const choque::Id id = *world.add(transformed(shape, {-mass.centroid}), pose);
    bodies.push_back({id, pose.position, pose.rotation, Vec(0), Vec(0), 1 / mass.measure,
                      glm::inverse(mass.inertia)});
  }
  // [setup]

  void step() {
    for (Rigid& body : bodies) {
      if (body.inverse_mass > 0) body.velocity.y -= 9.8F * tick;
      body.velocity *= air_drag;
      body.spin *= air_drag;
      const Mat& axes = body.rotation.matrix();
      body.inverse_inertia = axes * body.own_inverse_inertia * glm::transpose(axes);
    }
    gather_points();
    // Ten iterations, up and down in turn, so that neither end of a stack is favoured.
    for (int round = 0; round < 5; ++round) {
      std::ranges::for_each(points_, solve);
      std::for_each(points_.rbegin(), points_.rend(), solve);
    }
    for (Rigid& body : bodies) {
      if (body.inverse_mass == 0) continue;
      const Vec half_turn = body.spin * (tick / 2);
      body.rotation = choque::Rotation<3>::from_quat(glm::quat(1, half_turn)) * body.rotation;
      body.position += body.velocity * tick;
      world.set_pose(body.id, {body.position, body.rotation}).value();
    }
  }

 private:
  static constexpr float tick = 1.0F / 60;
  static constexpr float air_drag = 0.995F;
  static constexpr float friction = 0.6F;
  static constexpr float allowed_depth = 0.005F;

  struct Point {
    Rigid* a;
    Rigid* b;
    std::uint32_t id;
    Vec position;
    Vec normal;
    float least_speed;  ///< Of parting. A gap lets the bodies come nearer.
    float push = 0;
    Vec drag{0};
  };

  // [points]
  void gather_points() {
    world.update();
    const std::vector<Point> last = std::exchange(points_, {});
    const std::vector<std::size_t> last_starts = std::exchange(starts_, {0});
    for (const choque::BodyManifold<3>& manifold : world.manifolds()) {
      std::span<const Point> before;
      if (const std::optional<std::uint32_t> i = manifold.previous)
        before = {last.data() + last_starts[*i], last.data() + last_starts[*i + 1]};
      for (const auto& [position, depth, id] : manifold.points) {
        const float closing = depth < 0 ? depth : 0.2F * std::max(depth - allowed_depth, 0.0F);
        Point point{&bodies[manifold.a.index],
                    &bodies[manifold.b.index],
                    id,
                    position,
                    manifold.normal,
                    closing / tick};
        // Warm starting: the same features begin with the impulse that they ended with.
        if (const auto old = std::ranges::find(before, id, &Point::id); old != before.end()) {
          point.push = old->push;
          point.drag = old->drag;
        }
        apply(point, point.normal * point.push + point.drag);
        points_.push_back(point);
      }
      starts_.push_back(points_.size());
    }
  }
  // [points]

  static void apply(const Point& point, const Vec& impulse) {
    for (const auto& [body, share] : {std::pair(point.a, -impulse), {point.b, impulse}}) {
      body->velocity += share * body->inverse_mass;
      body->spin += body->inverse_inertia * glm::cross(point.position - body->position, share);
    }
  }

  static Vec parting_velocity(const Point& point) {
    const auto of = [&](const Rigid* body) {
      return body->velocity + glm::cross(body->spin, point.position - body->position);
    };
    return of(point.b) - of(point.a);
  }

  /// The impulse that changes the parting speed along a unit direction by 1.
  static float mass_along(const Point& point, const Vec& direction) {
    float response = 0;
    for (const Rigid* body : {point.a, point.b}) {
      const Vec lever = glm::cross(point.position - body->position, direction);
      response += body->inverse_mass + glm::dot(lever, body->inverse_inertia * lever);
    }
    return 1 / response;
  }

  static void solve(Point& point) {
    const float lack = point.least_speed - glm::dot(parting_velocity(point), point.normal);
    const float push = std::max(point.push + lack * mass_along(point, point.normal), 0.0F);
    apply(point, point.normal * (push - point.push));
    point.push = push;

    const Vec& normal = point.normal;
    const Vec across =
        glm::normalize(glm::cross(normal, std::abs(normal.x) < 0.6F ? Vec(1, 0, 0) : Vec(0, 1, 0)));
    Vec drag = point.drag;
    for (const Vec& tangent : {across, glm::cross(normal, across)})
      drag -= tangent * (glm::dot(parting_velocity(point), tangent) * mass_along(point, tangent));
    if (glm::length(drag) > friction * push) drag *= friction * push / glm::length(drag);
    apply(point, drag - point.drag);
    point.drag = drag;
  }

  std::vector<Point> points_;
  std::vector<std::size_t> starts_;  ///< Of each manifold's points, and then their end.
};

}  // namespace docs
