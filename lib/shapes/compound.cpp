#include "choque/shapes/compound.hpp"

#include <string>

#include "choque/shapes/properties.hpp"
#include "choque/shapes/scaled.hpp"
#include "hull/polygon.hpp"
#include "math/instantiate.hpp"
#include "shapes/outline/decompose.hpp"
#include "shapes/point_cloud.hpp"
#include "shapes/visit.hpp"

namespace choque {
namespace {

template <int D, class T>
Result<void> check_part(const Shape<D, T>& part) {
  if (part.kind() == ShapeKind::HalfSpace)
    return Error{ErrorCode::Unsupported,
                 "is a half-space, but parts must be bounded: add it to a World by itself"};
  if (part.kind() == ShapeKind::Mesh)
    return Error{ErrorCode::NotConvex, "is a mesh, but parts must be convex or compounds"};
  if (part.kind() == ShapeKind::HeightField)
    return Error{ErrorCode::NotConvex, "is a height field, but parts must be convex or compounds"};
  if (Result<void> ok = validate(part); !ok) return detail::about("is invalid:", ok.error());
  return {};
}

/// The convex parts, with those of each compound in its place.
template <int D, class T>
Result<std::vector<Shape<D, T>>> flattened(std::span<const Shape<D, T>> given) {
  if (given.empty())
    return Error{ErrorCode::TooFew, "too few parts: a compound needs at least 1 and has 0"};
  const auto count_in = [](const Shape<D, T>& part) {
    const auto* nested = part.template get_if<Compound<D, T>>();
    return nested != nullptr ? nested->part_count() : 1;
  };
  std::size_t count = 0;
  for (std::size_t i = 0; i < given.size() && count <= limits::max_elements; ++i)
    count += count_in(given[i]);
  if (auto ok = detail::check_count("parts", count, limits::max_elements, "max_elements"); !ok)
    return ok.error();

  std::vector<Shape<D, T>> parts;
  parts.reserve(count);
  for (std::size_t i = 0; i < given.size(); ++i) {
    const auto* nested = given[i].template get_if<Compound<D, T>>();
    for (std::size_t k = 0; k < count_in(given[i]); ++k) {
      parts.push_back(nested != nullptr ? nested->part(k) : given[i]);
      if (auto ok = check_part(parts.back()); !ok) return detail::about("part", i, ok.error());
    }
  }
  return parts;
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
Result<Compound<D, T>> Compound<D, T>::create(const ListArg<Shape<D, T>>& parts) {
  Result<std::vector<Shape<D, T>>> convex = flattened(parts.span());
  if (!convex) return convex.error();
  auto data = std::make_shared<detail::CompoundData<D, T>>();
  data->parts = std::move(*convex);
  data->index(data->parts.size(), [&](std::uint32_t part) { return bounds(data->parts[part]); });
  return Compound(std::move(data));
}

template <std::floating_point T>
Result<Compound<2, T>> detail::Outlines<T>::cut_up(const PointsArg<2, T>& outline,
                                                   const ListArg<PointsArg<2, T>>& holes) {
  std::vector<Ring> rings;
  std::size_t total = 0;
  for (std::size_t ring = 0; ring <= holes.span().size(); ++ring) {
    const PointsArg<2, T>& points = ring == 0 ? outline : holes.span()[ring - 1];
    total += points.span().size();
    if (auto ok = check_count("points", total, limits::max_points, "max_points"); !ok)
      return ok.error();
    auto cloud = read_points(points, ring_name(ring));
    if (!cloud) return cloud.error();
    rings.push_back(std::move(cloud->points));
  }
  Result<std::vector<Ring>> pieces = decompose(rings);
  if (!pieces) return pieces.error();

  std::vector<Shape<2, T>> parts;
  for (Ring& piece : *pieces) {
    auto polygon = std::make_shared<const Hull<2>>(make_polygon(std::move(piece)));
    parts.emplace_back(Access::make<Convex<2, T>>(std::move(polygon)));
  }
  return Compound<2, T>::create(parts);
}

template <int D, class T>
Result<Compound<D, T>> detail::resized(const Compound<D, T>& compound, T factor) {
  std::vector<Shape<D, T>> parts;
  for (const Shape<D, T>& old : Access::data(compound).parts) {
    Result<Shape<D, T>> part = scaled(old, factor);
    if (!part) return about("part", parts.size(), about("cannot be scaled:", part.error()));
    // A part with a pose was scaled about its own origin, which must move too.
    parts.push_back(visit_convex(ref(*part), [&]<class S>(const S& shape) -> Shape<D, T> {
      if constexpr (PosedShape<S>)
        return Access::with_pose(shape,
                                 Pose<D, T>{shape.pose().position * factor, shape.pose().rotation});
      return shape;
    }));
  }
  const Result<Compound<D, T>> made = Compound<D, T>::create(parts);
  if (!made) return made.error();
  return Access::with_pose(*made, compound.pose());
}

template <int D, class T>
  requires Space<D, T>
std::size_t Compound<D, T>::part_count() const {
  return detail::Access::data(*this).parts.size();
}

template <int D, class T>
  requires Space<D, T>
Shape<D, T> Compound<D, T>::part(std::size_t index) const {
  detail::require_index("part", index, part_count());
  return transformed(detail::Access::data(*this).parts[index], this->pose());
}

#define CHOQUE_OUTLINES(T) template struct detail::Outlines<T>;
CHOQUE_FOR_EACH_2D_SCALAR(CHOQUE_OUTLINES)
#define CHOQUE_RESIZED(D, T) \
  template Result<Compound<D, T>> detail::resized(const Compound<D, T>&, T);
CHOQUE_FOR_EACH_SPACE(CHOQUE_RESIZED)
CHOQUE_INSTANTIATE(class Compound);

}  // namespace choque
