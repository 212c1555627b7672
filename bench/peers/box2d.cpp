#include <box2d/b2_distance.h>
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

/// Box2D 2.4 has no capsule, but its tests take a polygon of two vertices with a radius.
b2PolygonShape shape_of(const Form& form) {
  b2PolygonShape polygon;
  if (form.kind == Kind::Box) polygon.SetAsBox(form.half.x, form.half.y);
  if (form.kind == Kind::Hull)
    polygon = polygon_of(converted(form.points, [](Vec<3> point) { return Vec<2>(point); }));
  if (form.kind == Kind::Sphere || form.kind == Kind::Capsule) {
    polygon.m_count = form.kind == Kind::Sphere ? 1 : 2;
    for (const int end : {0, 1}) {
      const float sign = end == 0 ? -1 : 1;
      polygon.m_vertices[end] = {0, form.half.y * sign};
      polygon.m_normals[end] = {-sign, 0};
    }
  }
  polygon.m_radius = form.radius;
  return polygon;
}

struct Placed {
  explicit Placed(const Body& body)
      : polygon(&cached(body.form, shape_of)),
        pose({body.position.x, body.position.y}, b2Rot(body.angle())),
        motion(body.motion.x, body.motion.y) {
    circle.m_radius = body.form->radius;
  }

  const b2PolygonShape* polygon;
  b2CircleShape circle;
  b2Transform pose;
  b2Vec2 motion;
};

using TwoPlaced = std::pair<Placed, Placed>;

std::vector<TwoPlaced> placed(const std::vector<TwoBodies>& pairs) {
  return converted(pairs,
                   [](const TwoBodies& two) { return TwoPlaced(Placed(two.a), Placed(two.b)); });
}

/// With the points in world space and their depths, as ours have them.
float deepest(const TwoPlaced& two) {
  const auto& [a, b] = two;
  b2Manifold local;
  if (a.polygon->m_count == 1) {
    b2CollidePolygonAndCircle(&local, b.polygon, b.pose, &a.circle, a.pose);
  } else {
    b2CollidePolygons(&local, b.polygon, b.pose, a.polygon, a.pose);
  }
  b2WorldManifold world;
  world.Initialize(&local, b.pose, 0, a.pose, a.polygon->m_radius);
  float depth = miss;
  for (int i = 0; i < local.pointCount; ++i) depth = std::max(depth, -world.separations[i]);
  return depth;
}

float free_length(const TwoPlaced& two) {
  const auto& [a, b] = two;
  b2ShapeCastInput input;
  input.proxyA.Set(b.polygon, 0);
  input.proxyB.Set(a.polygon, 0);
  input.transformA = b.pose;
  input.transformB = a.pose;
  input.translationB = a.motion;
  b2ShapeCastOutput hit;
  return b2ShapeCast(&hit, &input) ? hit.lambda * a.motion.Length() : miss;
}

}  // namespace

void enter_box2d(Question /*question*/, const Input& input, Entrants& entrants) {
  if (const auto* work = std::get_if<Manifolds>(&input); work != nullptr && work->dimension == 2)
    entrants.push_back(answering("Box2D", placed(work->pairs), deepest));
  // It stops about 0.01 short of or past the impact, by design.
  if (const auto* work = std::get_if<Sweeps>(&input); work != nullptr && work->dimension == 2)
    entrants.emplace_back(answering("Box2D `b2ShapeCast`", placed(work->pairs), free_length))
        .verdicts_only = true;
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
