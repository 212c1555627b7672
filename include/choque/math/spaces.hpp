#pragma once

#include <concepts>

// CMake writes this file from the option CHOQUE_SPACES. The source folder alone has all four.
#if __has_include("choque/left_out.hpp")
#include "choque/left_out.hpp"
#endif

namespace choque {

/// The dimensions and scalars that the library can be compiled for.
template <int D, class T>
concept Space = (D == 2 || D == 3) && (std::same_as<T, float> || std::same_as<T, double>);

namespace detail {

/// The classes that lead into the compiled library assert this, so that using a space that
/// was left out is one message from the compiler and not many from the linker.
template <int D, class T>
  requires Space<D, T>
struct IsBuilt {
#ifdef CHOQUE_WITHOUT_2D_FLOAT
  static_assert(D != 2 || !std::same_as<T, float>,
                "choque: this build has no 2D float: add 2D_float to CHOQUE_SPACES in CMake");
#endif
#ifdef CHOQUE_WITHOUT_2D_DOUBLE
  static_assert(D != 2 || !std::same_as<T, double>,
                "choque: this build has no 2D double: add 2D_double to CHOQUE_SPACES in CMake");
#endif
#ifdef CHOQUE_WITHOUT_3D_FLOAT
  static_assert(D != 3 || !std::same_as<T, float>,
                "choque: this build has no 3D float: add 3D_float to CHOQUE_SPACES in CMake");
#endif
#ifdef CHOQUE_WITHOUT_3D_DOUBLE
  static_assert(D != 3 || !std::same_as<T, double>,
                "choque: this build has no 3D double: add 3D_double to CHOQUE_SPACES in CMake");
#endif
  static constexpr bool value = true;
};

}  // namespace detail
}  // namespace choque
