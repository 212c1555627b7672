#include <chrono>
#include <cstdio>
#include <fstream>

#include "peers/referee.hpp"
#include "peers/report.hpp"

namespace choque::bench {
namespace {

struct Contest {
  std::string work;
  Question question;
  double goal;
  std::function<Input()> make_input;
};

std::vector<Contest> contests() {
  using enum Question;
  using test::Layout;
  using test::scene_of;
  std::vector<Contest> all{{"box-box yes/no", Overlap, 1, box_pairs<3>},
                           {"box-box yes/no, BoxBatch", OverlapInBatch, 4, box_pairs<3>},
                           {"box-box depth", Depth, 2.5, box_pairs<3>},
                           {"box-box manifold", Manifold, 1.2, box_pairs<3>}};
  for (const Contest& kind : {Contest{"yes/no", Overlap, 2, {}},
                              {"depth", Depth, 1.5, {}},
                              {"distance", Distance, 2.5, {}}}) {
    for (const std::size_t count : {16U, 32U, 64U})
      all.push_back({"hulls of " + std::to_string(count) + ", " + kind.work, kind.question,
                     kind.goal, [=] { return HullPairs<3>(count); }});
  }
  all.insert(
      all.end(),
      {{"polygons of 4, manifold", Manifold, 1.3, [] { return HullPairs<2>(4); }},
       {"polygons of 8, manifold", Manifold, 1.3, [] { return HullPairs<2>(8); }},
       {"all pairs, 3D, 100k", AllPairs, 5, [] { return scene_of<3>(Layout::Uniform, 100'000); }},
       {"all pairs, 3D, 1M", AllPairs, 5, [] { return scene_of<3>(Layout::Uniform, 1'000'000); }},
       {"all pairs, 2D, 100k", AllPairs, 4, [] { return scene_of<2>(Layout::Uniform, 100'000); }},
       {"all pairs, 2D, 1M", AllPairs, 4, [] { return scene_of<2>(Layout::Uniform, 1'000'000); }},
       {"nearest ray, 100k boxes", NearestRay, 1.5,
        [] {
          return RayScene{scene_of<3>(Layout::Uniform, 100'000),
                          rays_through(test::side_for(100'000, 3))};
        }},
       {"batch of 4M spheres", Stream, 0.8, [] { return draw_batch<Sphere<3>>(1U << 22U, 1); }},
       {"batch of 4M AABBs", Stream, 0.8, [] { return draw_batch<Aabb<3>>(1U << 22U, 1); }}});
  return all;
}

/// Entrants take turns, so that a slow spell of the machine hits them all.
Row hold(const Contest& contest) {
  using Clock = std::chrono::steady_clock;
  const Input input = contest.make_input();
  Entrants entrants;
  for (const auto enter : {enter_choque, CHOQUE_PEERS}) enter(contest.question, input, entrants);
  const bool is_one_query =
      contest.question == Question::AllPairs || contest.question == Question::Stream;
  std::vector answers(entrants.size(), std::vector<float>(is_one_query ? 2 : query_count));

  Row row{contest.work, contest.goal, {}};
  for (const Entrant& entrant : entrants) row.scores.push_back({entrant.name, 1e9});
  const Clock::time_point end = Clock::now() + std::chrono::seconds(2);
  for (int round = 0; round < 5 || Clock::now() < end; ++round) {
    for (std::size_t i = 0; i < entrants.size(); ++i) {
      const Clock::time_point start = Clock::now();
      entrants[i].run(answers[i]);
      const std::chrono::duration<double> spent = Clock::now() - start;
      row.scores[i].seconds = std::min(row.scores[i].seconds,
                                       spent.count() / (is_one_query ? 1.0 : double{query_count}));
    }
  }

  const std::vector<double> truth =
      contest.question == Question::Depth ? true_depths(input) : std::vector<double>();
  for (std::size_t i = 0; i < entrants.size(); ++i) {
    entrants[i].collect(answers[i]);
    row.scores[i].depth_error = worst_error(truth, answers[i]);
    if (contest.question == Question::Stream) continue;
    const Disputes disputes = settle(input, contest.question, answers[0], answers[i]);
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
  std::puts("- Wherever no mistake is listed, all libraries agree on the hits.");
  return std::ranges::all_of(rows, [](const Row& row) { return row.scores[0].mistakes == 0; });
}

}  // namespace
}  // namespace choque::bench

/// Takes words that a row's name must contain, and a file to draw the chart into.
int main(int argc, char** argv) {
  using namespace choque::bench;
  std::printf("One thread, float, %s. Missing peers: %s.\n\n",
              std::string(choque::Isa::best().name()).c_str(), CHOQUE_MISSING_PEERS);
  print_header();
  std::vector<Row> rows;
  for (const Contest& contest : contests()) {
    if (argc < 2 || contest.work.find(argv[1]) != std::string::npos)
      print_row(rows.emplace_back(hold(contest)));
  }
  if (rows.empty()) {
    std::fprintf(stderr, "no row's name contains \"%s\"\n", argv[1]);
    return 2;
  }
  print_depth_errors(rows);
  std::puts("");
  if (argc > 2 && !(std::ofstream(argv[2]) << chart(rows))) {
    std::fprintf(stderr, "cannot write %s\n", argv[2]);
    return 2;
  }
  return report_mistakes(rows) ? 0 : 1;
}
