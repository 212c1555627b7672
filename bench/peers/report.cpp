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
  const std::size_t unit = seconds < 1e-5 ? 0 : seconds < 1e-3 ? 1 : 2;
  const double value = seconds * std::array{1e9, 1e6, 1e3}[unit];
  return (value < 100 ? to_text(value, 3) : to_text(std::round(value))) +
         std::array{" ns", " µs", " ms"}[unit];
}

}  // namespace

void print_header() {
  std::puts("| Work | choque | Fastest peer | Its time | Ratio |\n|---|--:|---|--:|--:|");
}

void print_row(const Row& row) {
  std::printf("| %s | %s | ", row.work.c_str(), time_text(row.scores[0].seconds).c_str());
  if (row.scores.size() == 1) {
    std::puts("missing | | |");
    return;
  }
  std::printf("%s | %s | %.2fx |\n", row.scores[1].name.c_str(),
              time_text(row.scores[1].seconds).c_str(), ratio_of(row));
  std::fflush(stdout);
}

void print_errors(const std::vector<Row>& rows) {
  std::puts("\n| Work | Worst error |\n|---|---|");
  for (const Row& row : rows) {
    if (row.scores[0].error == 0) continue;
    std::printf("| %s | ", row.work.c_str());
    for (const Score& score : row.scores)
      std::printf("%s %.0e%s", score.name.c_str(), score.error,
                  &score == &row.scores.back() ? " |\n" : "; ");
  }
}

void print_memory(const std::vector<Row>& rows) {
  std::puts("");
  for (const Row& row : rows) {
    for (const Score& score : row.scores) {
      if (score.bytes_each > 0)
        std::printf("- %s: %s holds %.0f bytes for each item.\n", row.work.c_str(),
                    score.name.c_str(), score.bytes_each);
    }
  }
}

std::string chart(const std::vector<Row>& rows) {
  namespace colour = detail::colour;
  const auto x = [](double ratio) { return 430 + 50 * std::log2(std::clamp(ratio, 0.0625, 16.0)); };
  const double bottom = 50 + 20 * static_cast<double>(rows.size());
  const std::string title = "Speed over the fastest peer";
  detail::Canvas canvas;
  canvas.text({20, 22}, title, colour::ink, detail::Align::Start, true);
  for (const double ratio : {0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0}) {
    canvas.line({x(ratio), 42}, {x(ratio), bottom}, {colour::faint, ratio == 1 ? 1.5 : 0.4});
    canvas.text({x(ratio), bottom + 12}, to_text(ratio) + 'x', colour::ink, detail::Align::Middle);
  }
  double y = 36;
  for (const Row& row : rows) {
    canvas.text({20, y += 20}, row.work);
    if (row.scores.size() == 1) continue;
    canvas.rectangle({x(1), y - 6}, {x(ratio_of(row)), y + 6},
                     {ratio_of(row) < 1 ? colour::second : colour::first, 0, 1});
    canvas.text({680, y}, to_text(ratio_of(row), 2) + 'x', colour::ink, detail::Align::End);
  }
  return canvas.document({700, bottom + 30}, title);
}

}  // namespace choque::bench
