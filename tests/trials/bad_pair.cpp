#include "support/oddities.hpp"
#include "trials/scene.hpp"
#include "trials/trials.hpp"

namespace choque::test {
namespace {

template <int D, class T>
Rotation<D, T> odd_rotation(Dice& dice) {
  if constexpr (D == 2) {
    return Rotation<D, T>::from_angle(odd_number<T>(dice));
  } else {
    const Vec<4, T> q = spoiled<T>(dice, Vec<4, T>(dice.pick<T>({0, 1})));
    return Rotation<D, T>::from_quat(glm::qua<T>(q.w, q.x, q.y, q.z));
  }
}

template <int D, class T>
Shape<D, T> odd_shape(Stage<D, T>& stage) {
  Dice& dice = stage.dice;
  const Shape<D, T> shape = any_shape(stage);
  if (const auto* s = shape.template get_if<Aabb<D, T>>()) return spoiled<T>(dice, *s);
  if (const auto* s = shape.template get_if<Sphere<D, T>>()) return spoiled<T>(dice, *s);
  if (const auto* s = shape.template get_if<Capsule<D, T>>()) return spoiled<T>(dice, *s);
  if (const auto* s = shape.template get_if<Triangle<D, T>>()) return spoiled<T>(dice, *s);
  if (const auto* s = shape.template get_if<HalfSpace<D, T>>()) return spoiled<T>(dice, *s);
  if constexpr (D == 3) {
    if (const auto* s = shape.template get_if<Cylinder<T>>()) return spoiled<T>(dice, *s);
    if (const auto* s = shape.template get_if<Cone<T>>()) return spoiled<T>(dice, *s);
  }
  if (const auto* s = shape.template get_if<Box<D, T>>()) {
    Box<D, T> box = spoiled<T>(dice, *s, 2 * D);
    if (dice.one_in(4)) box.rotation = odd_rotation<D, T>(dice);
    return box;
  }
  Pose<D, T> pose{spoiled<T>(dice, Vec<D, T>(0))};
  if (dice.one_in(4)) pose.rotation = odd_rotation<D, T>(dice);
  return transformed(shape, pose);
}

/// Infinities are left out: they too give NaN corners, but promise only that queries end.
template <int D, class T>
bool holds_only_nan(const Shape<D, T>& shape, const Solids& solids) {
  const Result<void> valid = validate(shape);
  if (valid) return false;
  if (const auto* box = shape.template get_if<Aabb<D, T>>())
    return glm::any(glm::isnan(box->min)) || glm::any(glm::isnan(box->max));
  if (const auto* box = shape.template get_if<Box<D, T>>())
    return glm::any(glm::isnan(box->center)) || glm::any(glm::isnan(box->half_extents));
  if (const auto* floor = shape.template get_if<HalfSpace<D, T>>())
    return glm::any(glm::isnan(floor->normal)) || std::isnan(floor->offset);
  if (!solids[0].discs.empty() && std::isnan(solids[0].discs[0].radius)) return true;
  if (shape.kind() >= ShapeKind::Convex && solids[0].discs.empty())
    return valid.error().code == ErrorCode::InvalidRotation;
  return std::isnan(solids[0].radius) ||
         std::ranges::any_of(solids[0].points,
                             [](const Spot& point) { return glm::any(glm::isnan(point)); });
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
void Trials<D, T>::bad_pair(Dice& dice) {
  Stage<D, T> stage(dice);
  const Shape<D, T> a = odd_shape(stage);
  const Shape<D, T> b = dice.one_in(2) ? odd_shape(stage) : any_shape(stage);
  const Scene<D, T> scene = dice.one_in(2) ? Scene<D, T>(a, b) : Scene<D, T>(b, a);
  const Vec<D, T> motion = spoiled<T>(dice, stage.offset());
  const Vec<D, T> point = spoiled<T>(dice, stage.place());

  scene.described("\n  motion " + text(motion) + "\n  point " + text(point), [&] {
    const bool overlap = overlaps(scene.a, scene.b);
    const auto contact = manifold(scene.a, scene.b);
    const Separation<D, T> apart = distance(scene.a, scene.b);
    const auto impact = choque::sweep(scene.a, motion, scene.b);
    const auto hit = raycast(scene.a, {point, motion});
    const bool inside = contains(scene.a, point);
    require(!to_svg(explain(scene.a, scene.b)).empty(), "any pair has a picture");
    if (hit) require(std::isfinite(hit->t) && hit->t >= 0, "a ray's t is a number");
    if (impact) require(impact->t >= 0 && impact->t <= 1, "a sweep's t is within the motion");

    if (holds_only_nan(scene.a, scene.solid_a)) require(!hit && !inside, "NaN holds no point");
    if (holds_only_nan(scene.a, scene.solid_a) || holds_only_nan(scene.b, scene.solid_b)) {
      require(!overlap && !contact && !impact && std::isnan(apart.distance), "NaN hits nothing");
    }
    if (!validate(scene.a) || !validate(scene.b)) return;
    require(overlap == contact.has_value() && overlap == (apart.distance == 0),
            "the queries agree on valid shapes");
    if (scene.unbounded()) return;
    require_near(apart.distance, std::max(scene.truth.length, Real{0}),
                 scene.error + limits::min_extent<T>, "the distance");
    if (contact) unit_normal(contact->normal);
  });
}

CHOQUE_TRIAL(bad_pair, Dice&);

}  // namespace choque::test
