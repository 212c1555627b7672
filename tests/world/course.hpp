#pragma once

#include <numbers>

#include "support/reference.hpp"
#include "support/testing.hpp"

/// Levels for characters. They are drawn in metres with y up, and built in many ways.
namespace choque::test {

using Spot2 = Vec<2, double>;
using Outline = std::vector<Spot2>;

inline Outline slab(double left, double bottom, double right, double top) {
  return {{left, bottom}, {right, bottom}, {right, top}, {left, top}};
}

/// Its top goes from `from` to `to`, left to right.
inline Outline slope(const Spot2& from, const Spot2& to) {
  return {{from.x, -9}, {to.x, -9}, to, from};
}

inline double tan_of(double degrees) { return std::tan(degrees * std::numbers::pi / 180); }

enum class Built { Bodies, Compound, Mesh };

/// The character is 0.6 wide and 1.8 high, and its position is at its feet.
template <int D, class T>
class Course {
 public:
  explicit Course(Dice& dice)
      : built(dice.pick({Built::Bodies, Built::Compound, Built::Mesh})),
        round(dice.one_in(2)),
        tick(1 / dice.pick({30.0, 60.0, 144.0, 240.0})),
        scale_(dice.one_in(3) ? vec<D, double>(32, -32, 32) : Vec<D, double>(1)),
        offset_(dice.one_in(3) ? vec<D, double>(700, 90, -400) : Vec<D, double>(0)),
        as_hull_(dice.one_in(4)),
        hero(*world.add(figure(1.8)), {.up = to_motion(0, 1)}) {}

  [[nodiscard]] Shape<D, T> figure(double height) const {
    const T half = static_cast<T>(0.3 * scale_.x);
    if (round) return Capsule<D, T>{to_motion(0, 0.3), to_motion(0, height - 0.3), half};
    const Box<D, T> box{to_motion(0, height / 2), glm::abs(to_motion(0.3, height / 2, 0.3))};
    return as_hull_ ? Shape<D, T>(hull_of(box)) : Shape<D, T>(box);
  }

  /// Each outline is convex and counter-clockwise. In 3D it reaches `depth` to either side.
  Id build(const std::vector<Outline>& outlines, BodyOptions options = {.kind = BodyKind::Static},
           double depth = 6) {
    std::vector<Shape<D, T>> parts;
    std::vector<Vec<D, T>> vertices;
    std::vector<std::size_t> indices;
    for (const Outline& outline : outlines) {
      const std::size_t first = vertices.size();
      const std::size_t count = 2 * outline.size();
      for (const Spot2& corner : outline) {
        for (const double z : {-depth, depth}) vertices.push_back(to_world(corner.x, corner.y, z));
      }
      const std::span corners = std::span(vertices).last(count);
      if (is_upright(outline)) {
        parts.push_back(
            Aabb<D, T>{glm::min(corners[0], corners[5]), glm::max(corners[0], corners[5])});
      } else {
        parts.push_back(*Convex<D, T>::hull(corners));
      }
      for (std::size_t i = 0; i < count; i += 2) {
        const std::size_t next = first + (i + 2) % count;
        indices.insert(indices.end(),
                       {first + i, next, next + 1, first + i, next + 1, first + i + 1});
      }
    }
    for (const Shape<D, T>& part : parts) solids_.push_back(solids_of(part)[0]);
    if constexpr (D == 3) {
      if (built == Built::Mesh) return *world.add(*Mesh<T>::create(vertices, indices), {}, options);
    }
    if (built != Built::Bodies) return *world.add(*Compound<D, T>::create(parts), {}, options);
    Id last;
    for (const Shape<D, T>& part : parts) last = *world.add(part, {}, options);
    return last;
  }

  void put(double x, double y, double z = 0) {
    world.set_position(hero.id(), to_world(x, y, z)).value();
  }

  /// One frame, at speeds in metres a second.
  CharacterMove<D, T> walk(double x, double y = -1, double z = 0) {
    return hero.move(world, to_motion(x * tick, y * tick, z * tick)).value();
  }

  SlideResult<D, T> slide(double x, double y, double z = 0) {
    return world
        .move_and_slide(hero.id(), to_motion(x * tick, y * tick, z * tick), {.up = to_motion(0, 1)})
        .value();
  }

  [[nodiscard]] int frames(double seconds) const {
    return static_cast<int>(std::lround(seconds / tick));
  }

  [[nodiscard]] Vec<D, double> at() const {
    return Vec<D, double>(world.pose(hero.id())->position) / scale_ - offset_;
  }

  /// A few roundings of a position, in metres.
  [[nodiscard]] double error() const {
    return 2 * accuracy<T> + 8 * std::numeric_limits<T>::epsilon() * glm::length(offset_ + at());
  }

  /// By brute force, how deep it is in anything that has been built.
  [[nodiscard]] double depth() const {
    const Solid own = solids_of(transformed(*world.shape(hero.id()), *world.pose(hero.id())))[0];
    Real most = 0;
    for (const Solid& solid : solids_) {
      if (std::min(solid.height({1, 0, 0}) + own.height({-1, 0, 0}),
                   solid.height({-1, 0, 0}) + own.height({1, 0, 0})) > 0)
        most = std::max(most, -gap(solid, own).length);
    }
    return static_cast<double>(most) / scale_.x;
  }

  [[nodiscard]] Vec<D, T> to_motion(double x, double y, double z = 0) const {
    return Vec<D, T>(vec<D, double>(x, y, z) * scale_);
  }
  [[nodiscard]] Vec<D, T> to_world(double x, double y, double z = 0) const {
    return Vec<D, T>((vec<D, double>(x, y, z) + offset_) * scale_);
  }

  Built built;
  bool round;
  double tick;

 private:
  static bool is_upright(const Outline& outline) {
    return outline[2].y == outline.back().y && outline[0].y == outline[1].y;
  }

  Vec<D, double> scale_;
  Vec<D, double> offset_;
  bool as_hull_;
  Solids solids_;

 public:
  World<D, T> world;
  CharacterController<D, T> hero;
};

}  // namespace choque::test
