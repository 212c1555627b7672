#include "checker/checker.hpp"

checker::Exercise checker::exercise() {
  const Numbers touching{0, 0, 0, 0, 1, 2, 2, 1};
  return {8, {touching}, [](Case& drawn) {
            const Sphere<3> a = drawn.sphere<3>();
            const Sphere<3> b = drawn.sphere<3>();
            const bool got = student::sphere_vs_sphere(a, b);
            const bool flat_overlap =
                overlaps(Circle{a.center, a.radius}, Circle{b.center, b.radius});
            return judge_overlap<3>(
                a, b, pair_text(describe(a), describe(b)), got,
                got && flat_overlap
                    ? "They overlap as seen along z. Does z count in your distance?"
                    : "Compare the squared distance with the square of the sum of the radii.");
          }};
}
