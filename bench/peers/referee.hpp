#pragma once

#include "peers/contest.hpp"

namespace choque::bench {

struct Disputes {
  std::size_t won = 0;
  std::size_t lost = 0;
};

/// Brute force settles whether a pair of shapes hits; within 0.001 of touching, neither side is
/// wrong. Any other difference counts against us.
Disputes settle(const Input& input, Question question, Answers ours, Answers theirs);

/// For the first pairs of shapes: the least overlap over every axis, by brute force in double.
std::vector<double> true_depths(const Input& input);

double worst_error(const std::vector<double>& truth, Answers answers);

}  // namespace choque::bench
