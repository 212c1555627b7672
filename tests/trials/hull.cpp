#include <algorithm>

#include "support/oddities.hpp"
#include "trials/scene.hpp"
#include "trials/trials.hpp"

namespace choque::test {
namespace {

template <int D, class T>
std::vector<Vec<D, T>> draw_cloud(Stage<D, T>& stage) {
  Dice& dice = stage.dice;
  const std::size_t most = dice.one_in(100) ? 3000 : dice.pick<std::size_t>({6, 20, 100});
  std::vector<Vec<D, T>> points = stage.cloud(dice.below(most));
  const bool round = dice.one_in(4);
  const T flatten = dice.pick<T>({1, 1, 1, 0, T(1e-4), T(1e-6), T(1e-7), T(1e-13), T(1e-15)});
  const bool with_apex = dice.one_in(2);
  const Pose<D, T> pose = dice.one_in(2) ? stage.pose() : Pose<D, T>();
  for (Vec<D, T>& point : points) {
    if (round) point = dice.direction<D, T>() * stage.scale;
    if (!with_apex || &point != points.data()) point[D - 1] *= flatten;
    point = pose * point;
  }
  if (!points.empty() && dice.one_in(10)) points.back() = spoiled<T>(dice, points.back());
  return points;
}

/// How far the cloud is from lying in one line or plane, within a small factor.
Real thickness(Solid cloud) {
  cloud = cloud.moved(-Spot(cloud.points[0]));
  Real height = 0;
  for (int step = 0; step < cloud.dimension; ++step) {
    const Spot far =
        std::ranges::max(cloud.points, {}, [](const Spot& p) { return glm::dot(p, p); });
    height = glm::length(far);
    if (height == 0) break;
    for (Spot& point : cloud.points) point -= far * (glm::dot(point, far) / (height * height));
  }
  return height;
}

template <int D, class T>
void check_wrapping(const Convex<D, T>& hull, const Solid& cloud, Real error, Dice& dice) {
  const Solid corners = solids_of<D, T>(hull)[0];
  require(corners.points.size() > D && measure(hull) >= 0, "a hull is solid");
  std::vector<Vec<D, T>> directions = face_normals(hull);
  dice.shuffle(directions);
  directions.resize(std::min<std::size_t>(directions.size(), 30));
  directions.push_back(dice.direction<D, T>());
  for (const Vec<D, T>& direction : directions) {
    const Spot unit = unit_normal(direction);
    require_near(corners.height(unit), cloud.height(unit), error, "the hull's height");
    require_near(glm::dot(spot(support(hull, direction)), unit), cloud.height(unit), error,
                 "the height of the support point");
  }
  for (int i = 0; i < 8; ++i) {
    const Spot corner = corners.points[dice.below(corners.points.size())];
    const auto is_corner = [&](const Spot& point) { return glm::distance(point, corner) < 1e-60L; };
    require(std::ranges::any_of(cloud.points, is_corner), "each corner is one of the points");
    const Vec<D, T> point(cloud.points[dice.below(cloud.points.size())]);
    require_at_most(distance(hull, Sphere<D, T>{point, 0}).distance, error,
                    "the distance to one of the points");
  }
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
void Trials<D, T>::hull(Dice& dice) {
  Stage<D, T> stage(dice);
  const std::vector<Vec<D, T>> points = draw_cloud(stage);
  const Result<Convex<D, T>> hull = Convex<D, T>::hull(points);
  if (!std::ranges::all_of(points, is_within_limits<D, T>)) {
    require(!hull && hull.error().index == points.size() - 1, "the bad point is named");
    return;
  }
  if (points.size() <= D) {
    require(!hull && hull.error().code == ErrorCode::TooFew, "too few points are refused");
    return;
  }
  Solid cloud{D, {}};
  for (const Vec<D, T>& point : points) cloud.points.push_back(spot(point));
  const Real error = tolerance({cloud}, {}, accuracy<T>, std::numeric_limits<T>::epsilon());
  if (hull) {
    check_wrapping(*hull, cloud, error, dice);
  } else {
    require_at_most(thickness(cloud), error + limits::min_extent<T>,
                    "the thickness of a refused cloud");
  }
}

CHOQUE_TRIAL(hull, Dice&);

}  // namespace choque::test
