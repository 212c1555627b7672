#include <deque>

#include "peers/contest.hpp"
#include "peers/models.hpp"

/// Scenes of about 2,000 bodies, each about 1 across.
namespace choque::bench {
namespace {

using Forms = std::vector<const Form*>;

const Form* kept(const Form& form) {
  static std::deque<Form> all;
  return &all.emplace_back(form);
}

Body block(const Vec<3>& half, const Vec<3>& position) {
  return {kept({Kind::Box, 0, half}), position};
}

/// Each cube stands on four others, a little askew.
Pile pyramid() {
  Pile pile{{block({30, 1, 30}, {0, -1, 0})}, nullptr, {}, 300, 0};
  const Form* cube = kept({Kind::Box, 0, Vec<3>(0.5F)});
  Random random;
  for (int side = 18; side > 0; --side) {
    for (int i = 0; i < side * side; ++i) {
      const int row = i / side;
      const Vec<2> at = 1.15F * (Vec<2>(i % side, row) - static_cast<float>(side - 1) / 2) +
                        Vec<2>(random.cube(0.02F));
      pile.moving.push_back(
          {cube, Vec<3>(at.x, 18.5 - side, at.y), glm::angleAxis(random(-0.02F, 0.02F), up)});
    }
  }
  return pile;
}

/// Turned at random, in a grid that is `side` wide.
std::vector<Body> dropped(const Forms& forms, int side, float spacing, float height) {
  int i = 0;
  return several(2000, [&](Random& random) {
    const int layer = i / (side * side);
    const Vec<3> cell(i % side - side / 2, layer, i / side % side - side / 2);
    const Form* form = forms[static_cast<std::size_t>(i++) % forms.size()];
    return Body{form, spacing * cell + up * height + random.cube(0.1F), random.turn()};
  });
}

Pile in_bin(const Forms& forms, int lead_in) {
  Pile pile{{block({12, 1, 12}, {0, -1, 0})}, nullptr, dropped(forms, 11, 1.7F, 3.4F), lead_in, 0};
  for (const float at : {-11.0F, 11.0F}) {
    pile.fixed.push_back(block({1, 20, 12}, {at, 20, 0}));
    pile.fixed.push_back(block({12, 20, 1}, {0, 20, at}));
  }
  return pile;
}

/// They are rough because Jolt merges normals within 5 degrees, and on smooth ground would have far
/// fewer manifolds than choque.
Model hills() {
  Model model;
  Random random;
  for (std::uint32_t i = 0; i < 129 * 129; ++i) {
    const std::uint32_t row = i / 129;
    const Vec<2> at = Vec<2>(row, i % 129) - 64.0F;
    model.vertices.emplace_back(
        at.x, std::sin(0.15F * at.x) * std::cos(0.12F * at.y) + random(-0.2F, 0.2F), at.y);
    if (at.x < 64 && at.y < 64)
      model.triangles.insert(model.triangles.end(),
                             {{i, i + 1, i + 129}, {i + 129, i + 1, i + 130}});
  }
  return model;
}

}  // namespace

std::vector<Contest> pile_contests() {
  const Forms hulls = several(8, [](Random& random) {
    Form hull{Kind::Hull};
    while (hull.points.size() < 16) hull.points.push_back(0.65F * random.unit());
    return kept(hull);
  });
  const Form* box = kept({Kind::Box, 0, {0.5F, 0.35F, 0.4F}});
  const Form* sphere = kept({Kind::Sphere, 0.5F});
  const Form* capsule = kept({Kind::Capsule, 0.35F, up * 0.35F});
  const Form* cylinder = kept({Kind::Cylinder, 0.45F, up * 0.5F});
  static const Model ground = hills();
  const std::vector<std::pair<std::string, Pile>> piles{
      {"pyramid", pyramid()},
      {"hulls", in_bin(hulls, 600)},
      {"capsules and spheres", in_bin({capsule, sphere}, 600)},
      {"cylinders", in_bin({cylinder}, 600)},
      {"boxes on a mesh", {{}, &ground, dropped({box}, 45, 2, 4), 400, 0}},
      {"tumbling", in_bin({box, hulls[0], hulls[1], capsule, sphere}, 100)}};
  std::vector<Contest> all;
  for (auto [name, pile] : piles) {
    all.push_back({"pile, " + name, Question::Effort, [pile = pile] { return pile; }});
    pile.reuse_within = 0.001F;
    all.push_back({"pile, " + name + ", reuse", Question::Effort, [pile = pile] { return pile; }});
  }
  return all;
}

}  // namespace choque::bench
