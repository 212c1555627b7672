#include "checker/checker.hpp"

checker::Exercise checker::exercise() {
  const Numbers against_x{0, 0, 0, 1, 1, 1, 0, 0, 0, -1};
  return {12, {against_x}, [](Case& drawn) -> Outcome {
            const Box<3> box = drawn.box();
            const Vec<3> direction = drawn.point<3>();
            const Vec<3> axis =
                direction == Vec<3>(0) ? Vec<3>(1, 0, 0) : glm::normalize(direction);
            const Interval<float> got = student::project_box(box, axis);
            const auto is_got = [&](Interval<float> shadow) {
              return std::abs(shadow.min - got.min) + std::abs(shadow.max - got.max) < 1e-3F;
            };
            if (is_got(project(box, axis))) return std::nullopt;
            const char* hint =
                "Each of the box's three axes adds its half extent times the absolute value of its "
                "dot product with the axis.";
            if (is_got(project(Box<3>{box.center, box.half_extents}, axis)))
              hint = "That is the shadow of the box before it is rotated.";
            if (is_got(project(Box<3>{{}, box.half_extents, box.rotation}, axis)))
              hint = "The length is right. Now put its middle at the centre's shadow.";
            return Failure{describe(box) + "; on " + text(axis), text(project(box, axis)),
                           text(got), hint};
          }};
}
