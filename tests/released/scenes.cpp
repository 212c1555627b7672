#include <set>
#include <vector>

#include "check.hpp"

using namespace choque;
using namespace released;

static_assert(BoxRange<std::vector<Aabb<2>>> && !BoxRange<std::vector<Circle>>);
static_assert(Pair{0, 2} < Pair{.a = 1, .b = 0});

namespace {

template <int D, class T>
std::vector<Aabb<D, T>> three_boxes() {
  return {{at<D, T>(0, 0), at<D, T>(2, 2)},
          {at<D, T>(5, 0), at<D, T>(6, 2)},
          {at<D, T>(1, 1), at<D, T>(5, 3)}};
}

template <int D, class T>
void pairs() {
  const std::vector<Aabb<D, T>> boxes = three_boxes<D, T>();
  const std::vector<Pair> found = *find_pairs(boxes);
  CHECK(std::set<Pair>(found.begin(), found.end()) == std::set<Pair>{{0, 2}, {1, 2}});
  CHECK(find_pairs(boxes, boxes)->size() == 7 && find_pairs(boxes, boxes, {.max_pairs = 7}));
  CHECK(fails_with(find_pairs(boxes, {.max_pairs = 1}), ErrorCode::LimitExceeded));

  PairFinder<D, T> first(PairOptions{.max_pairs = 9, .isa = Isa::scalar()});
  PairFinder<D, T> finder;
  finder = PairFinder<D, T>(std::move(first));
  const typename PairFinder<D, T>::Boxes all(boxes);
  for (const auto [a, b] : *finder.find_pairs(all)) CHECK(a < 2 && b == 2);
  CHECK(finder.find_pairs(boxes, all.first(1))->size() == 2);
  int count = 0;
  const auto counter = [&](Pair) { ++count; };
  CHECK(finder.for_each_pair(boxes, typename PairFinder<D, T>::Visitor(counter)) && count == 2);
  const auto fewer_than_four = [&](Pair) { return ++count < 4; };
  CHECK(finder.for_each_pair(boxes, boxes, fewer_than_four) && count == 4);
}

template <int D, class T>
void trees() {
  using Tree = Bvh<D, T>;
  const Tree tree = *Tree::create(three_boxes<D, T>());
  CHECK(tree.size() == 3 && tree.depth() >= 1 && Tree().size() == 0);
  std::set<std::uint32_t> seen;
  const auto note = [&](std::uint32_t index) { seen.insert(index); };
  tree.containing(at<D, T>(0, 0), typename Tree::Visitor(note));
  tree.overlapping({at<D, T>(6, 0), at<D, T>(7, 1)}, note);
  CHECK(seen == std::set<std::uint32_t>{0, 1});

  const Ray<D, T> ray{at<D, T>(9, 0.5), at<D, T>(-1, 0)};
  const auto [index, t] = *tree.raycast(ray);
  const Aabb<D, T> mover{at<D, T>(3, 5), at<D, T>(4, 6)};
  const typename Tree::Hit hit = *tree.sweep(mover, at<D, T>(0, -4));
  CHECK(index == 1 && is(t, 3) && hit.index == 2 && is(hit.t, 0.5));
  int count = 0;
  const auto counter = [&](std::uint32_t, T) { return static_cast<T>(100 + count++); };
  tree.raycast(ray, typename Tree::CastVisitor(counter));
  tree.sweep(mover, at<D, T>(0, -4), counter);
  CHECK(count == 3);
}

}  // namespace

int main() {
  IN_EACH_SPACE(pairs);
  IN_EACH_SPACE(trees);
  CHECK(Bvh<2>::create({{{0, 0}, {1, 1}}, {{2, 0}, {3, 1}}})->raycast({{5, 0}, {-1, 0}})->index ==
        1);
  return exit_code();
}
