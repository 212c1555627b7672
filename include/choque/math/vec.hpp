#pragma once

#include <concepts>
#include <glm/mat2x2.hpp>
#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <type_traits>

#include "choque/math/linkage.hpp"
#include "choque/math/spaces.hpp"

static_assert(std::is_same_v<glm::length_t, int>,
              "choque: GLM_FORCE_SIZE_T_LENGTH is not supported: it makes GLM's vectors other "
              "types than those that the library was compiled for");

namespace choque {

/// A point or direction. Its layout is pinned, so no GLM macro can change it under the library.
template <int D, class T = float>
using Vec = glm::vec<D, T, glm::packed_highp>;

/// A square matrix, stored by columns.
template <int D, class T = float>
using Mat = glm::mat<D, D, T, glm::packed_highp>;

/// A `Vec` parameter that takes no part in deduction, so that `{1, 2}` can be passed for it.
template <int D, class T>
using VecArg = std::type_identity_t<Vec<D, T>>;

static_assert(sizeof(Vec<3>) == 3 * sizeof(float) && alignof(Vec<3>) == alignof(float) &&
                  sizeof(Mat<3>) == 9 * sizeof(float),
              "choque: a GLM macro has changed the layout of GLM's packed types");

namespace detail {

/// Opens the public classes to the compiled library.
struct Access;

}  // namespace detail
}  // namespace choque
