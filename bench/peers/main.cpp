#include <cstdio>
#include <fstream>
#include <regex>

#include "peers/referee.hpp"
#include "peers/report.hpp"

namespace choque::bench {
namespace {

int frames_in(const Input& input) {
  return std::visit(
      [](const auto& work) {
        if constexpr (requires { work.frames; }) return work.frames;
        return 1;
      },
      input);
}

/// Entrants take turns, so that a slow spell of the machine hits them all.
Row hold(const Contest& contest) {
  const Input input = contest.make_input();
  Entrants entrants;
  for (Enter* enter : {enter_choque, enter_choque_shapes, enter_choque_worlds, CHOQUE_PEERS})
    enter(contest.question, input, entrants);
  const std::size_t queries = entrants[0].queries;
  std::vector answers(entrants.size(), std::vector<float>(std::max<std::size_t>(queries, 2)));

  Row row{contest.work, {}};
  for (const Entrant& entrant : entrants) row.scores.push_back({entrant.name, 1e9});
  const double end = seconds() + 1;
  for (int round = 0; round < 5 || seconds() < end; ++round) {
    for (std::size_t i = 0; i < entrants.size(); ++i) {
      const double start = seconds();
      entrants[i].run(answers[i]);
      const double taken = entrants[i].own_seconds ? *entrants[i].own_seconds : seconds() - start;
      const double each = taken / static_cast<double>(queries) / frames_in(input);
      row.scores[i].seconds = std::min(row.scores[i].seconds, each);
      entrants[i].collect(answers[i]);
    }
  }

  const std::vector<double> truth = first_answers(input, contest.question);
  for (std::size_t i = 0; i < entrants.size(); ++i) {
    row.scores[i].error = worst_error(truth, answers[i]);
    row.scores[i].bytes_each = *entrants[i].bytes_each;
    const Disputes disputes =
        settle(input, contest.question, entrants[i].verdicts_only, answers[0], answers[i]);
    row.scores[0].mistakes += disputes.lost;
    row.scores[i].mistakes += disputes.won;
  }
  std::ranges::sort(std::span(row.scores).subspan(1), {}, &Score::seconds);
  return row;
}

/// Returns whether choque made none.
bool report_mistakes(const std::vector<Row>& rows) {
  for (const Row& row : rows) {
    for (const Score& score : row.scores) {
      if (score.mistakes > 0)
        std::printf("- %s: %s has wrong answers: %zu.\n", row.work.c_str(), score.name.c_str(),
                    score.mistakes);
    }
  }
  std::puts("- Wherever no mistake is listed, all libraries agree.");
  return std::ranges::all_of(rows, [](const Row& row) { return row.scores[0].mistakes == 0; });
}

}  // namespace
}  // namespace choque::bench

/// Takes a regular expression for the rows' names, and a file to draw the chart into.
int main(int argc, char** argv) {
  using namespace choque::bench;
  std::printf("One thread, float, %s. Missing peers: %s.\n\n",
              std::string(choque::Isa::best().name()).c_str(), CHOQUE_MISSING_PEERS);
  print_header();
  std::vector<Row> rows;
  std::vector<Contest> all = contests();
  if (std::string_view(CHOQUE_MISSING_PEERS).find("jolt") == std::string_view::npos)
    std::ranges::copy(pile_contests(), std::back_inserter(all));
  for (const Contest& contest : all) {
    if (argc < 2 || std::regex_search(contest.work, std::regex(argv[1])))
      print_row(rows.emplace_back(hold(contest)));
  }
  if (rows.empty()) {
    std::fprintf(stderr, "no row's name matches \"%s\"\n", argv[1]);
    return 2;
  }
  print_errors(rows);
  print_memory(rows);
  std::puts("");
  if (argc > 2 && !(std::ofstream(argv[2]) << chart(rows))) {
    std::fprintf(stderr, "cannot write %s\n", argv[2]);
    return 2;
  }
  return report_mistakes(rows) ? 0 : 1;
}
