#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "support/build.hpp"
#include "support/dice.hpp"
#include "support/reference.hpp"

namespace choque::test {

enum class Style {
  General,
  Grid,      ///< Halves and right angles: shapes touch, align, coincide and collapse.
  Parallel,  ///< A grid, all turned alike but for a tiny angle.
  Sliver,    ///< Sizes that differ by up to five decades.
};

/// Draws the numbers for shapes in one style, at one scale, around one place.
template <int D, class T>
  requires Space<D, T>
class Stage {
 public:
  explicit Stage(Dice& source)
      : dice(source),
        style(dice.pick(
            {Style::General, Style::General, Style::Grid, Style::Parallel, Style::Sliver})),
        scale(dice.pick<T>({1, 1, 1, T(1e-3), T(1e4), T(0x1p-30), T(0x1p30)})) {
    if (dice.one_in(4)) origin_ = dice.grid_point<D, T>(-1000, 1000) * scale;
    if (style == Style::Parallel) common_ = dice.rotation<D, T>();
  }

  T length() {
    if (on_grid()) return static_cast<T>(dice.whole(0, 3) / 2) * scale;
    const double shrink = style == Style::Sliver ? dice.pick({1.0, 1.0, 1e-2, 1e-5}) : 1;
    return static_cast<T>(dice.uniform(0.2, 1.2) * shrink) * scale;
  }

  Vec<D, T> sizes() {
    Vec<D, T> drawn(0);
    for (int axis = 0; axis < D; ++axis) drawn[axis] = length();
    return drawn;
  }

  Vec<D, T> offset() { return common_ * local(Vec<D, T>(scale)); }
  Vec<D, T> place() { return origin_ + offset(); }

  Rotation<D, T> rotation() {
    if (!on_grid()) return dice.rotation<D, T>();
    if (style == Style::Grid)
      return turn<D, T>(dice.pick({0.0, 0.0, 0.0, 1.0, 2.0}) * std::numbers::pi / 4);
    const Rotation<D, T> frame = dice.rotation<D, T>();
    return common_ *
           (frame * turn<D, T>(dice.pick({0.0, 1e-13, 1e-9, 1e-7, 1e-5, 1e-3})) * inverse(frame));
  }

  /// Points around the origin, to be placed by `pose`.
  std::vector<Vec<D, T>> cloud(std::size_t count) {
    const Vec<D, T> spread = on_grid() ? Vec<D, T>(scale) : sizes();
    std::vector<Vec<D, T>> points;
    while (points.size() < count) points.push_back(local(spread));
    return points;
  }

  Pose<D, T> pose() { return {place(), rotation()}; }

  Dice& dice;
  Style style;
  T scale;

 private:
  [[nodiscard]] bool on_grid() const { return style == Style::Grid || style == Style::Parallel; }

  Vec<D, T> local(const Vec<D, T>& spread) {
    return (on_grid() ? dice.grid_point<D, T>(-2, 2) / T(2) : dice.point<D, T>()) * spread;
  }

