#pragma once

#include "peers/contest.hpp"

namespace choque::bench {

/// The queries on which a peer's answer differs from ours.
struct Disputes {
  std::size_t won = 0;
  std::size_t lost = 0;
};

/// Brute force settles each hit, depth and distance that differs by more than 0.001. Where it
/// cannot be applied, a difference counts against us.
Disputes settle(const Input& input, Question question, bool verdicts_only, Answers ours,
                Answers theirs);

/// The right answers to the first queries, if they are depths or distances between convex shapes.
std::vector<double> first_answers(const Input& input, Question question);

double worst_error(const std::vector<double>& truth, Answers answers);

}  // namespace choque::bench
