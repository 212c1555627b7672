#pragma once

#include <cstdio>

#include "support/dice.hpp"
#include "support/show.hpp"

namespace docs {

/// Small 3D shapes, of which a few in a hundred overlap any one.
template <choque::BatchShape S>
choque::Batch<S> scattered(std::size_t count) {
  choque::test::Dice dice(1);
  choque::Batch<S> batch;
  batch.reserve(count);
  while (batch.size() < count) {
    const choque::Vec<3> center = dice.point<3, float>(-3, 3);
    if constexpr (std::same_as<S, choque::Sphere<3>>) batch.push_back({center, 0.7F});
    if constexpr (std::same_as<S, choque::Aabb<3>>)
      batch.push_back(S::from_center(center, choque::Vec<3>(0.6F)));
    if constexpr (std::same_as<S, choque::Box<3>>)
      batch.push_back({center, choque::Vec<3>(0.6F), dice.rotation<3, float>()});
  }
  return batch;
}

inline void print_speed_header() {
  std::printf("%-18s", "one against");
  for (const choque::Isa isa : choque::Isa::available())
    std::printf("%17s", std::string(isa.name()).c_str());
  std::puts("");
}

/// Nanoseconds for each test on each instruction set, and the speed-up over scalar.
template <choque::BatchShape S>
void print_speed_row(std::size_t count, const char* shapes) {
  const choque::Batch<S> batch = scattered<S>(count);
  const S query = batch[0];
  choque::HitMask hits;
  double scalar = 0;
  std::printf("%-18s", (std::to_string(count) + ' ' + shapes).c_str());
  for (const choque::Isa isa : choque::Isa::available()) {
    const double seconds = best_seconds([&] { return overlaps(query, batch, hits, isa); });
    if (scalar == 0) scalar = seconds;
    std::printf("%7.2f ns %5.1fx", seconds * 1e9 / static_cast<double>(count), scalar / seconds);
  }
  std::puts("");
}

}  // namespace docs
