#pragma once

#include <cstdio>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace choque::bench {

/// The best rate of each path, for each of the benchmarks that are named kernel/.../<path>/<size>.
class SpeedUps {
 public:
  void record(const std::string& name, double items_per_second);

  [[nodiscard]] bool empty() const { return rows_.empty(); }

  void print(std::FILE* out) const;

  /// SVG: a bar for each path of each kernel, in the first space and size that were run. A size of
  /// 1,024 is preferred.
  [[nodiscard]] std::string chart() const;

 private:
  struct Row {
    std::string test;
    std::string space;
    std::string size;
    std::map<std::string, double, std::less<>> rates{};

    [[nodiscard]] double rate(std::string_view path) const;
    /// The faster of the plain loop and the library's scalar path.
    [[nodiscard]] double base() const;
  };

  void print(std::FILE* out, const char* title, bool (*shows)(const Row&)) const;

  std::vector<Row> rows_;
};

}  // namespace choque::bench
