#include "checker/checker.hpp"

checker::Exercise checker::exercise() {
  const Numbers small_inside_large{0, 0, 6, 4, 0, 4, 4, 0, 4, 5, 5, 0, 1, 1};
  return {18, {small_inside_large}, [](Case& drawn) {
            const student::Polygon a = drawn.polygon();
            const student::Polygon b = drawn.polygon();
            return judge_sat<2>(*Convex<2>::hull(a), *Convex<2>::hull(b),
                                pair_text(describe(a), describe(b)), student::sat(a, b),
                                Asks::Push);
          }};
}
