#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "support/dice.hpp"
#include "support/scenes.hpp"

/// The seeded inputs of the benchmarks and of the comparison with other libraries.
namespace choque::bench {

using test::Dice;

/// With fewer, the branch predictor would learn the answers.
inline constexpr std::size_t query_count = 65536;
inline constexpr std::size_t pool_size = 64;

template <int D>
struct PosePair {
  Pose<D> a;
  Pose<D> b;
};

/// Turned at random, and from half of `spacing` to one and a half apart.
template <int D>
PosePair<D> draw_poses(Dice& dice, double spacing) {
  const Pose<D> a{dice.point<D, float>(-10, 10), dice.rotation<D, float>()};
  const auto length = static_cast<float>(spacing * dice.uniform(0.5, 1.5));
  return {a, {a.position + dice.direction<D, float>() * length, dice.rotation<D, float>()}};
}

template <AnyShape A, AnyShape B = A>
using ShapePairs = std::vector<std::pair<A, B>>;

/// About half of them overlap.
template <int D>
ShapePairs<Box<D>> box_pairs() {
  Dice dice(1);
  ShapePairs<Box<D>> pairs;
  while (pairs.size() < query_count) {
    const auto [a, b] = draw_poses<D>(dice, 1.65);
    const Box<D> first{a.position, dice.point<D, float>(0.25, 1), a.rotation};
    pairs.push_back({first, {b.position, dice.point<D, float>(0.25, 1), b.rotation}});
  }
  return pairs;
}

/// Points on the unit sphere; in 2D, evenly spaced and then jittered.
template <int D>
std::vector<Vec<D>> round_points(Dice& dice, std::size_t count) {
  std::vector<Vec<D>> points(count);
  for (std::size_t i = 0; i < count; ++i) {
    if constexpr (D == 3) {
      points[i] = dice.direction<D, float>();
    } else {
      const double turns =
          (static_cast<double>(i) + dice.uniform(-0.3, 0.3)) / static_cast<double>(count);
      points[i] =
          Vec<D>(std::cos(2 * std::numbers::pi * turns), std::sin(2 * std::numbers::pi * turns));
    }
  }
  return points;
}

/// Pairs of hulls from a pool, of which about half overlap.
template <int D>
struct HullPairs {
  struct Query {
    std::size_t hull_a;
    std::size_t hull_b;
    PosePair<D> poses;
  };

  explicit HullPairs(std::size_t vertices) {
    Dice dice(vertices);
    const std::size_t fineness = D == 2 ? vertices * vertices : vertices;
    const double spacing = fineness <= 16 ? 1.65 : fineness <= 32 ? 1.79 : D == 3 ? 1.89 : 1.9;
    while (pool.size() < pool_size) pool.push_back(round_points<D>(dice, vertices));
    while (queries.size() < query_count)
      queries.push_back(
          {dice.below(pool_size), dice.below(pool_size), draw_poses<D>(dice, spacing)});
  }

  [[nodiscard]] ShapePairs<Convex<D>> shapes() const {
    std::vector<Convex<D>> hulls;
    hulls.reserve(pool.size());
    for (const auto& points : pool) hulls.push_back(*Convex<D>::hull(points));
    ShapePairs<Convex<D>> pairs;
    pairs.reserve(queries.size());
    for (const auto& [a, b, poses] : queries)
      pairs.emplace_back(transformed(hulls[a], poses.a), transformed(hulls[b], poses.b));
    return pairs;
  }

  std::vector<std::vector<Vec<D>>> pool;
  std::vector<Query> queries;
};

/// From anywhere in a cube of that side, in any direction, as long as the side.
inline std::vector<Ray<3>> rays_through(double side) {
  Dice dice(2);
  std::vector<Ray<3>> rays(query_count);
  for (Ray<3>& ray : rays)
    ray = {dice.point<3, float>(0, side), dice.direction<3, float>() * static_cast<float>(side), 1};
  return rays;
}

/// One in a few overlaps another.
template <BatchShape S, int D = dimension_of<S>, class T = ScalarOf<S>>
S draw_shape(Dice& dice) {
  const Vec<D, T> center = dice.point<D, T>(-2, 2);
  const Vec<D, T> half = dice.point<D, T>(0.25, 1);
  if constexpr (std::same_as<S, Sphere<D, T>>) return {center, half.x};
  if constexpr (std::same_as<S, Aabb<D, T>>) return S::from_center(center, half);
  if constexpr (std::same_as<S, Capsule<D, T>>) {
    const Vec<D, T> reach = dice.direction<D, T>() * half.x;
    return {center - reach, center + reach, half.y / 2};
  }
  if constexpr (std::same_as<S, Box<D, T>>) return {center, half, dice.rotation<D, T>()};
}

/// Beyond `query_count` the shapes repeat, which makes large batches quick to build.
template <BatchShape S>
Batch<S> draw_batch(std::size_t count, std::uint64_t seed) {
  Dice dice(seed);
  Batch<S> batch;
  batch.reserve(count);
  while (batch.size() < count)
    batch.push_back(batch.size() < query_count ? draw_shape<S>(dice)
                                               : batch[batch.size() - query_count]);
  return batch;
}

}  // namespace choque::bench