  Vec<D, T> origin_{T(0)};
  Rotation<D, T> common_;
};

template <int D, class T>
  requires Space<D, T>
struct Generator {
  std::string_view name;
  Shape<D, T> (*make)(Stage<D, T>& stage);
};

/// Those that are bounded.
template <int D>
inline constexpr std::size_t convex_kinds = D == 2 ? 7 : 9;

template <int D, class T>
const std::vector<Generator<D, T>>& generators();

/// It draws no thin disc. Rounding the ends of one turns it, so the reference could not follow it
/// through a pose.
template <int D, class T>
Shape<D, T> any_shape(Stage<D, T>& stage, std::size_t kinds = generators<D, T>().size()) {
  while (true) {
    Shape<D, T> shape = generators<D, T>()[stage.dice.below(kinds)].make(stage);
    if constexpr (D == 3) {
      const auto* cylinder = shape.template get_if<Cylinder<T>>();
      const auto* cone = shape.template get_if<Cone<T>>();
      if (cylinder != nullptr && cylinder->radius > 2 * glm::distance(cylinder->a, cylinder->b))
        continue;
      if (cone != nullptr && cone->radius > 2 * glm::distance(cone->base, cone->tip)) continue;
    }
    return shape;
  }
}

/// A cylinder or a cone.
template <AnyShape S, class T>
Shape<3, T> round_shape(Stage<3, T>& at) {
  while (true) {
    const auto axis = at.dice.template pick<Vec<3, T>>({{0, 1, 0}, {1, 0, 0}});
    const Vec<3, T> half = axis * at.length();
    const S upright{-half, half, at.length()};
    const S shape = transformed(upright, at.pose());
    if (validate(shape)) return shape;
  }
}

/// A polytope, a smooth shape or a cylinder, known only by its support, and perhaps rounded.
template <int D, class T>
Shape<D, T> custom_shape(Stage<D, T>& at) {
  Solid solid{D, {}};
  const std::size_t kind = at.dice.below(D);
  for (const Vec<D, T>& point : at.cloud(1 + at.dice.below(6))) solid.points.push_back(spot(point));
  if (kind == 1) solid.radius = at.length() / 2;
  if (kind == 2)
    solid = round_solid({0, -at.scale / 2, 0}, {0, at.scale / 2, 0}, at.length(), false);
  const T radius = at.dice.one_in(3) ? at.length() / 2 : 0;
  return transformed(Custom<D, T>::create(KnownSupport<D, T>{solid}, radius).value(), at.pose());
}

template <std::floating_point T>
std::vector<Generator<3, T>> surface_generators() {
  static constexpr auto stretched = [](const auto& surface, Stage<3, T>& at) -> Shape<3, T> {
    Vec<3, T> factors(1);
    for (int axis = 0; axis < 3; ++axis)
      factors[axis] = at.dice.template pick<T>({1, -1, T(0.3), 2});
    const bool as_built = at.dice.one_in(2);
    return transformed(as_built ? surface : scaled(surface, factors).value(), at.pose());
  };
  return {
      {"Mesh",
       [](Stage<3, T>& at) {
         return stretched(Mesh<T>::create(at.cloud(5), {0, 1, 2, 0, 2, 3, 0, 3, 4}).value(), at);
       }},
      {"HeightField", [](Stage<3, T>& at) {
         std::vector<T> heights;
         for (const Vec<3, T>& point : at.cloud(6)) heights.push_back(point.y);
         // A hole at the end leaves the other triangles their numbers.
         if (at.dice.one_in(2)) heights.back() = not_a_number<T>;
         return stretched(HeightField<T>::create(heights, 3, {at.scale / 2, at.scale}).value(), at);
       }}};
}

/// One for each kind of shape, the convex kinds first. A new row puts a shape in every pair test.
template <int D, class T>
const std::vector<Generator<D, T>>& generators() {
  using Any = Shape<D, T>;
  using At = Stage<D, T>;
  static const std::vector<Generator<D, T>> table = [] {
    std::vector<Generator<D, T>> rows{
        {"Aabb",
         [](At& at) -> Any {
           const Vec<D, T> center = at.place();
           return Aabb<D, T>::from_center(center, at.sizes());
         }},
        {"Sphere", [](At& at) -> Any { return Sphere<D, T>{at.place(), at.length()}; }},
        {"Box", [](At& at) -> Any { return Box<D, T>{at.place(), at.sizes(), at.rotation()}; }},
        {"Capsule",
         [](At& at) -> Any {
           const auto ends = at.cloud(2);
           const Capsule<D, T> capsule{ends[0], ends[1], at.dice.one_in(4) ? 0 : at.length() / 2};
           return transformed(capsule, at.pose());
         }},
        {"Triangle",
         [](At& at) -> Any {
           const auto corners = at.cloud(3);
           return transformed(Triangle<D, T>{corners[0], corners[1], corners[2]}, at.pose());
         }},
        {"Convex",
         [](At& at) -> Any {
           while (true) {
             const auto hull = Convex<D, T>::hull(at.cloud(D + 1 + at.dice.below(D == 2 ? 20 : 7)));
             if (hull) return transformed(*hull, at.pose());
           }
         }},
        {"Custom", custom_shape<D, T>},
        {"Compound",
         [](At& at) -> Any {
           const Pose<D, T> pose = at.pose();
           std::vector<Any> parts(1 + at.dice.below(3));
           for (Any& part : parts)
             part = transformed(any_shape(at, convex_kinds<D>), inverse(pose));
           return transformed(Compound<D, T>::create(parts).value(), pose);
         }},
        {"HalfSpace",
         [](At& at) -> Any {
           const HalfSpace<D, T> floor{vec<D, T>(0, at.dice.pick({1.0, 1.0, -3.0})), 0};
           return transformed(floor, at.pose());
         }},
    };
    if constexpr (D == 3) {
      rows.insert(rows.begin() + convex_kinds<2>,
                  {{"Cylinder", round_shape<Cylinder<T>>}, {"Cone", round_shape<Cone<T>>}});
      std::ranges::copy(surface_generators<T>(), std::back_inserter(rows));
    }
    return rows;
  }();
  return table;
}

}  // namespace choque::test
