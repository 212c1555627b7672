#include "support/show.hpp"

using namespace choque;
using namespace docs;

int main() {
  // [step]
  const auto a = *Convex<2>::hull({{0, 0}, {4, 0}, {0, 3}});
  const auto b = *Convex<2>::hull({{3, 2}, {5, 2}, {5, 4}, {3, 4}});

  for (const Convex<2>& owner : {a, b}) {
    for (const Vec<2>& axis : face_normals(owner)) {
      const Interval<float> of_a = project(a, axis);
      const Interval<float> of_b = project(b, axis);
      const bool gap = of_a.max < of_b.min || of_b.max < of_a.min;
      say("axis ", axis, ": ", of_a, " and ", of_b, gap ? "  <- a gap" : "");
    }
  }
  // [step]
  save("axes.svg", to_svg(explain(a, b), "Only the slanted side's normal shows the gap"));
}
