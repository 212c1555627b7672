#pragma once

#include <string>
#include <vector>

namespace choque::bench {

struct Score {
  std::string name;
  double seconds;    ///< The best round, for each query.
  double error = 0;  ///< The worst, where depths or distances are checked.
  double bytes_each = 0;
  std::size_t mistakes = 0;
};

struct Row {
  std::string work;
  std::vector<Score> scores;  ///< choque, then its peers from the fastest.
};

/// Markdown.
void print_header();
void print_row(const Row& row);
void print_errors(const std::vector<Row>& rows);
void print_memory(const std::vector<Row>& rows);

/// SVG: a bar for the ratio of each row.
std::string chart(const std::vector<Row>& rows);

}  // namespace choque::bench
