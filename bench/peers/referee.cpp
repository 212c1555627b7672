#include "peers/referee.hpp"

#include <limits>
#include <optional>

namespace choque::bench {
namespace {

constexpr double margin = 1e-3;
constexpr std::size_t checked_depths = 500;

template <int D>
double least_overlap(const Convex<D, double>& a, const Convex<D, double>& b) {
  using Point = Vec<D, double>;
  std::vector<Point> axes = face_normals(a);
  for (const Point& normal : face_normals(b)) axes.push_back(-normal);
  if constexpr (D == 3) {
    const std::vector<Point> edges_b = edge_directions(b);
    for (const Point& u : edge_directions(a)) {
      for (const Point& v : edges_b) axes.insert(axes.end(), {glm::cross(u, v), glm::cross(v, u)});
    }
  }
  const auto height = [](const std::vector<Point>& points, const Point& axis) {
    double most = -std::numeric_limits<double>::infinity();
    for (const Point& point : points) most = std::max(most, glm::dot(point, axis));
    return most;
  };
  const std::vector<Point> of_a = a.vertices();
  const std::vector<Point> of_b = b.vertices();
  double least = std::numeric_limits<double>::infinity();
  for (const Point& axis : axes)
    least = std::min(least, (height(of_a, axis) + height(of_b, -axis)) / glm::length(axis));
  return least;
}

template <int D>
Convex<D, double> placed_hull(const std::ranges::range auto& points, const Pose<D>& pose) {
  using Point = Vec<D, double>;
  std::vector<Point> placed;
  placed.reserve(points.size());
  for (const Vec<D>& point : points)
    placed.push_back(Mat<D, double>(pose.rotation.matrix()) * Point(point) + Point(pose.position));
  return *Convex<D, double>::hull(placed);
}

Convex<3, double> placed_hull(const Box<3>& box) {
  return placed_hull<3>(Aabb<3>{-box.half_extents, box.half_extents}.vertices(),
                        {box.center, box.rotation});
}

template <int D>
double least_overlap(const HullPairs<D>& pairs, std::size_t query) {
  const auto& [a, b, poses] = pairs.queries[query];
  return least_overlap(placed_hull(pairs.pool[a], poses.a), placed_hull(pairs.pool[b], poses.b));
}

/// Negative for a pair that is apart, and nothing if the input is not pairs of shapes.
std::optional<double> true_depth(const Input& input, std::size_t query) {
  if (const auto* pairs = std::get_if<HullPairs<2>>(&input)) return least_overlap(*pairs, query);
  if (const auto* pairs = std::get_if<HullPairs<3>>(&input)) return least_overlap(*pairs, query);
  const auto* pairs = std::get_if<BoxPairs>(&input);
  if (pairs == nullptr) return std::nullopt;
  return least_overlap(placed_hull((*pairs)[query].first), placed_hull((*pairs)[query].second));
}

}  // namespace

Disputes settle(const Input& input, Question question, Answers ours, Answers theirs) {
  Disputes disputes;
  const bool values_count = question == Question::AllPairs || question == Question::NearestRay;
  for (std::size_t i = 0; i < ours.size(); ++i) {
    if (values_count ? std::abs(ours[i] - theirs[i]) <= margin
                     : (ours[i] == miss) == (theirs[i] == miss))
      continue;
    const std::optional<double> depth = true_depth(input, i);
    if (depth && std::abs(*depth) <= margin) continue;
    // Shapes that overlap have no distance, so for that question a miss is a hit.
    const bool we_hit = (ours[i] != miss) != (question == Question::Distance);
    ++(depth && we_hit == (*depth > 0) ? disputes.won : disputes.lost);
  }
  return disputes;
}

std::vector<double> true_depths(const Input& input) {
  std::vector<double> depths;
  while (depths.size() < checked_depths)
    depths.push_back(true_depth(input, depths.size()).value_or(0));
  return depths;
}

double worst_error(const std::vector<double>& truth, Answers answers) {
  double worst = 0;
  for (std::size_t i = 0; i < truth.size(); ++i)
    worst = std::max(worst, std::abs(std::max(truth[i], 0.0) - std::max(answers[i], 0.0F)));
  return worst;
}

}  // namespace choque::bench
