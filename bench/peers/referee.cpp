#include "peers/referee.hpp"

#include <limits>

namespace choque::bench {
namespace {

using Point = Vec<3, double>;

constexpr float margin = 1e-3F;
constexpr std::size_t checked_depths = 500;

template <AnyShape S>
std::size_t clear_disagreements(const ShapePairs<S>& pairs, Answers ours, Answers theirs) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if ((ours[i] == miss) == (theirs[i] == miss)) continue;
    const auto contact = collide(pairs[i].first, pairs[i].second);
    if ((contact ? contact->depth : distance(pairs[i].first, pairs[i].second).distance) > margin) ++count;
  }
  return count;
}

double least_overlap(const Convex<3, double>& a, const Convex<3, double>& b) {
  std::vector<Point> axes = face_normals(a);
  for (const Point& normal : face_normals(b)) axes.push_back(-normal);
  const std::vector<Point> edges_b = edge_directions(b);
  for (const Point& u : edge_directions(a)) {
    for (const Point& v : edges_b) axes.insert(axes.end(), {glm::cross(u, v), glm::cross(v, u)});
  }
  const auto height = [](const std::vector<Point>& points, const Point& axis) {
    double most = -std::numeric_limits<double>::infinity();
    for (const Point& point : points) most = std::max(most, glm::dot(point, axis));
    return most;
  };
  const std::vector<Point> of_a = a.vertices();
  const std::vector<Point> of_b = b.vertices();
  double least = std::numeric_limits<double>::infinity();
  for (const Point& axis : axes) least = std::min(least, (height(of_a, axis) + height(of_b, -axis)) / glm::length(axis));
  return least;
}

Convex<3, double> placed_hull(const std::ranges::range auto& points, const Pose<3>& pose) {
  std::vector<Point> placed;
  for (const Vec<3>& point : points) placed.push_back(Mat<3, double>(pose.rotation.matrix()) * Point(point) + Point(pose.position));
  return *Convex<3, double>::hull(placed);
}

Convex<3, double> placed_hull(const Box<3>& box) {
  return placed_hull(Aabb<3>{-box.half_extents, box.half_extents}.vertices(), {box.center, box.rotation});
}

}  // namespace

std::size_t disagreements(Question question, const Input& input, Answers ours, Answers theirs) {
  if (const auto* pairs = std::get_if<BoxPairs>(&input)) return clear_disagreements(*pairs, ours, theirs);
  if (const auto* pairs = std::get_if<HullPairs<3>>(&input)) return clear_disagreements(pairs->shapes(), ours, theirs);
  if (const auto* pairs = std::get_if<HullPairs<2>>(&input)) return clear_disagreements(pairs->shapes(), ours, theirs);
  if (question == Question::Stream) return 0;
  std::size_t count = 0;
  for (std::size_t i = 0; i < ours.size(); ++i) count += std::abs(ours[i] - theirs[i]) > margin ? 1U : 0U;
  return count;
}

std::vector<double> true_depths(const Input& input) {
  std::vector<double> depths;
  for (std::size_t i = 0; i < checked_depths; ++i) {
    if (const auto* pairs = std::get_if<BoxPairs>(&input)) depths.push_back(least_overlap(placed_hull((*pairs)[i].first), placed_hull((*pairs)[i].second)));
    if (const auto* pairs = std::get_if<HullPairs<3>>(&input)) {
      const auto& [a, b, poses] = pairs->queries[i];
      depths.push_back(least_overlap(placed_hull(pairs->pool[a], poses.a), placed_hull(pairs->pool[b], poses.b)));
    }
  }
  return depths;
}

double worst_error(const std::vector<double>& truth, Answers answers) {
  double worst = 0;
  for (std::size_t i = 0; i < truth.size(); ++i) worst = std::max(worst, std::abs(std::max(truth[i], 0.0) - std::max(answers[i], 0.0F)));
  return worst;
}

}  // namespace choque::bench
