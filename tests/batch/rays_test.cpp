#include "batch/batches.hpp"

namespace choque::test {
namespace {

template <int D, class T>
void check_rays(const Shape<D, T>& shape, const std::vector<Ray<D, T>>& rays) {
  std::vector<std::optional<RayHit<D, T>>> hits(5, RayHit<D, T>());
  for (const Isa isa : Isa::available()) {
    std::size_t count = raycast_each(shape, rays, hits, isa);
    require(hits.size() == rays.size(), "one answer for each ray");
    for (std::size_t i = 0; i < rays.size(); ++i) {
      const auto single = raycast(shape, rays[i]);
      require(single.has_value() == hits[i].has_value(), "the verdict");
      if (!single) continue;
      require(single->t == hits[i]->t && single->part == hits[i]->part &&
                  single->point == hits[i]->point && single->normal == hits[i]->normal,
              "the hit");
      --count;
    }
    require(count == 0, "the count");
  }
}

TEST_EACH_SPACE(RaycastEach, IsTheSingleQueryOnEveryKindOfShape) {
  for_seeds(300, [](Dice& dice) {
    Stage<D, T> stage(dice);
    const Shape<D, T> shape = any_shape(stage);
    std::vector<Ray<D, T>> rays(dice.below(30));
    for (Ray<D, T>& ray : rays) {
      ray = {stage.place(), stage.offset(), dice.pick<T>({endless<T>, 1, 0})};
      if (dice.one_in(10)) ray = spoiled<T>(dice, ray);
    }
    check_rays(shape, rays);
  });
}

/// From an eye, or side by side. Many run along an axis, and through the ground's edges and
/// vertices.
TEST_EACH_SCALAR(RaycastEach, PacketsFindWhatSingleRaysDo) {
  for_seeds(60, [](Dice& dice) {
    const double roughness = dice.pick({0.0, 0.25, 3.0});
    const Mesh<T> ground =
        terrain<T>(24, [&](double, double) { return dice.whole(0, 2) * roughness; });
    const Pose<3, T> pose =
        dice.one_in(2) ? Pose<3, T>() : Pose<3, T>{vec<3, T>(50, -7, 3), dice.rotation<3, T>()};
    const Vec<3, T> eye = dice.grid_point<3, T>(0, 24);
    const Vec<3, T> slant = dice.grid_point<3, T>(-1, 1);
    const bool parallel = dice.one_in(2);
    const T end = dice.pick<T>({endless<T>, 1});
    const T spacing = dice.pick<T>({T(0.05), T(0.125), T(0.5)});
    std::vector<Ray<3, T>> rays;
    for (int pixel = 0; pixel < 403; ++pixel) {
      const Vec<3, T> target = Vec<3, T>(pixel % 20, 0, pixel / 20) * spacing + vec<3, T>(8, 0, 8);
      const Vec<3, T> origin = parallel ? target + slant * T(4) : eye;
      rays.push_back({pose * origin, pose.rotation * (target - origin), end});
    }
    check_rays<3, T>(transformed(ground, pose), rays);
    check_rays<3, T>(transformed(*scaled(ground, vec<3, T>(1, -2, 0.5)), pose), rays);
  });
}

TEST(RaycastEach, PassesTheBackOfAOneSidedMesh) {
  const Mesh<> sheet =
      *Mesh<>::create({{0, 0, 0}, {0, 0, 9}, {9, 0, 0}}, {0, 1, 2}, {.one_sided = true});
  std::vector<std::optional<RayHit<3>>> hits;
  EXPECT_EQ(raycast_each(sheet, std::vector(8, Ray<3>{{1, 1, 1}, {0, -1, 0}}), hits), 8U);
  EXPECT_EQ(raycast_each(sheet, std::vector(8, Ray<3>{{1, -1, 1}, {0, 1, 0}}), hits), 0U);
}

}  // namespace
}  // namespace choque::test
