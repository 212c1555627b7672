#include "support/show.hpp"

using namespace choque;
using docs::say;

int main() {
  // [build]
  const Result<Convex<2>> wedge = Convex<2>::hull({{0, 0}, {4, 0}, {1, 1}, {0, 3}});
  say("corners: ", wedge->vertices().size(), ", area: ", measure(*wedge));

  const Pose<2> pose{{10, 0}, Rotation<2>::from_angle(std::numbers::pi_v<float> / 2)};
  const Shape<2> any = transformed(*wedge, pose);  // shares the wedge's geometry
  say("bounds: ", bounds(any).min, " to ", bounds(any).max);
  say("is a Convex: ", any.get_if<Convex<2>>() != nullptr);

  const auto ramp = Mesh<>::create({{0, 0, 0}, {1, 0, 0}, {0, 1, 1}}, {0, 1, 3});
  if (!ramp) say(ramp.error().message);
  say(validate(Circle{{0, 0}, -1}).error().message);
  // [build]
}
