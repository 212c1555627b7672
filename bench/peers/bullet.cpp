#include <BulletCollision/CollisionDispatch/btBoxBoxDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>
#include <btBulletCollisionCommon.h>

#include <memory>

#include "peers/contest.hpp"

namespace choque::bench {
namespace {

btVector3 vector_of(const Vec<3>& v) { return {v.x, v.y, v.z}; }

btTransform transform_of(const Pose<3>& pose) {
  const Mat<3>& axes = pose.rotation.matrix();
  return btTransform(
      btMatrix3x3(vector_of(axes[0]), vector_of(axes[1]), vector_of(axes[2])).transpose(),
      vector_of(pose.position));
}

struct DeepestPoint : btDiscreteCollisionDetectorInterface::Result {
  void setShapeIdentifiersA(int /*part*/, int /*index*/) override {}
  void setShapeIdentifiersB(int /*part*/, int /*index*/) override {}
  void addContactPoint(const btVector3& /*normal*/, const btVector3& /*point*/,
                       btScalar distance) override {
    depth = std::max(depth, -distance);
  }

  float depth = miss;
};

struct BoxQuery {
  btBoxShape a;
  btBoxShape b;
  btDiscreteCollisionDetectorInterface::ClosestPointInput poses;
};

Entrant for_boxes(const BoxPairs& pairs) {
  std::vector<BoxQuery> queries;
  queries.reserve(pairs.size());
  for (const auto& [a, b] : pairs) {
    btDiscreteCollisionDetectorInterface::ClosestPointInput poses;
    poses.m_transformA = transform_of({a.center, a.rotation});
    poses.m_transformB = transform_of({b.center, b.rotation});
    queries.push_back(
        {btBoxShape(vector_of(a.half_extents)), btBoxShape(vector_of(b.half_extents)), poses});
  }
  return answering("Bullet `btBoxBoxDetector`", std::move(queries), [](const BoxQuery& query) {
    DeepestPoint result;
    btBoxBoxDetector(&query.a, &query.b).getClosestPoints(query.poses, result, nullptr);
    return result.depth;
  });
}

struct HullQuery {
  const btConvexShape* a;
  const btConvexShape* b;
  btTransform pose_a;
  btTransform pose_b;
};

float answer_hulls(Question question, const HullQuery& query) {
  btGjkEpaSolver2::sResults result;
  const btVector3 guess =
      (query.pose_a.getOrigin() - query.pose_b.getOrigin()) * query.pose_a.getBasis();
  if (question == Question::Depth) {
    return btGjkEpaSolver2::Penetration(query.a, query.pose_a, query.b, query.pose_b, -guess,
                                        result, false)
               ? -result.distance
               : miss;
  }
  const bool apart =
      btGjkEpaSolver2::Distance(query.a, query.pose_a, query.b, query.pose_b, guess, result);
  if (question == Question::Overlap) return apart ? miss : 0;
  return apart ? result.distance : miss;
}

Entrant for_hulls(Question question, const HullPairs<3>& pairs) {
  std::vector<std::shared_ptr<btConvexHullShape>> pool;
  for (const auto& points : pairs.pool) {
    pool.emplace_back(
            new btConvexHullShape(&points[0].x, static_cast<int>(points.size()), sizeof(points[0])))
        ->setMargin(0);
  }
  std::vector<HullQuery> queries;
  queries.reserve(pairs.queries.size());
  for (const auto& [a, b, poses] : pairs.queries)
    queries.push_back({pool[a].get(), pool[b].get(), transform_of(poses.a), transform_of(poses.b)});
  return answering(
      question == Question::Depth ? "Bullet EPA" : "Bullet GJK", std::move(queries),
      [pool, question](const HullQuery& query) { return answer_hulls(question, query); });
}

}  // namespace

void enter_bullet(Question question, const Input& input, Entrants& entrants) {
  const bool with_depth = question == Question::Depth || question == Question::Manifold;
  if (const auto* pairs = std::get_if<BoxPairs>(&input); pairs != nullptr && with_depth)
    entrants.push_back(for_boxes(*pairs));
  if (const auto* pairs = std::get_if<HullPairs<3>>(&input))
    entrants.push_back(for_hulls(question, *pairs));
}

}  // namespace choque::bench
