#include "choque/shapes/mass.hpp"

#include "choque/shapes/properties.hpp"
#include "math/instantiate.hpp"
#include "source/source.hpp"

namespace choque::detail {
namespace {

/// The sum of the cones from the origin to the triangles that bound a mesh's interior.
template <std::floating_point T>
Moments<3> enclosed_by(const Source<3, T>& mesh, std::span<const std::int8_t> facing) {
  Moments<3> sum;
  for (std::uint32_t slot = 0; slot < facing.size(); ++slot) {
    if (facing[slot] == 0) continue;
    const TriangleCore<3> triangle = mesh.triangle(slot);
    const std::uint32_t second = facing[slot] > 0 ? 1 : 2;
    sum.add_simplex(Point<3>(0),
                    {triangle.vertex(0), triangle.vertex(second), triangle.vertex(3 - second)});
  }
  return sum;
}

/// About the shape's anchor, for a bounded shape. A surface has only what
/// its closed shells enclose.
template <int D, class T>
Moments<D> moments_of(ShapeRef<D, T> shape) {
  const Point<D> origin = anchor_of(shape);
  Moments<D> sum;
  const auto add = [&](ShapeRef<D, T> convex, const Point<D>& from) {
    visit_convex(convex, [&](const auto& concrete) { add_moments(concrete, from, sum); });
  };
  if (is_one_piece(shape)) add(shape, origin);
  if (shape.kind == ShapeKind::Compound) {
    const Compound<D, T>& compound = as<Compound>(shape);
    for (const Shape<D, T>& part : Access::data(compound).parts)
      add(ref(part), Access::data(compound).center);
    sum.turn(Basis<D>(compound.pose().rotation.matrix()));
  }
  if constexpr (D == 3) {
    if (shape.kind == ShapeKind::Mesh)
      return enclosed_by(Source<3, T>(shape, origin), interior_of(as_3d<Mesh>(shape)).facing);
  }
  return sum;
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
Result<MassProperties<D, T>> Masses<D, T>::of(ShapeRef<D, T> shape) {
  if (auto ok = Properties<D, T>::validate(shape); !ok) return ok.error();
  if (shape.kind == ShapeKind::HalfSpace)
    return Error{ErrorCode::Unsupported, "a half-space has no finite mass"};
  if (shape.kind == ShapeKind::HeightField)
    return Error{ErrorCode::NotClosed, "a height field has no mass: it is an open surface"};
  if constexpr (D == 3) {
    if (shape.kind == ShapeKind::Mesh) {
      if (const auto open = interior_of(as_3d<Mesh>(shape)).first_open)
        return about("the mesh has no mass: it is open, since triangle", *open,
                     {ErrorCode::NotClosed, "is in no closed shell"});
    }
  }
  const Point<D> origin = anchor_of(shape);
  const Moments<D> sum = moments_of(shape);
  if (!(sum.measure > 0))
    return Error{ErrorCode::Flat, D == 2 ? "the shape has no mass: its area is 0"
                                         : "the shape has no mass: its volume is 0"};

  const Point<D> centroid = sum.first / sum.measure;
  const Basis<D> second = sum.second - outer(centroid, centroid) * sum.measure;
  const double trace = second[0][0] + second[1][1] + (D == 3 ? second[D - 1][D - 1] : 0);
  if (!(trace <= std::numeric_limits<T>::max()))
    return Error{ErrorCode::LimitExceeded, "the shape's inertia is too large for its scalar"};
  MassProperties<D, T> mass{static_cast<T>(sum.measure), Vec<D, T>(origin + centroid)};
  if constexpr (D == 2) {
    mass.inertia = static_cast<T>(trace);
  } else {
    Basis<3> tensor = -second;
    // Not the trace minus one term: for a long, thin shape that subtraction loses every digit.
    for (int i = 0; i < 3; ++i)
      tensor[i][i] = second[(i + 1) % 3][(i + 1) % 3] + second[(i + 2) % 3][(i + 2) % 3];
    mass.inertia = Mat<3, T>(tensor);
  }
  return mass;
}

template <int D, class T>
  requires Space<D, T>
T Properties<D, T>::measure(ShapeRef<D, T> shape) {
  if (shape.kind == ShapeKind::HalfSpace) return std::numeric_limits<T>::infinity();
  return static_cast<T>(std::abs(moments_of(shape).measure));
}

#define CHOQUE_MEASURE(D, T) template T Properties<D, T>::measure(ShapeRef<D, T>);
CHOQUE_FOR_EACH_SPACE(CHOQUE_MEASURE)
CHOQUE_INSTANTIATE(struct Masses);

}  // namespace choque::detail
