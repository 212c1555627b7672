#include "examples/solver.hpp"

#include "support/picture.hpp"
#include "support/show.hpp"

using namespace choque;
using namespace docs;

namespace {

float height_at(int x) { return std::max(0.0F, static_cast<float>(std::abs(x - 8) - 2)) * 0.5F; }

/// A trough of unit squares, from x = 2 to 14.
Mesh<> trough() {
  std::vector<Vec<3>> vertices;
  std::vector<int> indices;
  for (int i = 0; i < 13 * 13; ++i) {
    const int x = 2 + i / 13;
    vertices.emplace_back(x, height_at(x), i % 13 - 6);
    if (x < 14 && i % 13 < 12)
      indices.insert(indices.end(), {i, i + 1, i + 13, i + 13, i + 1, i + 14});
  }
  return *Mesh<>::create(vertices, indices);
}

void draw(const Solver& solver) {
  Picture picture("Barrels, a stack of ten boxes and a pile in a mesh, at rest, seen from the side",
                  {{-8, -1}, {15, 11}});
  picture.shape(Aabb<2>{{-8, -1}, {0, 0}}, {colour::first, 1, 0.16});
  std::vector<Vec<2>> profile;
  for (int x = 2; x <= 14; ++x) profile.emplace_back(x, height_at(x));
  picture.line(profile, {colour::first, 2});
  for (const Solver::Rigid& body : solver.bodies) {
    if (body.inverse_mass == 0) continue;
    const Shape<3> shape = transformed(*solver.world.shape(body.id), *solver.world.pose(body.id));
    std::vector<Vec<2>> outline(96);
    for (std::size_t step = 0; step < outline.size(); ++step) {
      const double angle = static_cast<double>(step) * 0.0655;
      outline[step] = support(shape, Vec<3>(std::cos(angle), std::sin(angle), 0.01));
    }
    picture.shape(*Convex<2>::hull(outline), {colour::second, 1, 0.1});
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
  solver.add_ground(Aabb<3>{{-8, -1, -2}, {0, 0, 2}});
  solver.add_ground(trough());
  const Box<3> crate{{0, 0, 0}, {0.5F, 0.5F, 0.5F}};
  for (int i = 0; i < 10; ++i) solver.add(crate, {Vec<3>(-2, 0.5 + i, 0)});
  const std::size_t top = solver.bodies.size() - 1;
  for (int i = 0; i < 18; ++i) {
    const glm::quat tumble(3, Vec<3>(i % 3, i % 5 - 2, i % 4));
    const int layer = i / 3;
    solver.add(crate, {Vec<3>(6 + 2 * (i % 3), 2 + 1.8 * layer, 0.3 * (layer % 2)),
                       Rotation<3>::from_quat(tumble)});
  }
  const Cylinder<> barrel{{0, -0.6F, 0}, {0, 0.6F, 0}, 0.5F};
  for (int i = 0; i < 3; ++i) solver.add(barrel, {Vec<3>(-4 + 0.1 * i, 0.7 + 1.3 * i, 0)});
  const std::size_t top_barrel = solver.bodies.size() - 1;
  solver.add(barrel, {{-6.5F, 1, 0}, Rotation<3>::from_axis_angle({1, 0, 0}, 1.5F)});
  for (int frame = 0; frame < 900; ++frame) solver.step();

  const bool stands = glm::distance(solver.bodies[top].position, Vec<3>(-2, 9.5F, 0)) < 0.1F &&
                      glm::distance(solver.bodies[top_barrel].position, Vec<3>(-3.8F, 3, 0)) < 0.1F;
  const bool still = std::ranges::all_of(solver.bodies, [](const Solver::Rigid& body) {
    return glm::length(body.velocity) + glm::length(body.spin) < 0.01F;
  });
  const bool shallow = std::ranges::all_of(
      solver.world.contacts(), [](const BodyContact<3>& contact) { return contact.depth < 0.01F; });
  say("after 15 s, the top of each stack is within 0.1 of its place: ", stands);
  say("nothing moves faster than 0.01: ", still);
  say("no contact is deeper than 0.01: ", shallow);
  draw(solver);
  return stands && still && shallow ? 0 : 1;
}
