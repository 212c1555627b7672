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
  CHECK(is(transformed(cube, {at<D, T>(3, 0)}).pose().position, 3, 0));
  CHECK(fails_with(Convex<D, T>::hull({at<D, T>(0, 0)}), ErrorCode::TooFew));

  const Compound<D, T> both = *Compound<D, T>::create({cube, Sphere<D, T>{at<D, T>(5, 0), 1}});
  const Compound<D, T> moved = transformed(both, {at<D, T>(0, 1)});
  CHECK(both.part_count() == 2 && is(bounds(moved.part(1)).max, 6, 2, 1));
  CHECK(is(moved.pose().position, 0, 1) && is(bounds(both).min, -1, -1, -1));
  CHECK(throws(ErrorCode::BadIndex, [&] { CHECK(validate(both.part(2))); }));
  CHECK(Compound<D, T>::create({both, moved})->part_count() == 4);

  const auto pill = *Custom<D, T>::create(
      [](const Vec<D, T>& direction) { return at<D, T>(direction.x < 0 ? -1 : 1, 0); }, 1);
  CHECK(Shape<D, T>(pill).kind() == ShapeKind::Custom && is(pill.radius(), 1));
  CHECK(is(signed_distance(pill, at<D, T>(5, 0)), 3));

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
  for (std::size_t i = 0; i < all.size(); ++i) CHECK(all[i].kind() == kinds[i]);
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
  CHECK(Shape<3, T>(closed).kind() == ShapeKind::Mesh);
  const Sphere<3, T> inside{{T(0.5), T(0.5), T(0.5)}, T(0.1)};
  CHECK(contains(closed, inside.center) && !overlaps(closed, inside));
  CHECK(Mesh<T>::create(corners, std::vector<int>{0, 1, 2}));
  CHECK(Mesh<T>::create(corners, std::vector<std::array<int, 3>>{{0, 1, 2}}));
  CHECK(
      Mesh<T>::create(std::vector<T>{0, 0, 0, 1, 0, 0, 0, 1, 0}, std::vector{glm::uvec3(0, 1, 2)}));
  CHECK(fails_with(Mesh<T>::create(corners, {0, 1, 4}), ErrorCode::BadIndex));
  CHECK(fails_with(Mesh<T>::create(corners, {0, 1}), ErrorCode::SizeMismatch));
  CHECK(throws(ErrorCode::BadIndex, [&] { CHECK(validate(closed.triangle(4))); }));
}

template <int D, class T>
void half_spaces_scale_and_mass() {
  const HalfSpace<D, T> floor{.normal = at<D, T>(0, 2), .offset = 2};
  const Shape<D, T> any = floor;
  CHECK(any.kind() == ShapeKind::HalfSpace && validate(floor) && std::isinf(measure(floor)));
  CHECK(is(collide(floor, Sphere<D, T>{at<D, T>(1e6, 1.5), 1})->depth, 0.5));
  CHECK(fails_with(Compound<D, T>::create({any}), ErrorCode::Unsupported));

  const Box<D, T> box{at<D, T>(0, 0), at<D, T>(1, 1, 1)};
  const Convex<D, T> hull = *Convex<D, T>::hull(box.vertices());
  CHECK(is(bounds(*scaled(hull, T(2))).max, 2, 2, 2));
  CHECK(is(bounds(*scaled(hull, at<D, T>(1, -2, 3))).max, 1, 2, 3));
  CHECK(is(bounds(*scaled(*Compound<D, T>::create({box}), T(3))).min, -3, -3, -3));
  CHECK(!scaled(hull, T(0)));
  CHECK(hull.faces().size() == 2 * D && hull.edges().size() == (D == 2 ? 4 : 12));

  const MassProperties<D, T> mass = *mass_properties(box);
  CHECK(is(mass.measure, D == 2 ? 4 : 8) && is(mass.centroid, 0, 0, 0));
  if constexpr (D == 2) {
    CHECK(is(mass.inertia, 8.0 / 3) && is(quarter_turn<D, T>().angle(), std::numbers::pi / 2));
    const std::vector<Vec<2, T>> bow_tie{{0, 0}, {2, 2}, {2, 0}, {0, 2}};
    CHECK(fails_with(Compound<2, T>::from_outline(bow_tie), ErrorCode::SelfCrossing));
  } else {
    CHECK(is(mass.inertia[0][0], 16.0 / 3) && is(quarter_turn<D, T>().to_quat().z, std::sqrt(0.5)));
  }
}

template <class T>
void solids_and_surfaces() {
  const Cylinder<T> barrel{.a = {0, 0, 0}, .b = {0, 2, 0}, .radius = 1};
  const Cone<T> spike{.base = {0, 0, 0}, .tip = {0, 3, 0}, .radius = 1};
  CHECK(is(measure(barrel), 2 * std::numbers::pi) && is(measure(spike), std::numbers::pi));
  CHECK(Shape<3, T>(barrel).kind() == ShapeKind::Cylinder);
  CHECK(Shape<3, T>(spike).kind() == ShapeKind::Cone);
  CHECK(is(raycast(barrel, {{5, 1, 0}, {-1, 0, 0}})->t, 4));

  const T hole = std::numeric_limits<T>::quiet_NaN();
  const HeightField<T> field = *HeightField<T>::create({1, 1, 1, 1, 1, hole}, 3, {2, 2});
  CHECK(field.columns() == 3 && field.rows() == 2 && field.triangle_count() == 4);
  CHECK(field.triangle(0) && !field.triangle(3));
  CHECK(Shape<3, T>(field).kind() == ShapeKind::HeightField);
  CHECK(is(raycast(*scaled(field, T(2)), {{1, 5, 1}, {0, -1, 0}})->t, 3));
  CHECK(fails_with(mass_properties(field), ErrorCode::NotClosed));

  const Mesh<T> sheet = *Mesh<T>::create({{0, 0, 0}, {0, 0, 4}, {4, 0, 0}}, {0, 1, 2},
                                         MeshOptions{.one_sided = true});
  CHECK(raycast(sheet, {{1, 1, 1}, {0, -1, 0}}) && !raycast(sheet, {{1, -1, 1}, {0, 1, 0}}));
  CHECK(raycast(*scaled(sheet, Vec<3, T>(-1, 1, 1)), {{-1, 1, 1}, {0, -1, 0}}));
}

}  // namespace

int main() {
  IN_EACH_SPACE(half_spaces_scale_and_mass);
  solids_and_surfaces<float>();
  solids_and_surfaces<double>();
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
