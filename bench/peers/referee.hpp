#pragma once

#include "peers/contest.hpp"

namespace choque::bench {

/// How many answers contradict choque's. On a pair within 0.001 of touching, neither is wrong.
std::size_t disagreements(Question question, const Input& input, Answers ours, Answers theirs);

/// For the first pairs of a 3D input: the least overlap over every axis, by brute force in double.
std::vector<double> true_depths(const Input& input);

double worst_error(const std::vector<double>& truth, Answers answers);

}  // namespace choque::bench
