#include <algorithm>
#include <array>
#include <ostream>

#include "explain/wording.hpp"
#include "math/instantiate.hpp"

namespace choque {
namespace {

using detail::length_text;
using Row = std::array<std::string, 6>;

template <int D, class T>
Row row_of(const AxisTrial<D, T>& trial, bool deciding) {
  if (trial.source == AxisSource::ParallelEdges) return {trial.label, "skipped as parallel"};
  const double size = detail::size_of(trial);
  const auto range = [&](Interval<T> shadow) {
    return '[' + length_text(shadow.min, size) + ", " + length_text(shadow.max, size) + ']';
  };
  std::string axis;
  for (int i = 0; i < D; ++i)
    axis.append(i == 0 ? "(" : ", ").append(length_text(trial.axis[i], 1));
  return {trial.label,
          axis + ')',
          range(trial.a),
          range(trial.b),
          length_text(trial.overlap, size),
          deciding ? "<- decides" : ""};
}

std::string aligned(const std::vector<Row>& rows) {
  std::array<std::size_t, std::tuple_size_v<Row>> widths{};
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      text.append(row[i]).append(widths[i] + 2 - row[i].size(), ' ');
    text.erase(text.find_last_not_of(' ') + 1).push_back('\n');
  }
  return text;
}

}  // namespace

template <int D, class T>
std::string to_string(const Explanation<D, T>& explanation) {
  std::vector<Row> rows{{"source", "axis", "a", "b", "overlap"}};
  for (std::size_t i = 0; i < explanation.axes.size(); ++i)
    rows.push_back(row_of(explanation.axes[i], i == explanation.deciding));
  std::string text = aligned(rows);
  if (explanation.omitted > 0)
    text += std::to_string(explanation.omitted) + " more pairs of edges are not listed\n";
  if (const std::string line = detail::caveat(explanation); !line.empty()) text += line + '\n';
  return text + detail::verdict(explanation) + '\n';
}

template <int D, class T>
std::ostream& operator<<(std::ostream& out, const Explanation<D, T>& explanation) {
  return out << to_string(explanation);
}

#define CHOQUE_TABLE(D, T)                                  \
  template std::string to_string(const Explanation<D, T>&); \
  template std::ostream& operator<<(std::ostream&, const Explanation<D, T>&);
CHOQUE_FOR_EACH_SPACE(CHOQUE_TABLE)

}  // namespace choque
