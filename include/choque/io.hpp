#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>

#if __has_include(<format>)
#include <format>
#endif

#include "choque/choque.hpp"

/// @file
/// Shapes, poses and results as text, such as `Sphere{center: (1, 2), radius: 0.1}`. Each number
/// has the fewest digits that read back as the same value, in any locale.

namespace choque {
namespace detail {

/// Its functions are members so that they can call each other in any order.
struct Printer {
  struct Record {
    std::string_view name;
    std::string fields{};

    Record& field(std::string_view key, const auto& value) {
      fields.append(", ").append(key).append(": ").append(text(value));
      return *this;
    }

    Record& base(const Record& part) {
      fields += part.fields;
      return *this;
    }
  };

  template <class N>
    requires std::is_arithmetic_v<N>
  static std::string text(N number) {
    if constexpr (std::same_as<N, bool>) {
      return number ? "true" : "false";
    } else {
      std::array<char, 32> digits{};
      return {digits.data(),
              std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
    }
  }

  static std::string list(const auto& items, std::integral auto count) {
    std::string all = "(";
    for (decltype(count) i = 0; i < count; ++i)
      all.append(i == 0 ? "" : ", ").append(text(items[i]));
    return all + ')';
  }

  template <int D, class T>
  static std::string text(const Vec<D, T>& v) {
    return list(v, D);
  }
  template <int D, class T>
  static std::string text(const Mat<D, T>& m) {
    return list(m, D);
  }
  template <int D, class T>
  static std::string text(const Rotation<D, T>& r) {
    return text(r.matrix());
  }
  template <std::ranges::sized_range R>
  static std::string text(const R& items) {
    return list(items, items.size());
  }
  template <std::copyable V>
  static std::string text(const std::optional<V>& v) {
    return v ? text(*v) : "none";
  }
  static std::string text(const Error& error) { return error.message; }

  template <int D, class T>
  static std::string text(const Shape<D, T>& shape) {
    return std::visit([](const auto& concrete) { return text(concrete); }, shape.held_);
  }

  template <std::floating_point T>
  static Record record(const Interval<T>& x) {
    return Record{"Interval"}.field("min", x.min).field("max", x.max);
  }
  template <int D, class T>
  static Record record(const Ray<D, T>& x) {
    return Record{"Ray"}
        .field("origin", x.origin)
        .field("direction", x.direction)
        .field("max_t", x.max_t);
  }
  template <int D, class T>
  static Record record(const Pose<D, T>& x) {
    return Record{"Pose"}.field("position", x.position).field("rotation", x.rotation);
  }
  template <int D, class T>
  static Record record(const Aabb<D, T>& x) {
    return Record{"Aabb"}.field("min", x.min).field("max", x.max);
  }
  template <int D, class T>
  static Record record(const Sphere<D, T>& x) {
    return Record{"Sphere"}.field("center", x.center).field("radius", x.radius);
  }
  template <int D, class T>
  static Record record(const Box<D, T>& x) {
    return Record{"Box"}
        .field("center", x.center)
        .field("half_extents", x.half_extents)
        .field("rotation", x.rotation);
  }
  template <int D, class T>
  static Record record(const Capsule<D, T>& x) {
    return Record{"Capsule"}.field("a", x.a).field("b", x.b).field("radius", x.radius);
  }
  template <int D, class T>
  static Record record(const Triangle<D, T>& x) {
    return Record{"Triangle"}.field("a", x.a).field("b", x.b).field("c", x.c);
  }
  template <std::floating_point T>
  static Record record(const Cylinder<T>& x) {
    return Record{"Cylinder"}.field("a", x.a).field("b", x.b).field("radius", x.radius);
  }
  template <std::floating_point T>
  static Record record(const Cone<T>& x) {
    return Record{"Cone"}.field("base", x.base).field("tip", x.tip).field("radius", x.radius);
  }
  template <int D, class T>
  static Record record(const HalfSpace<D, T>& x) {
    return Record{"HalfSpace"}.field("normal", x.normal).field("offset", x.offset);
  }
  template <int D, class T>
  static Record record(const MassProperties<D, T>& x) {
    return Record{"MassProperties"}
        .field("measure", x.measure)
        .field("centroid", x.centroid)
        .field("inertia", x.inertia);
  }
  template <int D, class T>
  static Record record(const Contact<D, T>& x) {
    return Record{"Contact"}
        .field("normal", x.normal)
        .field("depth", x.depth)
        .field("part_a", x.part_a)
        .field("part_b", x.part_b);
  }
  template <int D, class T>
  static Record record(const ContactPoint<D, T>& x) {
    return Record{"ContactPoint"}
        .field("position", x.position)
        .field("depth", x.depth)
        .field("id", x.id);
  }
  template <int D, class T>
  static Record record(const Manifold<D, T>& x) {
    return Record{"Manifold"}.base(record(Contact<D, T>(x))).field("points", x.points);
  }
  template <int D, class T>
  static Record record(const RayHit<D, T>& x) {
    return Record{"RayHit"}
        .field("t", x.t)
        .field("point", x.point)
        .field("normal", x.normal)
        .field("part", x.part);
  }
  template <int D, class T>
  static Record record(const SweepHit<D, T>& x) {
    return Record{"SweepHit"}
        .field("t", x.t)
        .field("point", x.point)
        .field("normal", x.normal)
        .field("part_a", x.part_a)
        .field("part_b", x.part_b);
  }
  template <int D, class T>
  static Record record(const Separation<D, T>& x) {
    return Record{"Separation"}
        .field("distance", x.distance)
        .field("point_a", x.point_a)
        .field("point_b", x.point_b)
        .field("part_a", x.part_a)
        .field("part_b", x.part_b);
  }
  template <int D, class T>
  static Record record(const BatchRayHit<D, T>& x) {
    return Record{"BatchRayHit"}.base(record(RayHit<D, T>(x))).field("index", x.index);
  }
  template <int D, class T>
  static Record record(const BatchContact<D, T>& x) {
    return Record{"BatchContact"}.base(record(Contact<D, T>(x))).field("index", x.index);
  }
  static Record record(const Pair& x) { return Record{"Pair"}.field("a", x.a).field("b", x.b); }
  static Record record(const Id& x) {
    return Record{"Id"}.field("index", x.index).field("generation", x.generation);
  }
  static Record record(const BodyHit& x) {
    return Record{"BodyHit"}.field("id", x.id).field("user_data", x.user_data);
  }
  static Record record(const BodyPair& x) {
    return Record{"BodyPair"}
        .field("a", x.a)
        .field("b", x.b)
        .field("user_data_a", x.user_data_a)
        .field("user_data_b", x.user_data_b)
        .field("trigger", x.trigger);
  }
  template <int D, class T>
  static Record record(const BodyRayHit<D, T>& x) {
    return Record{"BodyRayHit"}.base(record(RayHit<D, T>(x))).base(record(BodyHit(x)));
  }
  template <int D, class T>
  static Record record(const BodySweepHit<D, T>& x) {
    return Record{"BodySweepHit"}.base(record(SweepHit<D, T>(x))).base(record(BodyHit(x)));
  }
  template <int D, class T>
  static Record record(const BodySeparation<D, T>& x) {
    return Record{"BodySeparation"}.base(record(Separation<D, T>(x))).base(record(BodyHit(x)));
  }
  template <int D, class T>
  static Record record(const BodyShapeManifold<D, T>& x) {
    return Record{"BodyShapeManifold"}.base(record(Manifold<D, T>(x))).base(record(BodyHit(x)));
  }
  template <int D, class T>
  static Record record(const BodyContact<D, T>& x) {
    return Record{"BodyContact"}.base(record(BodyPair(x))).base(record(Contact<D, T>(x)));
  }
  template <int D, class T>
  static Record record(const BodyManifold<D, T>& x) {
    return Record{"BodyManifold"}
        .base(record(BodyPair(x)))
        .base(record(Manifold<D, T>(x)))
        .field("previous", x.previous);
  }
  template <int D, class T>
  static Record record(const SlideResult<D, T>& x) {
    return Record{"SlideResult"}
        .field("position", x.position)
        .field("on_floor", x.on_floor)
        .field("on_wall", x.on_wall)
        .field("on_ceiling", x.on_ceiling)
        .field("floor_normal", x.floor_normal)
        .field("wall_normal", x.wall_normal)
        .field("crushed", x.crushed);
  }
  template <int D, class T>
  static Record record(const CharacterHit<D, T>& x) {
    return Record{"CharacterHit"}
        .base(record(BodyHit(x)))
        .field("part", x.part)
        .field("point", x.point)
        .field("normal", x.normal);
  }
  template <int D, class T>
  static Record record(const CharacterMove<D, T>& x) {
    return Record{"CharacterMove"}
        .base(record(SlideResult<D, T>(x)))
        .field("floor", x.floor)
        .field("hits", x.hits)
        .field("remaining", x.remaining)
        .field("carried", x.carried);
  }
  template <int D, class T>
  static Record record(const Convex<D, T>& x) {
    return Record{"Convex"}.field("vertices", x.vertices());
  }
  template <int D, class T>
  static Record record(const Custom<D, T>& x) {
    return Record{"Custom"}.field("radius", x.radius()).field("pose", x.pose());
  }
  template <int D, class T>
  static Record record(const Compound<D, T>& x) {
    return Record{"Compound"}.field("part_count", x.part_count()).field("pose", x.pose());
  }
  template <std::floating_point T>
  static Record record(const Mesh<T>& x) {
    return Record{"Mesh"}.field("triangle_count", x.triangle_count()).field("pose", x.pose());
  }
  template <std::floating_point T>
  static Record record(const HeightField<T>& x) {
    return Record{"HeightField"}
        .field("columns", x.columns())
        .field("rows", x.rows())
        .field("spacing", x.spacing())
        .field("pose", x.pose());
  }

  template <class X>
    requires requires(const X& x) { Printer::record(x); }
  static std::string text(const X& x) {
    const Record found = record(x);
    return std::string(found.name).append("{").append(found.fields, 2).append("}");
  }
};

template <int D, class T>
void as_rotation(const Rotation<D, T>& rotation);

}  // namespace detail

/// A shape, a pose, a rotation, a ray, an interval, an error, or what a query gives.
template <class X>
concept Printable = AnyShape<X> || std::same_as<X, Error> || requires(const X& x) {
  detail::Printer::record(x);
} || requires(const X& x) { detail::as_rotation(x); };

/// The text of `x`. A rotation shows the columns of its matrix. A compound, a mesh and a height
/// field show their counts, and not their contents.
template <Printable X>
[[nodiscard]] std::string to_string(const X& x) {
  return detail::Printer::text(x);
}

/// Writes `to_string(x)`.
template <Printable X>
std::ostream& operator<<(std::ostream& out, const X& x) {
  return out << choque::to_string(x);
}

}  // namespace choque

#ifdef __cpp_lib_format
/// @cond
template <choque::Printable X>
struct std::formatter<X> : std::formatter<std::string> {
  auto format(const X& x, auto& context) const {
    return std::formatter<std::string>::format(choque::to_string(x), context);
  }
};
/// @endcond
#endif
