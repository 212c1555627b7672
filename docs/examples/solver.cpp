#include "examples/solver.hpp"

#include <numeric>

#include "support/picture.hpp"
#include "support/show.hpp"

using namespace choque;
using namespace docs;

namespace {

float height_at(int x) { return std::max(0.0F, static_cast<float>(std::abs(x - 6) - 2)) * 0.5F; }

/// A trough of 12 by 12 unit squares.
HeightField<> trough() {
  std::vector<float> heights(std::size_t{13} * 13);
  for (std::size_t i = 0; i < heights.size(); ++i) heights[i] = height_at(static_cast<int>(i % 13));
  return *HeightField<>::create(heights, 13, {1, 1});
}

Mesh<> as_mesh(const HeightField<>& field) {
  std::vector<Vec<3>> corners;
  for (std::size_t i = 0; i < field.triangle_count(); ++i) {
    const Triangle<3> triangle = field.triangle(i).value();
    corners.insert(corners.end(), {triangle.a, triangle.b, triangle.c});
  }
  std::vector<std::uint32_t> indices(corners.size());
  std::iota(indices.begin(), indices.end(), 0U);
  return *Mesh<>::create(corners, indices);
}

Compound<3> table() {
  std::vector<Shape<3>> parts{Aabb<3>{{-1, 0.9F, -0.7F}, {1, 1, 0.7F}}};
  for (const float x : {-0.9F, 0.9F}) {
    for (const float z : {-0.6F, 0.6F})
      parts.emplace_back(Cylinder<>{{x, 0, z}, {x, 0.9F, z}, 0.06F});
  }
  return *Compound<3>::create(parts);
}

Rotation<3> about_y(double angle) {
  return Rotation<3>::from_axis_angle({0, 1, 0}, static_cast<float>(angle));
}

void draw(const Solver& solver) {
  Picture picture("Stacks, a table, wheels and two piles, at rest, seen from the side",
                  {{-16, -1}, {27, 11}});
  picture.shape(Aabb<2>{{-16, -1}, {0, 0}}, {colour::first, 1, 0.16});
  for (const int left : {1, 14}) {
    std::vector<Vec<2>> profile;
    for (int x = 0; x <= 12; ++x) profile.emplace_back(left + x, height_at(x));
    picture.line(profile, {colour::first, 2});
  }
  const auto draw_convex = [&](const Shape<3>& shape) {
    std::vector<Vec<2>> outline(96);
    for (std::size_t step = 0; step < outline.size(); ++step) {
      const double angle = static_cast<double>(step) * 0.0655;
      outline[step] = support(shape, Vec<3>(std::cos(angle), std::sin(angle), 0.01));
    }
    picture.shape(*Convex<2>::hull(outline), {colour::second, 1, 0.1});
  };
  for (const Solver::Rigid& body : solver.bodies) {
    if (body.inverse_mass == 0) continue;
    const Shape<3> shape = transformed(*solver.world.shape(body.id), *solver.world.pose(body.id));
    const auto* compound = shape.get_if<Compound<3>>();
    if (compound == nullptr) draw_convex(shape);
    for (std::size_t i = 0; compound != nullptr && i < compound->part_count(); ++i)
      draw_convex(compound->part(i));
  }
  for (const BodyManifold<3>& manifold : solver.world.manifolds()) {
    for (const ContactPoint<3>& point : manifold.points)
      picture.dot(Vec<2>(point.position), colour::overlap);
  }
  save("solver.svg", picture.svg());
}

}  // namespace

int main() {
  Solver solver;
  solver.add_ground(Aabb<3>{{-16, -1, -6}, {0, 0, 6}});
  solver.add_ground(transformed(as_mesh(trough()), {{1, 0, -6}}));
  solver.add_ground(transformed(trough(), {{14, 0, -6}}));
  std::vector<Solver::Rigid> standing;
  const auto stand = [&](const Shape<3>& shape, const Pose<3>& pose) {
    solver.add(shape, pose);
    standing.push_back(solver.bodies.back());
  };
  const Box<3> crate{{0, 0, 0}, {0.5F, 0.5F, 0.5F}};
  const Cylinder<> barrel{{0, -0.6F, 0}, {0, 0.6F, 0}, 0.5F};
  const Cylinder<> disc{{0, -0.1F, 0}, {0, 0.1F, 0}, 0.6F};
  for (int i = 0; i < 10; ++i) stand(crate, {Vec<3>(-1, 0.5 + i, 0)});
  for (int i = 0; i < 6; ++i)
    stand(crate, {Vec<3>(-3, 0.5 + i, 0), about_y(0.3 * std::sin(i * i))});
  for (int i = 0; i < 3; ++i) stand(barrel, {Vec<3>(-5 + 0.1 * i, 0.6 + 1.2 * i, 0)});
  for (int i = 0; i < 5; ++i) stand(disc, {Vec<3>(-7 + 0.05 * i, 0.1 + 0.2 * i, 0), about_y(i)});
  stand(table(), {Vec<3>(-10, mass_properties(table())->centroid.y, 0)});
  stand(disc, {{-10.3F, 1.1F, 0}});
  stand(disc,
        {{-13, 0.6F, 0}, Rotation<3>::from_axis_angle({1, 0, 0}, std::numbers::pi_v<float> / 2)});
  solver.add(disc, {{-14.8F, 0.5F, 0}, Rotation<3>::from_axis_angle({0, 0, 1}, 0.3F)});
  for (const int left : {5, 18}) {
    for (int i = 0; i < 18; ++i) {
      const glm::quat tumble(3, Vec<3>(i % 3, i % 5 - 2, i % 4));
      const int layer = i / 3;
      solver.add(crate, {Vec<3>(left + 2 * (i % 3), 2 + 1.8 * layer, 0.3 * (layer % 2)),
                         Rotation<3>::from_quat(tumble)});
    }
  }
  for (int frame = 0; frame < 900; ++frame) solver.step();

  const bool stands = std::ranges::all_of(standing, [&](const Solver::Rigid& start) {
    return glm::distance(solver.bodies[start.id.index].position, start.position) < 0.1F;
  });
  const bool still = std::ranges::all_of(solver.bodies, [](const Solver::Rigid& body) {
    return glm::length(body.velocity) + glm::length(body.spin) < 0.01F;
  });
  const bool shallow = std::ranges::all_of(
      solver.world.contacts(), [](const BodyContact<3>& contact) { return contact.depth < 0.01F; });
  say("after 15 s, all that was stood up is within 0.1 of its place: ", stands);
  say("nothing moves faster than 0.01: ", still);
  say("no contact is deeper than 0.01: ", shallow);
  draw(solver);
  return stands && still && shallow ? 0 : 1;
}
