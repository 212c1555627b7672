#include "checker/checker.hpp"

checker::Exercise checker::exercise() {
  return {9, {{3, 4, 0, 0, 2, 3, 0, 0, 4}}, [](Case& drawn) {
            const Circle point{drawn.point<2>(), 0};
            const Aabb<2> box = drawn.aabb<2>();
            const Circle circle = drawn.sphere<2>();
            const std::string where = "point " + text(point.center) + "; ";
            const Outcome in_box = judge_overlap<2>(
                box, point, where + describe(box), student::point_in_aabb(point.center, box),
                "The point must be between min and max on both axes.");
            return in_box
                       ? in_box
                       : judge_overlap<2>(circle, point, where + describe(circle),
                                          student::point_in_circle(point.center, circle),
                                          "Compare the squared distance with the squared radius.");
          }};
}
