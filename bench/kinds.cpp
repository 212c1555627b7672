#include <numbers>

#include "suite.hpp"
#include "support/build.hpp"

/// Every pair of kinds in one scene, so that a slow pair stands out: a shape that is turned about
/// the vertical, and sunk by 0.01 into another. Named kinds/<query>/<upper> on <lower>.
namespace choque::bench {
namespace {

using Any = Shape<3>;

struct Kind {
  std::string name;
  Any shape;
};

/// Each fills the cube from -1 to 1 as well as its kind can, and has its top at 1.
std::vector<Kind> kinds() {
  const Box<3> cube{Vec<3>(0), Vec<3>(1)};
  const Vec<3> up(0, 1, 0);
  return {{"aabb", Aabb<3>{Vec<3>(-1), Vec<3>(1)}},
          {"box", cube},
          {"sphere", Sphere<3>{Vec<3>(0), 1}},
          {"capsule", Capsule<3>{-up / 2.0F, up / 2.0F, 0.5F}},
          {"triangle", Triangle<3>{{-2, 1, -1}, {0, 1, 2}, {2, 1, -1}}},
          {"hull", test::hull_of(cube)},
          {"cylinder", Cylinder<>{-up, up, 1}},
          {"cone", Cone<>{up, -up, 1}},
          {"custom", *Custom<3>::create([](const Vec<3>& direction) { return direction; })},
          {"compound",
           *Compound<3>::create({Aabb<3>{Vec<3>(-1), {0, 1, 1}}, Aabb<3>{{0, -1, -1}, Vec<3>(1)}})},
          {"mesh", test::surface_of(cube)},
          {"field",
           transformed(*HeightField<>::create(std::vector<float>(9, 1), 3, {1, 1}), {{-1, 0, -1}})},
          {"half-space", HalfSpace<3>{up, 1}}};
}

/// A turned `Aabb` would be a `Box`, so that one is only moved.
std::vector<Any> placed_on_top(const Any& shape) {
  Dice dice(1);
  std::vector<Any> all;
  while (all.size() < 1024) {
    Pose<3> pose{dice.point<3, float>(-0.05, 0.05)};
    pose.position.y = 0.99F - bounds(shape).min.y;
    if (shape.kind() != ShapeKind::Aabb)
      pose.rotation = Rotation<3>::from_axis_angle(
          {0, 1, 0}, static_cast<float>(dice.uniform(0, 2 * std::numbers::pi)));
    all.push_back(transformed(shape, pose));
  }
  return all;
}

void add_pair(const Kind& upper, const Kind& lower) {
  const auto add_query = [&](const std::string& name, const auto& query) {
    add("kinds/" + name + "/" + upper.name + " on " + lower.name, [=](benchmark::State& state) {
      time_each(state, placed_on_top(upper.shape),
                [&](const Any& shape) { return query(lower.shape, shape); });
    });
  };
  add_query("overlaps", [](const Any& a, const Any& b) { return overlaps(a, b); });
  add_query("collide", [](const Any& a, const Any& b) { return collide(a, b); });
  add_query("manifold", [](const Any& a, const Any& b) { return manifold(a, b); });
}

/// `prepare(count)` gives the work to time. Ten times the input should take about ten times as
/// long.
void add_growth(const std::string& name, int count, const auto& prepare) {
  for (const int size : {count, 10 * count}) {
    add("growth/" + name + "/" + std::to_string(size), [=](benchmark::State& state) {
      time_whole(state, 1, prepare(size));
    })->Unit(benchmark::kMillisecond);
  }
}

void register_growth() {
  add_growth("compound of diagonal planks", 300, [](int count) {
    std::vector<Any> planks;
    planks.reserve(static_cast<std::size_t>(count));
    const auto diagonal = Rotation<3>::from_axis_angle({0, 1, 0}, -std::numbers::pi_v<float> / 4);
    for (int i = 0; i < count; ++i)
      planks.emplace_back(
          Box<3>{Vec<3>(i, 0, -i) / 5.0F, Vec<3>(count, 0.5, 0.5) / 5.0F, diagonal});
    return [planks] { return Compound<3>::create(planks)->part_count(); };
  });
  add_growth("mesh of loose leaves", 5000, [](int count) {
    Dice dice(1);
    std::vector<Vec<3>> corners;
    std::vector<std::size_t> indices;
    for (int leaf = 0; leaf < count; ++leaf) {
      const Vec<3> centre = dice.point<3, float>(-3, 3);
      for (int corner = 0; corner < 3; ++corner) {
        indices.push_back(corners.size());
        corners.push_back(centre + dice.point<3, float>(-0.5, 0.5));
      }
    }
    return [=] { return Mesh<>::create(corners, indices)->triangle_count(); };
  });
  add_growth("beam turning over a field", 10, [](int length) {
    const auto ground =
        *HeightField<>::create(std::vector<float>(std::size_t{512} * 512), 512, {0.25F, 0.25F});
    const Box<3> beam{Vec<3>(0), Vec<3>(length, 0.2, 0.2) / 2.0F};
    const Pose<3> to{{64, 2, 64}, Rotation<3>::from_axis_angle({0, 1, 0}, 1)};
    return [=] { return sweep_turning(beam, {to.position}, to, ground); };
  });
}

}  // namespace

void register_kinds() {
  const std::vector<Kind> all = kinds();
  for (std::size_t upper = 0; upper + 1 < all.size(); ++upper) {
    for (const Kind& lower : all) add_pair(all[upper], lower);
  }
  register_growth();
}

}  // namespace choque::bench
