#include "checker/checker.hpp"

namespace checker {

Box<3> Case::box() {
  Box<3> drawn{point<3>(), glm::abs(point<3>()) / 2.0F + 0.5F};
  const Vec<3> angles = point<3>() * (15 * docs::degrees);
  for (int axis = 0; axis < 3; ++axis)
    drawn.rotation = Rotation<3>::from_axis_angle(Mat<3>(1)[axis], angles[axis]) * drawn.rotation;
  return drawn;
}

student::Polygon Case::polygon() {
  const Vec<2> at = point<2>();
  const float scale = std::ceil(size() / 3);
  student::Polygon points{{0, 0}, {1, 0}, {0, 1}, point<2>(), point<2>(), point<2>()};
  for (Vec<2>& corner : points) corner = at + corner * scale;
  return Convex<2>::hull(points)->vertices();
}

std::string describe(const Box<3>& box) {
  const Mat<3>& axes = box.rotation.matrix();
  const std::string shape =
      "centre " + text(box.center) + ", half extents " + text(box.half_extents);
  return axes == Mat<3>(1) ? shape
                           : shape + ",\n               axes " + text(axes[0]) + ' ' +
                                 text(axes[1]) + ' ' + text(axes[2]);
}

std::string describe(const student::Polygon& polygon) {
  std::string corners = "polygon";
  for (const Vec<2>& corner : polygon) corners.append(" ").append(text(corner));
  return corners;
}

std::string describe(const student::Points& points) {
  std::string list = points.empty() ? "no corners" : "corners";
  for (const Vec<3>& point : points) list.append(" ").append(text(point));
  return list;
}

}  // namespace checker
