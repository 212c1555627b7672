#include "choque/shapes/compound.hpp"

#include <string>

#include "choque/shapes/properties.hpp"
#include "math/instantiate.hpp"
#include "shapes/core_of.hpp"
#include "shapes/hull/polygon.hpp"
#include "shapes/outline/decompose.hpp"
#include "shapes/point_cloud.hpp"

namespace choque {
namespace {

template <int D, class T>
Result<void> check_parts(std::span<const Shape<D, T>> parts) {
  if (parts.empty())
    return Error{ErrorCode::TooFew, "too few parts: a compound needs at least 1 and has 0"};
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (parts[i].kind() == ShapeKind::HalfSpace)
      return detail::about(
          "part", i,
          {ErrorCode::Unsupported,
           "is a half-space, but parts must be bounded: add it to a World by itself"});
    if (!detail::is_one_piece(detail::ref(parts[i]))) {
      return detail::about(
          "part", i,
          {ErrorCode::NotConvex, parts[i].kind() == ShapeKind::HeightField
                                     ? "is a height field, but parts must be convex"
                                     : "is a compound or a mesh, but parts must be convex"});
    }
    if (Result<void> ok = validate(parts[i]); !ok)
      return detail::about("part", i, detail::about("is invalid:", ok.error()));
  }
  return detail::check_count("parts", parts.size(), limits::max_elements, "max_elements");
}

template <int D, class T>
std::shared_ptr<detail::CompoundData<D, T>> indexed(std::vector<Shape<D, T>> parts) {
  auto data = std::make_shared<detail::CompoundData<D, T>>();
  data->parts = std::move(parts);
  data->index(data->parts.size(), [&](std::uint32_t part) { return bounds(data->parts[part]); });
  return data;
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
Result<Compound<D, T>> Compound<D, T>::create(const ListArg<Shape<D, T>>& parts) {
  if (auto ok = check_parts(parts.span()); !ok) return ok.error();
  auto data = indexed<D, T>({parts.span().begin(), parts.span().end()});
  data->skin.wrap(data->parts, data->tree);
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
  if (auto ok = check_parts<2, T>(parts); !ok) return ok.error();
  auto data = indexed(std::move(parts));
  data->skin.trace(data->parts);
  return Access::make<Compound<2, T>>(std::move(data));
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
CHOQUE_INSTANTIATE(class Compound);

}  // namespace choque
