#include <benchmark/benchmark.h>

#include <choque/choque.hpp>
#include <string>

int main(int argc, char** argv) {
  choque::CapsuleBatch<3> crowd;  // put your own shapes here
  for (int i = 0; i < 4096; ++i) {
    const choque::Vec<3> feet(i % 64, 0, i / 64);
    crowd.push_back({feet, feet + choque::Vec<3>(0, 1.2F, 0), 0.3F});
  }
  const choque::Sphere<3> blast{{30, 0, 30}, 9};

  for (const choque::Isa isa : choque::Isa::available()) {
    benchmark::RegisterBenchmark(std::string(isa.name()).c_str(),
                                 [&, isa](benchmark::State& state) {
                                   choque::HitMask hits;
                                   for ([[maybe_unused]] auto round : state) {
                                     std::size_t count = overlaps(blast, crowd, hits, isa);
                                     benchmark::DoNotOptimize(count);
                                   }
                                 });
  }
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
