#include <vector>

#include "support/testing.hpp"

/// Pairs within rounding of touching, written out so that every compiler sees the same ones.
namespace choque::test {
namespace {

using Vec3 = Vec<3, double>;

/// Walks `b` through its touch with `a` along each axis, one rounding at a time.
void expect_one_verdict(const Shape<3, double>& a, const Shape<3, double>& b) {
  int hits = 0;
  int misses = 0;
  for (const Vec3& axis : {Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)}) {
    for (int step = -500; step <= 500; ++step) {
      const Shape<3, double> moved = shifted(b, axis * (step * 0x1p-52));
      const bool overlap = overlaps(a, moved);
      ASSERT_EQ(collide(a, moved).has_value(), overlap) << text(axis) << " " << step;
      ASSERT_EQ(distance(a, moved).distance == 0, overlap) << text(axis) << " " << step;
      ++(overlap ? hits : misses);
    }
  }
  EXPECT_GT(hits, 0);
  EXPECT_GT(misses, 0);
}

Mesh<double> mesh_of(const std::vector<Vec3>& triangle) {
  return Mesh<double>::create(triangle, {0, 1, 2}).value();
}

TEST(OneVerdict, WhereGjkRoundsDifferentlyInEachOrder) {
  const Mesh<double> mesh = mesh_of({{-3, 0, 3}, {-3, -3, 1}, {-3, 4, 0}});
  const Triangle<3, double> triangle{{-3, 0.5, 0.5}, {1, -2, 4}, {0, -4, -3}};
  expect_one_verdict(mesh, triangle);
  expect_one_verdict(triangle, mesh);
}

TEST(OneVerdict, WhereTheTreeCouldCullATouchingTriangle) {
  expect_one_verdict(mesh_of({{-2, 2, 2}, {3, 0, 0}, {3, -3, -4}}),
                     Sphere<3, double>{{3, -1.5, -2}, 0});
}

TEST(OneVerdict, WhereASliverInEpaSpansTheGap) {
  const Cylinder<double> cylinder{{-739849469563.11401, 88893327117.805847, -174917704005.58124},
                                  {-739849473158.02539, 88893324585.205597, -174917699933.54395},
                                  8074.1546872766403};
  const Cone<double> cone{{-740161039573.05615, 89096069476.803833, -175717327120.16333},
                          {-739500556004.91479, 88657099573.488281, -173984528585.11188},
                          11797505.170165779};
  EXPECT_EQ(collide(cylinder, cone).has_value(), overlaps(cylinder, cone));
  EXPECT_FALSE(penetrates(cylinder, cone));
}

}  // namespace
}  // namespace choque::test
