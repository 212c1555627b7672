#pragma once

#include "checker/checker.hpp"

namespace checker {

/// An exercise on two boxes, which `Answer` gives as a push.
template <student::Push<3> (*Answer)(const Box<3>&, const Box<3>&), Asks Asked>
Exercise box_exercise() {
  const Numbers parallel_edges{0, 0, 0, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1, 1, 1};
  const Numbers crossed_edges{0, 0, 0, 1, 1, 1, 3, 0, 0, 0, 3, 0, 1, 1, 1, 0, 0, 3};
  return {18, {parallel_edges, crossed_edges}, [](Case& drawn) {
            const Box<3> a = drawn.box();
            const Box<3> b = drawn.box();
            return judge_sat<3>(a, b, pair_text(describe(a), describe(b)), Answer(a, b), Asked);
          }};
}

}  // namespace checker
