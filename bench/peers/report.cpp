#include "peers/report.hpp"

#include <cmath>
#include <cstdio>

#include "explain/canvas.hpp"
#include "math/checks.hpp"

namespace choque::bench {
namespace {

using detail::to_text;

double ratio_of(const Row& row) { return row.scores[1].seconds / row.scores[0].seconds; }

std::string time_text(double seconds) {
  const double value = seconds * (seconds < 1e-4 ? 1e9 : 1e3);
  return (value < 100 ? to_text(value, 3) : to_text(std::round(value))) +
         (seconds < 1e-4 ? " ns" : " ms");
}

}  // namespace

void print_header() {
  std::puts(
      "| Work | choque | Fastest peer | Its time | Ratio | Goal |\n|---|--:|---|--:|--:|--:|");
}

void print_row(const Row& row) {
  std::printf("| %s | %s | ", row.work.c_str(), time_text(row.scores[0].seconds).c_str());
  if (row.scores.size() == 1) {
    std::puts("missing | | | |");
    return;
  }
  std::printf("%s | %s | %.2fx | %gx%s |\n", row.scores[1].name.c_str(),
              time_text(row.scores[1].seconds).c_str(), ratio_of(row), row.goal,
              ratio_of(row) < row.goal ? ", missed" : "");
  std::fflush(stdout);
}

void print_depth_errors(const std::vector<Row>& rows) {
  std::puts("\n| Work | Library | Time | Worst depth error |\n|---|---|--:|--:|");
  for (const Row& row : rows) {
    for (const Score& score : row.scores) {
      if (score.depth_error > 0)
        std::printf("| %s | %s | %s | %.1e |\n", row.work.c_str(), score.name.c_str(),
                    time_text(score.seconds).c_str(), score.depth_error);
    }
  }
}

std::string chart(const std::vector<Row>& rows) {
  namespace colour = detail::colour;
  const auto x = [](double ratio) { return 330 + 70 * std::log2(ratio); };
  const double bottom = 50 + 20 * static_cast<double>(rows.size());
  const std::string title = "Speed over the fastest peer; ticks mark the goals";
  detail::Canvas canvas;
  canvas.text({20, 22}, title, colour::ink, detail::Align::Start, true);
  for (const double ratio : {0.5, 1.0, 2.0, 4.0, 8.0, 16.0}) {
    canvas.line({x(ratio), 42}, {x(ratio), bottom}, {colour::faint, ratio == 1 ? 1.5 : 0.4});
    canvas.text({x(ratio), bottom + 12}, to_text(ratio) + 'x', colour::ink, detail::Align::Middle);
  }
  double y = 36;
  for (const Row& row : rows) {
    canvas.text({20, y += 20}, row.work);
    if (row.scores.size() == 1) continue;
    canvas.rectangle({x(1), y - 6}, {x(ratio_of(row)), y + 6},
                     {ratio_of(row) < row.goal ? colour::second : colour::first, 0, 1});
    canvas.line({x(row.goal), y - 9}, {x(row.goal), y + 9}, {colour::ink, 2});
    canvas.text({680, y}, to_text(ratio_of(row), 2) + 'x', colour::ink, detail::Align::End);
  }
  return canvas.document({700, bottom + 30}, title);
}

}  // namespace choque::bench
