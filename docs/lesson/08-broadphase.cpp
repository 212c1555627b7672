#include "lesson/scatter.hpp"
#include "support/picture.hpp"
#include "support/show.hpp"

using namespace choque;
using namespace docs;

// [step]
int test_every_pair(const std::vector<Box<2>>& shapes) {
  int hits = 0;
  for (std::size_t a = 0; a < shapes.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) hits += overlaps(shapes[a], shapes[b]) ? 1 : 0;
  }
  return hits;
}

std::vector<Pair> near_pairs(const std::vector<Box<2>>& shapes) {
  std::vector<Aabb<2>> boxes(shapes.size());
  std::ranges::transform(shapes, boxes.begin(), bounds<Box<2>>);
  return *find_pairs(boxes);
}

int test_near_pairs(const std::vector<Box<2>>& shapes) {
  int hits = 0;
  for (const auto [a, b] : near_pairs(shapes)) hits += overlaps(shapes[a], shapes[b]) ? 1 : 0;
  return hits;
}
// [step]

void draw() {
  const std::vector<Box<2>> shapes = scatter(36, {40, 14});
  Picture picture("Only shapes whose bounds meet go on to SAT", {{-2, -2}, {42, 16}});
  for (const Box<2>& box : shapes) {
    picture.shape(bounds(box), {colour::faint, 0.6, 0, true});
    picture.shape(box, {colour::first, 1, 0.16});
  }
  for (const auto [a, b] : near_pairs(shapes)) {
    const bool hit = overlaps(shapes[a], shapes[b]);
    picture.line(std::array{shapes[a].center, shapes[b].center},
                 {hit ? colour::overlap : colour::gap, 3, 0, !hit});
  }
  save("broadphase.svg", picture.svg());
}

int main() {
  const std::vector<Box<2>> shapes = scatter(1000, {100, 100});
  const std::size_t pairs = shapes.size() * (shapes.size() - 1) / 2;
  say("without a broadphase: ", pairs, " SAT tests, ", test_every_pair(shapes), " hits");
  say("with one: ", near_pairs(shapes).size(), " SAT tests, ", test_near_pairs(shapes), " hits");

  const double millions = static_cast<double>(pairs) / 1e6;
  say("\nTimings, in millions of pairs settled each second");
  say("without: ", std::round(millions / best_seconds([&] { return test_every_pair(shapes); })));
  say("with: ", std::round(millions / best_seconds([&] { return test_near_pairs(shapes); })));
  draw();
}
