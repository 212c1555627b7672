#include <vector>

#include "support/testing.hpp"

/// Pairs within rounding of touching, written out so that every compiler sees the same ones.
namespace choque::test {
namespace {

using Vec3 = Vec<3, double>;

void expect_one_verdict(const Shape<3, double>& a, const Shape<3, double>& b) {
  EXPECT_LT(distance(a, b).distance, 1e-12 * glm::length(bounds(a).max - bounds(a).min));
  EXPECT_EQ(collide(a, b).has_value(), overlaps(a, b));
  EXPECT_EQ(distance(a, b).distance == 0, overlaps(a, b));
}

Mesh<double> fan_of_three(const std::vector<Vec3>& corners) {
  return Mesh<double>::create(corners, {0, 1, 2, 0, 2, 3, 0, 3, 4}).value();
}

TEST(OneVerdict, WhereGjkRoundsDifferentlyInEachOrder) {
  const Mesh<double> mesh =
      fan_of_three({{-0.028417143576561554, 1.0173052708787493, -1.0807497108632826},
                    {0.48049804286071696, 1.0653030569292494, -0.78369463361584968},
                    {0.56161989438826565, -0.56102556547790927, -0.84557817449716144},
                    {0.46163591590912478, 0.21748145680587122, -0.88382674417741613},
                    {1.1243307187837757, 0.15766462202339637, -0.52477281611039217}});
  const Triangle<3, double> triangle{
      {0.20618098636589058, 0.79608678889407614, -0.63954328395210502},
      {0.18175937498238212, 0.26081722833688198, -1.1632234979345628},
      {0.21074528705572529, 0.68946708209409757, -0.6419669627446587}};
  expect_one_verdict(mesh, triangle);
  expect_one_verdict(triangle, mesh);
}

TEST(OneVerdict, WhereTheTreeCouldCullATouchingTriangle) {
  const Mesh<double> mesh = fan_of_three(
      {{-0.2, 3, -1.15}, {-0.35, 2, -0.7}, {-0.35, 1, -0.7}, {-0.65, -1, -1.3}, {-0.65, -1, -0.7}});
  expect_one_verdict(
      mesh,
      Sphere<3, double>{{-0.42921348314608809, 0.47191011235955038, -0.85842696629212378}, 0});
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
