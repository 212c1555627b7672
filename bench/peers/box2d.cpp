#include <box2d/box2d.h>

#include "peers/contest.hpp"

namespace choque::bench {
namespace {

struct Query {
  std::size_t a;
  std::size_t b;
  b2Transform pose_a;
  b2Transform pose_b;
};

b2Transform transform_of(const Pose<2>& pose) {
  b2Transform transform;
  transform.p = {pose.position.x, pose.position.y};
  transform.q.c = pose.rotation.matrix()[0].x;
  transform.q.s = pose.rotation.matrix()[0].y;
  return transform;
}

/// Without its usual skin, so that it is the same shape.
b2PolygonShape polygon_of(const std::vector<Vec<2>>& points) {
  std::vector<b2Vec2> corners;
  corners.reserve(points.size());
  for (const Vec<2>& point : points) corners.emplace_back(point.x, point.y);
  b2PolygonShape polygon;
  polygon.Set(corners.data(), static_cast<int>(corners.size()));
  polygon.m_radius = 0;
  return polygon;
}

}  // namespace

void enter_box2d(Question /*question*/, const Input& input, Entrants& entrants) {
  const auto* pairs = std::get_if<HullPairs<2>>(&input);
  if (pairs == nullptr) return;
  std::vector<b2PolygonShape> pool(pairs->pool.size());
  std::ranges::transform(pairs->pool, pool.begin(), polygon_of);
  std::vector<Query> queries;
  queries.reserve(pairs->queries.size());
  for (const auto& [a, b, poses] : pairs->queries)
    queries.push_back({a, b, transform_of(poses.a), transform_of(poses.b)});
  // Its manifold is in local coordinates and has no depths. The step that adds them is not timed.
  Entrant& entrant = entrants.emplace_back(
      answering("Box2D `b2CollidePolygons`", std::move(queries), [pool](const Query& query) {
        b2Manifold found;
        b2CollidePolygons(&found, &pool[query.a], query.pose_a, &pool[query.b], query.pose_b);
        return found.pointCount > 0 ? 0 : miss;
      }));
  entrant.verdicts_only = true;
}

}  // namespace choque::bench
