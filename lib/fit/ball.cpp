#include "fit/fits.hpp"
#include "math/instantiate.hpp"

// The pivoting of Gärtner's "Fast and robust smallest enclosing balls": keep the ball of the few
// points that decide it, and let the farthest point join them.
namespace choque::detail {
namespace {

/// It takes about ten rounds. Only points that tie within rounding can go on swapping.
constexpr int most_rounds = 64;

template <int D>
struct Circumball {
  std::vector<Point<D>> points;
  Point<D> center;
  double squared_radius;
};

/// The ball through `pivot` and `others`, if its centre lies among them. Its squared radius is
/// found as a weighted mean, which no error in the weights can raise above that of the true ball.
template <int D>
Circumball<D> circumball(const Point<D>& pivot, std::vector<Point<D>> others) {
  Basis<D> edges(0);
  const auto count = static_cast<int>(others.size());
  for (int i = 0; i < count; ++i) edges[i] = others[static_cast<std::size_t>(i)] - pivot;
  Basis<D> gram = glm::transpose(edges) * edges;
  Point<D> squares(0);
  for (int i = 0; i < D; ++i) {
    squares[i] = gram[i][i];
    if (i >= count) gram[i][i] = 1;
  }
  const Point<D> weights = glm::inverse(gram) * squares / 2.0;
  const Point<D> offset = edges * weights;
  const bool is_among = weights == abs_each(weights) && sum_abs(weights) <= 1;
  others.push_back(pivot);
  return {std::move(others), pivot + offset,
          is_among ? glm::dot(weights, squares) - length_squared(offset) : -1};
}

/// The smallest ball around some points is the largest such ball of any few of them.
template <int D>
Circumball<D> joined(const std::vector<Point<D>>& deciding, const Point<D>& pivot) {
  Circumball<D> best{{pivot}, pivot, 0};
  for (unsigned subset = 1; subset < 1U << deciding.size(); ++subset) {
    if (std::popcount(subset) > D) continue;
    std::vector<Point<D>> others;
    for (std::size_t i = 0; i < deciding.size(); ++i) {
      if ((subset >> i & 1U) != 0) others.push_back(deciding[i]);
    }
    Circumball<D> ball = circumball(pivot, std::move(others));
    if (ball.squared_radius > best.squared_radius) best = std::move(ball);
  }
  return best;
}

}  // namespace

template <int D>
Ball<D> smallest_ball(Cloud<D> points) {
  Circumball<D> ball{{points[0]}, points[0], 0};
  Ball<D> best{points[0], infinity};
  for (int round = 0; round < most_rounds; ++round) {
    const Point<D>* pivot = points.data();
    double most = 0;
    for (const Point<D>& point : points) {
      const double squared = length_squared(point - ball.center);
      if (squared <= most) continue;
      most = squared;
      pivot = &point;
    }
    if (std::sqrt(most) < best.radius) best = {ball.center, std::sqrt(most)};
    if (most <= ball.squared_radius * (1 + clear_of(formula_error<double>))) break;
    ball = joined(ball.points, *pivot);
  }
  return best;
}

#define CHOQUE_BALL(D) template Ball<D> smallest_ball(Cloud<D>);
CHOQUE_FOR_EACH_DIMENSION(CHOQUE_BALL)

}  // namespace choque::detail
