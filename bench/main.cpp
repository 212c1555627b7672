#include <cstdio>
#include <map>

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

/// Passes the runs to the reporter that the flags ask for, and then prints the kernels' speed-ups
/// as a table. Beside JSON or CSV, the table goes to stderr.
class SpeedUpReporter : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& context) override { return usual_->ReportContext(context); }

  void ReportRuns(const std::vector<Run>& runs) override {
    usual_->ReportRuns(runs);
    for (const Run& run : runs) {
      const std::string& name = run.run_name.function_name;
      const auto rate = run.counters.find("items_per_second");
      if (!name.starts_with("kernel/") || rate == run.counters.end() ||
          run.run_type != Run::RT_Iteration)
        continue;
      const std::size_t last = name.rfind('/');
      const std::size_t path = name.rfind('/', last - 1);
      const std::size_t start = name.find('/') + 1;
      const std::pair row(name.substr(start, path - start), name.substr(last + 1));
      if (!rates_.contains(row)) rows_.push_back(row);
      double& best = rates_[row][name.substr(path + 1, last - path - 1)];
      best = std::max(best, rate->second.value);
    }
  }

  void Finalize() override {
    usual_->Finalize();
    print("Every kernel, on 1,024 shapes", [](const Key& row) { return row.second == "1024"; });
    print("As the data outgrows the caches", [](const Key& row) {
      return row.first == "sphere-spheres/3D float" || row.first == "aabb-aabbs/3D float";
    });
    print("Whole queries on a mesh", [](const Key& row) { return row.first.starts_with("mesh-"); });
    if (rows_.empty()) return;
    std::fputs(
        "\nloop:   a plain loop over the same columns, with auto-vectorisation off\n"
        "auto:   that loop as the compiler vectorises it, for the widest instruction set\n"
        "others: the library, on each instruction set\n"
        "Speed-ups are over the faster of loop and scalar, which tests/s shows in millions.\n",
        out_);
  }

 private:
  using Key = std::pair<std::string, std::string>;

  void print(const char* title, const std::predicate<Key> auto& shows) {
    if (std::ranges::none_of(rows_, shows)) return;
    std::vector<std::string> paths{"loop", "auto"};
    for (const Isa isa : Isa::available()) paths.emplace_back(isa.name());
    std::fprintf(out_, "\n%-34s %8s %8s", title, "shapes", "tests/s");
    for (const std::string& path : paths) std::fprintf(out_, " %7s", path.c_str());
    for (const Key& row : rows_) {
      std::map<std::string, double>& rates = rates_[row];
      const double base = std::max(rates["loop"], rates["scalar"]);
      if (!shows(row) || base == 0) continue;
      std::fprintf(out_, "\n%-34s %8s %7.*fM", row.first.c_str(), row.second.c_str(),
                   base < 1e7 ? 2 : 0, base / 1e6);
      for (const std::string& path : paths)
        rates[path] > 0 ? std::fprintf(out_, " %6.1fx", rates[path] / base)
                        : std::fprintf(out_, " %7s", "-");
    }
    std::fputs("\n", out_);
  }

  BenchmarkReporter* usual_ = benchmark::CreateDefaultDisplayReporter();
  std::FILE* out_ = dynamic_cast<benchmark::ConsoleReporter*>(usual_) != nullptr ? stdout : stderr;
  std::vector<Key> rows_;
  std::map<Key, std::map<std::string, double>> rates_;
};

}  // namespace
}  // namespace choque::bench

int main(int argc, char** argv) {
  using namespace choque::bench;
  // The user's flags come later, and so win.
  std::string least_time = "--benchmark_min_time=0.02" CHOQUE_SECONDS;
  std::vector<char*> words(argv, argv + argc);
  words.insert(words.begin() + 1, least_time.data());
  int count = static_cast<int>(words.size());
  benchmark::Initialize(&count, words.data());
  if (benchmark::ReportUnrecognizedArguments(count, words.data())) return 2;
  register_queries();
  register_scenes();
  register_worlds();
  register_kernels();
  register_meshes();
  SpeedUpReporter reporter;
  return benchmark::RunSpecifiedBenchmarks(&reporter) > 0 ? 0 : 2;
}
