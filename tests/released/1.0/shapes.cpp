#include <array>
#include <vector>

#include "check.hpp"

using namespace choque;
using namespace released;

static_assert(std::same_as<Circle, Sphere<2, float>> && std::same_as<Mesh<>, Mesh<float>>);
static_assert(AnyShape<Shape<2>> && AnyShape<Mesh<double>> && !AnyShape<Ray<3>>);
static_assert(dimension_of<Mesh<>> == 3 && std::same_as<ScalarOf<Box<2, double>>, double>);
static_assert(std::same_as<Like<Box, Circle>, Box<2>> && std::same_as<VecOf<Circle>, Vec<2>>);

namespace {

template <int D, class T, class Geometry>
Vec<D, T> place_of(const Posed<D, T, Geometry>& shape) {
  return shape.pose().position;
}

template <int D, class T>
void primitives() {
  const Pose<D, T> pose{at<D, T>(10, 0), quarter_turn<D, T>()};
  const Sphere<D, T> sphere{.center = at<D, T>(1, 0), .radius = 2};
  const Box<D, T> box{.center = at<D, T>(1, 0), .half_extents = at<D, T>(1, 2, 3), .rotation = {}};
  const Capsule<D, T> capsule{.a = at<D, T>(0, 0), .b = at<D, T>(2, 0), .radius = 1};
  const Triangle<D, T> triangle{.a = at<D, T>(0, 0), .b = at<D, T>(4, 0), .c = at<D, T>(0, 3)};

  const auto [center, radius] = transformed(sphere, pose);
  CHECK(is(center, 10, 1) && radius == 2);
  const auto [middle, half, rotation] = transformed(box, pose);
  CHECK(is(middle, 10, 1) && is(half, 1, 2, 3) && is(rotation.matrix()[0], 0, 1));
  const auto [from, to, thickness] = transformed(capsule, pose);
  CHECK(is(from, 10, 0) && is(to, 10, 2) && thickness == 1);
  const auto [a, b, c] = transformed(triangle, pose);
  CHECK(is(a, 10, 0) && is(b, 10, 4) && is(c, 7, 0));
  const Box<D, T> turned = transformed(bounds(box), pose);
  CHECK(is(bounds(turned).min, 8, 0, -3) && is(box.vertices()[0], 0, -2, -3));

  CHECK(is(measure(box), D == 2 ? 8 : 48) && is(measure(triangle), D == 2 ? 6 : 0));
  CHECK(is(measure(sphere), std::numbers::pi * (D == 2 ? 4 : 32.0 / 3)));
  const Interval<T> shadow = project(capsule, at<D, T>(2, 0));
  CHECK(is(shadow.min, -2) && is(shadow.max, 6) && is(support(sphere, at<D, T>(0, 5)), 1, 2));
  CHECK(face_normals(box).size() == 2 * D && face_normals(sphere).empty());
  CHECK(edge_directions(box).size() == D && is(edge_directions(capsule)[0], 1, 0));
  CHECK(validate(box) && fails_with(validate(Sphere<D, T>{center, -1}), ErrorCode::NegativeSize));
}

template <int D, class T>
void built_shapes() {
  const Box<D, T> box{at<D, T>(0, 0), at<D, T>(1, 1, 1)};
  const Convex<D, T> cube = Convex<D, T>::hull(box.vertices()).value();
  CHECK(cube.vertices().size() == 1U << D && cube.face_count() == 2 * D);
  CHECK(cube.edge_count() == (D == 2 ? 4 : 12) && is(measure(cube), D == 2 ? 4 : 8));
  CHECK(is(place_of(transformed(cube, {at<D, T>(3, 0)})), 3, 0));
  CHECK(fails_with(Convex<D, T>::hull({at<D, T>(0, 0)}), ErrorCode::TooFew));

  const Compound<D, T> both = *Compound<D, T>::create({cube, Sphere<D, T>{at<D, T>(5, 0), 1}});
  const Compound<D, T> moved = transformed(both, {at<D, T>(0, 1)});
  CHECK(both.part_count() == 2 && is(bounds(moved.part(1)).max, 6, 2, 1));
  CHECK(is(moved.pose().position, 0, 1) && is(bounds(both).min, -1, -1, -1));
  CHECK(throws(ErrorCode::BadIndex, [&] { CHECK(validate(both.part(2))); }));
  CHECK(fails_with(Compound<D, T>::create({both}), ErrorCode::NotConvex));

  Shape<D, T> any;
  CHECK(contains(any, at<D, T>(0, 0)) && measure(any) == 0);
  any = box;
  any.template get_if<Box<D, T>>()->center = at<D, T>(2, 0);
  CHECK(any.template get_if<Sphere<D, T>>() == nullptr && is(bounds(any).max, 3, 1, 1));
  const std::vector<Shape<D, T>> all{Aabb<D, T>{},     Sphere<D, T>{}, box, Capsule<D, T>{},
                                     Triangle<D, T>{}, cube,           both};
  const std::array kinds{ShapeKind::Aabb,    ShapeKind::Sphere,   ShapeKind::Box,
                         ShapeKind::Capsule, ShapeKind::Triangle, ShapeKind::Convex,
                         ShapeKind::Compound};
  for (std::size_t i = 0; i < all.size(); ++i)
    CHECK(all[i].kind() == kinds[i] && static_cast<std::size_t>(kinds[i]) == i);
  CHECK(transformed(all[0], {at<D, T>(0, 0), quarter_turn<D, T>()}).kind() == ShapeKind::Box);
}

template <std::floating_point T>
void outlines() {
  CHECK(is(measure(*Convex<2, T>::from_outline({{0, 0}, {0, 3}, {4, 0}})), 6));
  const std::vector<Vec<2, T>> dart{{0, 0}, {4, 0}, {1, 1}, {0, 4}};
  CHECK(fails_with(Convex<2, T>::from_outline(dart), ErrorCode::NotConvex));
  CHECK(is(measure(*Compound<2, T>::from_outline(dart)), 4));
  const auto frame =
      Compound<2, T>::from_outline({{0, 0}, {9, 0}, {9, 9}, {0, 9}}, {{{1, 1}, {3, 1}, {1, 3}}});
  CHECK(is(measure(*frame), 79) && !contains(*frame, {T(1.5), T(1.5)}));
  CHECK(fails_with(Compound<2, T>::from_outline({{0, 0}, {2, 2}, {2, 0}, {0, 3}}),
                   ErrorCode::SelfCrossing));
  CHECK(fails_with(Compound<2, T>::from_outline(dart, {{{7, 7}, {8, 7}, {7, 8}}}),
                   ErrorCode::MisplacedHole));
  CHECK(fails_with(Convex<2, T>::hull({{0, 0}, {1, 1}, {2, 2}}), ErrorCode::Flat));
}

template <std::floating_point T>
void meshes() {
  const std::vector<Vec<3, T>> corners{{0, 0, 0}, {3, 0, 0}, {0, 3, 0}, {0, 0, 3}};
  const Mesh<T> closed = *Mesh<T>::create(corners, {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3});
  CHECK(closed.triangle_count() == 4 && is(measure(closed), 4.5));
  CHECK(is(transformed(closed, {{1, 0, 0}}).triangle(3).a, 4, 0, 0));
  CHECK(Shape<3, T>(closed).kind() == ShapeKind::Mesh && static_cast<int>(ShapeKind::Mesh) == 7);
  const Sphere<3, T> inside{{T(0.5), T(0.5), T(0.5)}, T(0.1)};
  CHECK(contains(closed, inside.center) && !overlaps(closed, inside));
  CHECK(Mesh<T>::create(corners, std::vector<int>{0, 1, 2}));
  CHECK(Mesh<T>::create(corners, std::vector<std::array<int, 3>>{{0, 1, 2}}));
  CHECK(IndicesArg(std::vector{glm::uvec3(4, 5, 6)}).span()[2] == 6);
  CHECK(fails_with(Mesh<T>::create(corners, {0, 1, 4}), ErrorCode::BadIndex));
  CHECK(fails_with(Mesh<T>::create(corners, {0, 1}), ErrorCode::SizeMismatch));
  CHECK(throws(ErrorCode::BadIndex, [&] { CHECK(validate(closed.triangle(4))); }));
}

}  // namespace

int main() {
  IN_EACH_SPACE(primitives);
  IN_EACH_SPACE(built_shapes);
  outlines<float>();
  outlines<double>();
  meshes<float>();
  meshes<double>();
  CHECK(is(support(Box<2>{{0, 0}, {1, 2}}, {1, 1}), 1, 2) && is(project(Circle{}, {1, 0}).max, 0));
  CHECK(fails_with(validate(Circle{{0, 1e20F}, 1}), ErrorCode::LimitExceeded));
  CHECK(fails_with(validate(Circle{{0, std::nanf("")}, 1}), ErrorCode::NotFinite));
  CHECK(fails_with(validate(Box<3>{.rotation = Rotation<3>::from_axis_angle({0, 0, 0}, 1)}),
                   ErrorCode::InvalidRotation));
  return exit_code();
}
