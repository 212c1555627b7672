#pragma once

#include <functional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "inputs.hpp"

/// One row of the comparison: every library answers the same queries.
namespace choque::bench {

enum class Question {
  Overlap,
  OverlapInBatch,
  Depth,
  Manifold,
  Distance,
  AllPairs,
  NearestRay,
  Stream
};

struct RayScene {
  std::vector<Aabb<3>> boxes;
  std::vector<Ray<3>> rays;
};

using BoxPairs = ShapePairs<Box<3>>;
using Input = std::variant<BoxPairs, HullPairs<3>, HullPairs<2>, std::vector<Aabb<3>>,
                           std::vector<Aabb<2>>, RayScene, SphereBatch<3>, AabbBatch<3>>;

/// One for each query: a depth, a distance, a time, 0 for a plain yes, or `miss`.
/// For all pairs there are two, which `PairTally` writes.
using Answers = std::span<float>;
inline constexpr float miss = -1;

/// Counts pairs and sums up which they were, in any order.
struct PairTally {
  void add(std::size_t a, std::size_t b) {
    ++count;
    sum += (a + 1) * (b + 1);
  }

  void write(Answers answers) const {
    answers[0] = static_cast<float>(count);
    answers[1] = static_cast<float>(sum % 16'777'213);
  }

  std::size_t count = 0;
  std::size_t sum = 0;
};

/// Holds the input in its library's own types. Only `run` is timed.
struct Entrant {
  std::string name;
  std::function<void(Answers)> run;
  /// For one that answers in another form: copies them over afterwards.
  std::function<void(Answers)> collect = [](Answers) {};
};

using Entrants = std::vector<Entrant>;

/// An entrant that gives `answer(query)` for each of `queries`.
template <std::copyable Query, std::invocable<Query&> F>
Entrant answering(std::string name, std::vector<Query> queries, const F& answer) {
  return {std::move(name), [all = std::move(queries), answer](Answers answers) mutable {
            for (std::size_t i = 0; i < all.size(); ++i) answers[i] = answer(all[i]);
          }};
}

/// Each adds an entrant for every way in which its library answers the question, if it does.
void enter_choque(Question question, const Input& input, Entrants& entrants);
void enter_plain_reads(Question question, const Input& input, Entrants& entrants);
void enter_jolt(Question question, const Input& input, Entrants& entrants);
void enter_bullet(Question question, const Input& input, Entrants& entrants);
void enter_box2d(Question question, const Input& input, Entrants& entrants);
void enter_fcl(Question question, const Input& input, Entrants& entrants);
void enter_cgal(Question question, const Input& input, Entrants& entrants);

}  // namespace choque::bench
