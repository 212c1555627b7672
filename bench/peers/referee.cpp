#include "peers/referee.hpp"

#include <limits>
#include <optional>

#include "peers/brute_force.hpp"

namespace choque::bench {
namespace {

constexpr double margin = 1e-3;
constexpr double endless = std::numeric_limits<double>::infinity();
constexpr std::size_t checked_answers = 200;

template <int D>
Spot spot(const Vec<D>& v) {
  return {v[0], v[1], D == 3 ? v[D - 1] : 0};
}

Solid block(int dimension, const Spot& half) {
  std::vector<Spot> corners;
  corners.reserve(8);
  for (unsigned i = 0; i < 1U << dimension; ++i)
    corners.push_back(half * (Spot(i & 1U, i >> 1U & 1U, i >> 2U) * 2.0 - 1.0));
  return {dimension, corners};
}

template <int D>
Solid placed(const Solid& solid, const Pose<D>& pose) {
  return solid.placed(Mat<3, double>(Mat<D, double>(pose.rotation.matrix())), spot(pose.position));
}

Solid solid_of(const Body& body, int dimension = 3) {
  const Solid& local = cached(body.form, [&](const Form& form) -> Solid {
    if (form.kind == Kind::Sphere) return {dimension, {Spot(0)}, form.radius};
    if (form.kind == Kind::Capsule)
      return {dimension, {-spot(form.half), spot(form.half)}, form.radius};
    if (form.kind == Kind::Box) return block(dimension, spot(form.half));
    return {dimension, converted(form.points, spot<3>)};
  });
  return local.placed(glm::mat3_cast(glm::normalize(glm::dquat(body.rotation))),
                      spot(body.position));
}

/// The brute force knows only polytopes with a radius.
bool is_round(const Body& body) { return body.form->kind == Kind::Cylinder; }

Solid point_at(const Vec<3>& place) { return {3, {spot(place)}}; }

/// How far `mover` gets before any triangle. Those that its path clears by a radius are skipped.
double free_length(const Solid& mover, const Spot& motion, const Model& model) {
  double reach = 0;
  for (const Spot& point : mover.points)
    reach = std::max(reach, glm::distance(point, mover.points[0]));
  double least = endless;
  for (const auto& corners : model.triangles) {
    const std::array points{spot(model.vertices[corners[0]]), spot(model.vertices[corners[1]]),
                            spot(model.vertices[corners[2]])};
    const double size = glm::distance(points[0], points[1]) + glm::distance(points[0], points[2]);
    const double aside =
        glm::length(glm::cross(points[0] - mover.points[0], glm::normalize(motion)));
    if (aside <= reach + mover.radius + size)
      least = std::min(least, free_length(mover, motion, Solid(3, {points.begin(), points.end()})));
  }
  return least;
}

// For pairs that stay still, the gap. For a ray or a sweep, the free length.

template <int D>
std::optional<double> length_of(const HullPairs<D>& pairs, std::size_t query) {
  const auto hull = [&](std::size_t index) {
    return Solid(D, converted(pairs.pool[index], spot<D>));
  };
  const auto& [a, b, poses] = pairs.queries[query];
  return gap(placed(hull(a), poses.a), placed(hull(b), poses.b));
}

std::optional<double> length_of(const BoxPairs& pairs, std::size_t query) {
  const auto solid = [](const Box<3>& box) {
    return placed<3>(block(3, spot(box.half_extents)), {box.center, box.rotation});
  };
  return gap(solid(pairs[query].first), solid(pairs[query].second));
}

std::optional<double> length_of(const Manifolds& work, std::size_t query) {
  if (is_round(work.pairs[query].a) || is_round(work.pairs[query].b)) return std::nullopt;
  return gap(solid_of(work.pairs[query].a, work.dimension),
             solid_of(work.pairs[query].b, work.dimension));
}

std::optional<double> length_of(const Sweeps& work, std::size_t query) {
  const auto& [a, b] = work.pairs[query];
  return free_length(solid_of(a, work.dimension), spot(a.motion), solid_of(b, work.dimension));
}

std::optional<double> length_of(const Rays& work, std::size_t query) {
  const auto& [body, ray] = work.rays[query];
  if (is_round(body)) return std::nullopt;
  return free_length(point_at(ray.origin), spot(ray.motion), solid_of(body));
}

std::optional<double> length_of(const MeshRays& work, std::size_t query) {
  return free_length(point_at(work.rays[query].origin), spot(work.rays[query].motion), *work.model);
}

std::optional<double> length_of(const MeshSweeps& work, std::size_t query) {
  return free_length(solid_of(work.bodies[query]), spot(work.bodies[query].motion), *work.model);
}

std::optional<double> length_of(const SceneRays& work, std::size_t query) {
  const auto& [origin, motion] = work.rays[query];
  double least = endless;
  for (const Body& body : work.scene->bodies) {
    const float aside = glm::length(glm::cross(body.position - origin, glm::normalize(motion)));
    if (aside <= body.form->radius + glm::length(body.form->half))
      least = std::min(least, free_length(point_at(origin), spot(motion), solid_of(body)));
  }
  return least;
}

std::optional<double> length_of(const auto& /*other*/, std::size_t /*query*/) {
  return std::nullopt;
}

std::optional<double> true_length(const Input& input, std::size_t query) {
  return std::visit([&](const auto& work) { return length_of(work, query); }, input);
}

bool asks_yes_or_no(Question question) {
  return question == Question::Overlap || question == Question::OverlapInBatch;
}

bool is_right(Question question, double length, float answer) {
  if (question == Question::Cast)
    return answer == miss ? length == endless : std::abs(answer - length) <= margin;
  // Shapes that overlap have no distance, and those apart no depth.
  const double expected = question == Question::Distance ? length : -length;
  if (answer == miss) return expected <= margin;
  return asks_yes_or_no(question) ? expected >= -margin : std::abs(answer - expected) <= margin;
}

bool agree(Question question, float ours, float theirs) {
  // Of many contacts, a few are within rounding of touching.
  if (question == Question::Count) return std::abs(ours - theirs) <= 1 + ours / 200;
  if ((ours == miss) != (theirs == miss)) return false;
  return asks_yes_or_no(question) || std::abs(ours - theirs) <= margin;
}

}  // namespace

Disputes settle(const Input& input, Question question, bool verdicts_only, Answers ours,
                Answers theirs) {
  Disputes disputes;
  for (std::size_t i = 0; i < ours.size() && question != Question::Effort; ++i) {
    if (agree(verdicts_only ? Question::Overlap : question, ours[i], theirs[i])) continue;
    const std::optional<double> length = true_length(input, i);
    disputes.lost += length && is_right(question, *length, ours[i]) ? 0U : 1U;
    disputes.won += length && !is_right(question, *length, theirs[i]) ? 1U : 0U;
  }
  return disputes;
}

std::vector<double> first_answers(const Input& input, Question question) {
  std::vector<double> answers;
  if (question != Question::Depth && question != Question::Distance) return answers;
  while (answers.size() < checked_answers) {
    const std::optional<double> length = true_length(input, answers.size());
    if (!length) break;
    answers.push_back(question == Question::Distance ? *length : -*length);
  }
  return answers;
}

double worst_error(const std::vector<double>& truth, Answers answers) {
  double worst = 0;
  for (std::size_t i = 0; i < truth.size(); ++i)
    worst = std::max(worst, std::abs(std::max(truth[i], 0.0) - std::max(answers[i], 0.0F)));
  return worst;
}

}  // namespace choque::bench
