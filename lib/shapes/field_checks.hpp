#pragma once

#include <string>
#include <string_view>

#include "math/checks.hpp"
#include "math/inlining.hpp"

namespace choque::detail {

/// Keeps the first fault among a shape's fields.
template <int D, class T>
class FieldChecks {
 public:
  explicit FieldChecks(std::string_view shape) : shape_(shape) {}

  FieldChecks& point(std::string_view field, const Vec<D, T>& value) {
    return is_in_range(value) ? *this : note(field, check_point(value));
  }

  FieldChecks& size(std::string_view field, const Vec<D, T>& value) {
    point(field, value);
    return abs_each(value) == value ? *this
                                    : note(field, Error{ErrorCode::NegativeSize, "is negative"});
  }

  FieldChecks& rotation(const Rotation<D, T>& value) {
    return note("rotation", check_rotation(value));
  }

  /// A round shape needs an axis to be round about.
  FieldChecks& axis(std::string_view ends, const Vec<D, T>& from, const Vec<D, T>& to, T radius) {
    return from != to || radius == 0
               ? *this
               : note(ends, Error{ErrorCode::Flat, "are the same point, so it has no axis"});
  }

  FieldChecks& direction(std::string_view field, const Vec<D, T>& value) {
    point(field, value);
    return max_abs(value) >= limits::min_extent<T>
               ? *this
               : note(field, Error{ErrorCode::Flat, "is zero, or shorter than limits::min_extent"});
  }

  operator Result<void>() const { return result_; }

 private:
  CHOQUE_NOINLINE FieldChecks& note(std::string_view field, const Result<void>& check) {
    if (!check && result_)
      result_ = about("the " + std::string(shape_) + "'s " + std::string(field), check.error());
    return *this;
  }

  std::string_view shape_;
  Result<void> result_;
};

}  // namespace choque::detail
