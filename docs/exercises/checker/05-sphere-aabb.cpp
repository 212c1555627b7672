#include "checker/checker.hpp"

checker::Exercise checker::exercise() {
  const Numbers touching_a_corner{0, 0, 0, 2, 1, 2, 2};
  return {10, {touching_a_corner}, [](Case& drawn) {
            const Sphere<3> sphere = drawn.sphere<3>();
            const Aabb<3> box = drawn.aabb<3>();
            const bool got = student::sphere_vs_aabb(sphere, box);
            return judge_overlap<3>(
                sphere, box, pair_text(describe(sphere), describe(box)), got,
                got && overlaps(bounds(sphere), box)
                    ? "The sphere's bounds reach the box, but the sphere does not. Measure to the "
                      "box's nearest point."
                    : "Clamp the centre to the box on each axis, and measure from there.");
          }};
}
