#include <cstdio>
#include <fstream>

#include "speed_ups.hpp"
#include "suite.hpp"

namespace choque::bench {

std::any& kept_input(const std::string& key) {
  static std::pair<std::string, std::any> kept;
  if (kept.first != key) kept = {key, std::any()};
  return kept.second;
}

Registered add(const std::string& name, std::function<void(benchmark::State&)> body) {
  return benchmark::RegisterBenchmark(name.c_str(), std::move(body));
}

namespace {

/// Passes the runs to the reporter that the flags ask for, and keeps the kernels' rates.
class SpeedUpReporter : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& context) override { return usual_->ReportContext(context); }

  void ReportRuns(const std::vector<Run>& runs) override {
    usual_->ReportRuns(runs);
    for (const Run& run : runs) {
      const auto rate = run.counters.find("items_per_second");
      if (rate != run.counters.end() && run.run_type == Run::RT_Iteration)
        speed_ups.record(run.run_name.function_name, rate->second.value);
    }
  }

  /// Beside JSON or CSV, the table goes to stderr.
  void Finalize() override {
    usual_->Finalize();
    const bool is_text = dynamic_cast<benchmark::ConsoleReporter*>(usual_) != nullptr;
    if (!speed_ups.empty()) speed_ups.print(is_text ? stdout : stderr);
  }

  SpeedUps speed_ups;

 private:
  BenchmarkReporter* usual_ = benchmark::CreateDefaultDisplayReporter();
};

}  // namespace
}  // namespace choque::bench

/// It takes Google Benchmark's flags, and `--chart=FILE`.
int main(int argc, char** argv) {
  using namespace choque::bench;
  // The user's flags come later, and so win.
  std::string least_time = "--benchmark_min_time=0.02" CHOQUE_SECONDS;
  std::vector<char*> words{argv[0], least_time.data()};
  std::string chart;
  for (char* word : std::span(argv + 1, argv + argc)) {
    constexpr std::string_view flag = "--chart=";
    if (std::string_view(word).starts_with(flag)) {
      chart = word + flag.size();
    } else {
      words.push_back(word);
    }
  }
  int count = static_cast<int>(words.size());
  benchmark::Initialize(&count, words.data());
  if (benchmark::ReportUnrecognizedArguments(count, words.data())) return 2;
  register_queries();
  register_scenes();
  register_worlds();
  register_kernels();
  register_singles();
  register_kinds();
  register_meshes();
  SpeedUpReporter reporter;
  if (benchmark::RunSpecifiedBenchmarks(&reporter) == 0) return 2;
  if (chart.empty() || reporter.speed_ups.empty()) return 0;
  const bool drawn =
      static_cast<bool>(std::ofstream(chart) << reporter.speed_ups.chart() << std::flush);
  std::fprintf(stderr, drawn ? "Chart: %s\n" : "cannot write %s\n", chart.c_str());
  return drawn ? 0 : 1;
}
