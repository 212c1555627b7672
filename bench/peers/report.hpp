#pragma once

#include <string>
#include <vector>

namespace choque::bench {

struct Score {
  std::string name;
  double seconds;          ///< The best round, for each query.
  double depth_error = 0;  ///< The worst, where depths are checked.
  std::size_t mistakes = 0;
};

struct Row {
  std::string work;
  double goal;                ///< The ratio aimed for.
  std::vector<Score> scores;  ///< choque, then its peers from the fastest.
};

/// Markdown.
void print_header();
void print_row(const Row& row);
void print_depth_errors(const std::vector<Row>& rows);

/// SVG: a bar for the ratio of each row.
std::string chart(const std::vector<Row>& rows);

}  // namespace choque::bench
