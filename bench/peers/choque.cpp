#include <memory>

#include "peers/contest.hpp"

namespace choque::bench {
namespace {

template <AnyShape S>
Entrant for_pairs(Question question, ShapePairs<S> pairs) {
  using Two = const std::pair<S, S>&;
  const auto depth_of = [](const auto& contact) { return contact ? contact->depth : miss; };
  const auto entrant = [&](const auto& answer) {
    return answering("choque", std::move(pairs), answer);
  };
  if (question == Question::Overlap)
    return entrant([](Two two) { return overlaps(two.first, two.second) ? 0 : miss; });
  if (question == Question::Depth)
    return entrant([=](Two two) { return depth_of(collide(two.first, two.second)); });
  if (question == Question::Manifold)
    return entrant([=](Two two) { return depth_of(manifold(two.first, two.second)); });
  return entrant([](Two two) {
    const float apart = distance(two.first, two.second).distance;
    return apart > 0 ? apart : miss;
  });
}

Entrant entrant_for(Question question, const BoxPairs& pairs) {
  if (question != Question::OverlapInBatch) return for_pairs(question, pairs);
  BoxBatch<3> a;
  BoxBatch<3> b;
  for (const auto& [first, second] : pairs) {
    a.push_back(first);
    b.push_back(second);
  }
  const auto hits = std::make_shared<HitMask>();
  return {"choque", [a, b, hits](Answers) { overlaps_each(a, b, *hits).value(); },
          [hits](Answers answers) {
            for (std::size_t i = 0; i < answers.size(); ++i) answers[i] = (*hits)[i] ? 0 : miss;
          },
          pairs.size()};
}

template <int D>
Entrant entrant_for(Question question, const HullPairs<D>& pairs) {
  return for_pairs(question, pairs.shapes());
}

/// A new finder each time, so that its allocations are timed as the others' are.
template <int D>
Entrant entrant_for(Question /*question*/, const std::vector<Aabb<D>>& boxes) {
  return {
      "choque", [&boxes](Answers answers) {
        PairTally tally;
        PairFinder<D>().for_each_pair(boxes, [&](Pair pair) { tally.add(pair.a, pair.b); }).value();
        tally.write(answers);
      }};
}

Entrant entrant_for(Question /*question*/, const RayScene& scene) {
  return answering("choque", scene.rays, [bvh = *Bvh<3>::create(scene.boxes)](const Ray<3>& ray) {
    const auto hit = bvh.raycast(ray);
    return hit ? hit->t : miss;
  });
}

template <BatchShape S>
Entrant entrant_for(Question /*question*/, const Batch<S>& batch) {
  return {"choque", [&batch, hits = HitMask()](Answers answers) mutable {
            answers[0] = static_cast<float>(overlaps(batch[0], batch, hits));
          }};
}

}  // namespace

void enter_choque(Question question, const Input& input, Entrants& entrants) {
  std::visit(
      [&](const auto& held) {
        if constexpr (requires { entrant_for(question, held); })
          entrants.push_back(entrant_for(question, held));
      },
      input);
}

}  // namespace choque::bench
