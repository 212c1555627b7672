#include "suite.hpp"
#include "support/solids_of_revolution.hpp"

/// Named pair/<dimension>/<shapes>/<query>, growth/... and build/...
namespace choque::bench {
namespace {

template <int D>
using Pairs = ShapePairs<Shape<D>>;

template <int D>
Pairs<D> posed_pairs(const Shape<D>& a, const Shape<D>& b) {
  Dice dice(1);
  Pairs<D> pairs;
  while (pairs.size() < query_count) {
    const PosePair<D> poses = draw_poses<D>(dice, 1.65);
    pairs.emplace_back(transformed(a, poses.a), transformed(b, poses.b));
  }
  return pairs;
}

template <int D>
void add_queries(const std::string& shapes, const Shape<D>& first, const Shape<D>& second) {
  const std::string name = "pair/" + std::to_string(D) + "D/" + shapes + '/';
  const auto add_query = [&](const std::string& query_name, auto query) {
    add(name + query_name, [=](benchmark::State& state) {
      time_each(state, input(name, [&] { return posed_pairs(first, second); }),
                [&](const auto& pair) { return query(pair.first, pair.second); });
    });
  };
  using Any = const Shape<D>&;
  // These also pay for finding a point near the second shape to aim from.
  const auto near = [](Any shape) { return support(shape, Vec<D>(1)); };
  add_query("overlaps", [](Any a, Any b) { return overlaps(a, b); });
  add_query("collide", [](Any a, Any b) { return collide(a, b); });
  add_query("manifold", [](Any a, Any b) { return manifold(a, b); });
  add_query("distance", [](Any a, Any b) { return distance(a, b); });
  add_query("sweep", [](Any a, Any b) { return sweep(a, Vec<D>(1), b); });
  add_query("support", [=](Any, Any b) { return near(b); });
  add_query("contains", [=](Any a, Any b) { return contains(a, near(b)); });
  add_query("closest_point", [=](Any a, Any b) { return closest_point(a, near(b)); });
  add_query("raycast", [=](Any a, Any b) { return raycast(a, {near(b), Vec<D>(-1)}); });
}

template <int D>
void add_shapes() {
  Dice dice(1);
  const std::vector<Vec<D>> points = round_points<D>(dice, D == 2 ? 8 : 32);
  const Sphere<D> sphere{Vec<D>(0), 0.8F};
  const Box<D> box{Vec<D>(0), Vec<D>(0.6F)};
  const Capsule<D> capsule{Vec<D>(-0.4F), Vec<D>(0.4F), 0.5F};
  const Convex<D> hull = *Convex<D>::hull(points);
  add_queries<D>("sphere-sphere", sphere, sphere);
  add_queries<D>("box-box", box, box);
  add_queries<D>("box-sphere", box, sphere);
  add_queries<D>("capsule-capsule", capsule, capsule);
  add_queries<D>("triangle-capsule", Triangle<D>{points[0], points[3], points[6]}, capsule);
  add_queries<D>("hull-hull", hull, hull);
}

void add_growth() {
  for (const std::size_t sides : {100U, 1000U, 10'000U}) {
    add("growth/concentric cones/" + std::to_string(sides), [=](benchmark::State& state) {
      const Convex<3> cone = test::cone<float>(sides);
      time_whole(state, 1, [&] { return collide(cone, cone); });
    });
  }
  for (std::size_t vertices = 16; vertices <= 1024; vertices *= 2) {
    const std::string name = "growth/hull depth/" + std::to_string(vertices);
    add(name, [=](benchmark::State& state) {
      time_each(state, input(name, [&] { return HullPairs<3>(vertices).shapes(); }),
                [](const auto& pair) { return collide(pair.first, pair.second); });
    });
  }
}

void add_builds() {
  const auto add_build = [](const std::string& name, auto make_points, auto build) {
    add("build/" + name, [=](benchmark::State& state) {
      Dice dice(1);
      const auto points = make_points(dice);
      time_whole(state, points.size(), [&] { return build(points).has_value(); });
    })->Unit(benchmark::kMillisecond);
  };
  const auto cloud = [](Dice& dice) {
    std::vector<Vec<3>> points = round_points<3>(dice, 10'000);
    while (points.size() < 100'000) points.push_back(dice.point<3, float>(-0.55, 0.55));
    return points;
  };
  const auto star = [](Dice& dice) {
    std::vector<Vec<2>> points = round_points<2>(dice, 10'000);
    for (Vec<2>& point : points) point *= static_cast<float>(dice.uniform(0.5, 1));
    return points;
  };
  const auto hull = [](const std::vector<Vec<3>>& points) { return Convex<3>::hull(points); };
  add_build("hull of 100k points, 10k corners", cloud, hull);
  add_build(
      "hull of 100k points, all corners", [](Dice& dice) { return round_points<3>(dice, 100'000); },
      hull);
  const auto million = [](Dice& dice) {
    std::vector<Vec<3>> points = round_points<3>(dice, 1'000'000);
    for (Vec<3>& point : points)
      point *= Vec<3>(3, 2, 1) * std::cbrt(static_cast<float>(dice.uniform(0, 1)));
    return points;
  };
  using Points = const std::vector<Vec<3>>&;
  add_build("around 1M points, hull", million, hull);
  add_build("around 1M points, sphere", million, [](Points all) { return Sphere<3>::around(all); });
  add_build("around 1M points, box", million, [](Points all) { return Box<3>::around(all); });
  add_build("around 1M points, capsule", million,
            [](Points all) { return Capsule<3>::around(all); });
  add_build("outline of 10k vertices", star,
            [](const std::vector<Vec<2>>& points) { return Compound<2>::from_outline(points); });
}

}  // namespace

void register_queries() {
  add_shapes<2>();
  add_shapes<3>();
  add_growth();
  add_builds();
}

}  // namespace choque::bench
