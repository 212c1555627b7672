#include "../1.0/check.hpp"

using namespace choque;
using namespace released;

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

int main() {
  IN_EACH_SPACE(half_spaces_scale_and_mass);
  solids_and_surfaces<float>();
  solids_and_surfaces<double>();
  return exit_code();
}
