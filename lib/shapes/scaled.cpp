#include "choque/shapes/scaled.hpp"

#include "math/instantiate.hpp"
#include "shapes/visit.hpp"

namespace choque::detail {
namespace {

template <int D, class T>
Result<void> check_factors(const Vec<D, T>& factors) {
  if (!is_finite(factors)) return about("the scale", range_error(false, 0));
  for (int axis = 0; axis < D; ++axis) {
    if (factors[axis] == 0)
      return Error{ErrorCode::Flat, "the scale is zero, which would flatten the shape"};
  }
  return {};
}

template <int D, class T, AnyShape S>
Result<Shape<D, T>> checked(const Result<S>& made) {
  if (!made) return made.error();
  if (auto ok = validate(*made); !ok) return about("once scaled,", ok.error());
  return Shape<D, T>(*made);
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
Result<Shape<D, T>> Scaling<D, T>::evenly(ShapeRef<D, T> shape, T factor) {
  if (auto ok = check_factors(Vec<D, T>(factor)); !ok) return ok.error();
  if (auto ok = Properties<D, T>::validate(shape); !ok) return ok.error();
  return visit(shape, [&]<class S>(const S& concrete) {
    return checked<D, T, S>(resized(concrete, factor));
  });
}

template <int D, class T>
  requires Space<D, T>
Result<Shape<D, T>> Scaling<D, T>::along_axes(ShapeRef<D, T> shape, const Vec<D, T>& factors) {
  if (auto ok = check_factors(factors); !ok) return ok.error();
  if (auto ok = Properties<D, T>::validate(shape); !ok) return ok.error();
  return visit(shape, [&](const auto& concrete) -> Result<Shape<D, T>> {
    if constexpr (requires { stretched(concrete, Point<D>(factors)); }) {
      return checked<D, T>(stretched(concrete, Point<D>(factors)));
    } else {
      return Error{ErrorCode::Unsupported,
                   "only a Convex, a Mesh or a HeightField takes a factor for each axis: give a "
                   "Compound or any other shape one factor"};
    }
  });
}

CHOQUE_INSTANTIATE(struct Scaling);

}  // namespace choque::detail
