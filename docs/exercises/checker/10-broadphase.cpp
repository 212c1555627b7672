#include <algorithm>

#include "checker/checker.hpp"
#include "support/scenes.hpp"

namespace checker {
namespace {

std::string pairs_text(const std::vector<Pair>& pairs) {
  std::string list;
  for (const Pair pair : pairs)
    list.append("{").append(text(pair.a)).append(", ").append(text(pair.b)).append("} ");
  return pairs.empty() ? "no pairs" : list;
}

std::string hint_for(const std::vector<Aabb<3>>& boxes, const std::vector<Pair>& got,
                     const std::vector<Pair>& expected) {
  for (const auto [a, b] : got) {
    if (a >= b || b >= boxes.size()) return "Each pair is two different indices, the lower first.";
    if (!overlaps(boxes[a], boxes[b]))
      return "A pair that does not overlap is listed. Test y and z too, and give the indices from "
             "before the sort.";
  }
  if (std::ranges::adjacent_find(got) != got.end())
    return "A pair is listed twice. Look only forwards from each box.";
  const Pair missing = *std::ranges::mismatch(got, expected).in2;
  return penetrates(boxes[missing.a], boxes[missing.b])
             ? "A pair is missing. Go on until a box starts after this one ends, not until the "
               "first that misses."
             : touching_hint;
}

Outcome judge(Case& drawn) {
  std::vector<Aabb<3>> boxes;
  while (drawn.has_more()) boxes.push_back(drawn.aabb<3>());
  std::vector<Pair> expected = *find_pairs(boxes);
  std::vector<Pair> got = student::sweep_pairs(boxes);
  std::ranges::sort(expected);
  std::ranges::sort(got);
  if (got == expected) return std::nullopt;
  std::string input = text(boxes.size()) + " boxes";
  for (const Aabb<3>& box : boxes) input.append("\n            ").append(describe(box));
  return Failure{input, pairs_text(expected), pairs_text(got), hint_for(boxes, got, expected)};
}

void time() {
  const std::vector<Aabb<3>> boxes = test::scene_of<3>(test::Layout::Uniform, 1000);
  const auto report = [](const char* who, const auto& work) {
    docs::say(who, std::round(0.4995 / docs::best_seconds(work)));
  };
  docs::say("Millions of pairs settled each second, for 1,000 boxes:");
  report("  testing every pair: ", [&] {
    int hits = 0;
    for (std::size_t a = 0; a < boxes.size(); ++a) {
      for (std::size_t b = 0; b < a; ++b) hits += overlaps(boxes[a], boxes[b]) ? 1 : 0;
    }
    return hits;
  });
  report("  your sweep:         ", [&] { return student::sweep_pairs(boxes).size(); });
  report("  find_pairs:         ", [&] { return find_pairs(boxes)->size(); });
}

}  // namespace

Exercise exercise() {
  const Numbers none;
  const Numbers touching{0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0};
  return {60, {none, touching}, judge, time};
}

}  // namespace checker
