#pragma once

#include <numbers>
#include <string>

#include "choque/world/character.hpp"
#include "math/checks.hpp"

namespace choque::detail {

/// What `SlideOptions` and `CharacterOptions` share. `type` is the name of either.
template <int D, class T>
Result<void> check_slopes(const Vec<D, T>& up, T max_slope, const char* type) {
  if (!is_in_range(up)) return about(std::string(type) + "::up", check_point(up).error());
  if (max_slope >= 0 && max_slope <= std::numbers::pi_v<T> / 2) return {};
  return Error{ErrorCode::InvalidOption, std::string(type) + "::max_slope is " +
                                             to_text(max_slope) +
                                             ", but must be from 0 to pi / 2, in radians"};
}

template <int D, class T>
Result<void> check_options(const CharacterOptions<D, T>& options,
                           const char* type = "CharacterOptions") {
  for (const auto& [name, length] :
       {std::pair("step_height", options.step_height), {"snap_distance", options.snap_distance}}) {
    if (length && !(*length >= 0 && *length <= limits::max_coordinate<T>))
      return Error{ErrorCode::InvalidOption, std::string("CharacterOptions::") + name + " is " +
                                                 to_text(*length) +
                                                 ", but must be from 0 to limits::max_coordinate"};
  }
  return check_slopes(options.up, options.max_slope, type);
}

template <int D, class T>
Result<void> check_character(const Shape<D, T>& shape) {
  if (shape.kind() != ShapeKind::HalfSpace) return {};
  return Error{ErrorCode::Unsupported, "a half-space cannot be a character: it has no bounds"};
}

template <int D, class T>
Result<void> check_motion(const Vec<D, T>& motion) {
  if (is_in_range(motion)) return {};
  return about("the motion", check_point(motion).error());
}

}  // namespace choque::detail
