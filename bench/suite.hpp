#pragma once

#include <benchmark/benchmark.h>

#include <any>
#include <concepts>
#include <string>

#include "inputs.hpp"

namespace choque::bench {

void register_kernels();
void register_kinds();
void register_meshes();
void register_queries();
void register_scenes();
void register_singles();
void register_worlds();

/// Google Benchmark calls a benchmark several times, and several may share one input. So the latest
/// input is kept, under a key.
std::any& kept_input(const std::string& key);

template <std::invocable Make>
std::invoke_result_t<Make>& input(const std::string& key, const Make& make) {
  std::any& kept = kept_input(key);
  if (!kept.has_value()) kept = make();
  return std::any_cast<std::invoke_result_t<Make>&>(kept);
}

/// The class has another name from Google Benchmark 1.9.5 on.
using Registered =
    decltype(benchmark::RegisterBenchmark("", std::declval<void (*)(benchmark::State&)>()));

Registered add(const std::string& name, std::function<void(benchmark::State&)> body);

/// Times `query` on one element of `inputs` after another.
template <std::copyable E>
void time_each(benchmark::State& state, const std::vector<E>& inputs,
               const std::invocable<E> auto& query) {
  std::size_t next = 0;
  for ([[maybe_unused]] auto iteration : state) {
    auto result = query(inputs[next]);
    benchmark::DoNotOptimize(result);
    if (++next == inputs.size()) next = 0;
  }
}

/// Times `work`, which handles `items` each time.
void time_whole(benchmark::State& state, std::size_t items, const std::invocable auto& work) {
  for ([[maybe_unused]] auto iteration : state) {
    auto result = work();
    benchmark::DoNotOptimize(result);
  }
  state.SetItemsProcessed(static_cast<std::int64_t>(items) *
                          static_cast<std::int64_t>(state.iterations()));
}

}  // namespace choque::bench
