#include <CGAL/box_intersection_d.h>

#include "peers/contest.hpp"

namespace choque::bench {
namespace {

template <int D>
void enter(const std::vector<Aabb<D>>* input, Entrants& entrants) {
  if (input == nullptr) return;
  using Item = CGAL::Box_intersection_d::Box_with_info_d<float, D, std::uint32_t>;
  std::vector<Item> items;
  items.reserve(input->size());
  for (Aabb<D> box : *input)
    items.emplace_back(&box.min.x, &box.max.x, static_cast<std::uint32_t>(items.size()));
  // The best cutoff depends on the scene, so several enter.
  for (const std::ptrdiff_t cutoff : {300, 1000, 3000}) {
    entrants.push_back({"CGAL, cutoff " + std::to_string(cutoff), [items, cutoff](Answers answers) {
                          // It sorts in place, and must not find its input already sorted.
                          std::vector<Item> copy = items;
                          PairTally tally;
                          CGAL::box_self_intersection_d(
                              copy.begin(), copy.end(),
                              [&](const Item& a, const Item& b) { tally.add(a.info(), b.info()); },
                              cutoff);
                          tally.write(answers);
                        }});
  }
}

}  // namespace

void enter_cgal(Question /*question*/, const Input& input, Entrants& entrants) {
  enter(std::get_if<std::vector<Aabb<2>>>(&input), entrants);
  enter(std::get_if<std::vector<Aabb<3>>>(&input), entrants);
}

}  // namespace choque::bench
