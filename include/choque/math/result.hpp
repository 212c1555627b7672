#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

namespace choque {

/// Why a call refused its input. Later releases may add codes.
enum class ErrorCode {
  NotFinite,        ///< A number is NaN or infinite.
  NegativeSize,     ///< A radius or half extent is negative, or a box is inverted.
  InvalidRotation,  ///< A rotation is not orthonormal.
  TooFew,           ///< Too few points, parts or triangles.
  Flat,             ///< The points enclose no area or volume.
  NotConvex,        ///< An outline or a part must be convex and is not.
  SelfCrossing,     ///< Two edges of an outline or its holes cross.
  MisplacedHole,    ///< A hole lies outside the outline or inside another hole.
  BadIndex,         ///< An index names nothing.
  SizeMismatch,     ///< Arrays that go together differ in length.
  StaleId,          ///< An id names no body of this world.
  InvalidOption,    ///< An option is outside its range.
  LimitExceeded,    ///< The input is past a limit, which the message names.
  NotClosed,        ///< A mesh must be closed, and is not.
  NoRoom,           ///< A character's new shape would overlap a body.
  Unsupported,      ///< The call cannot take this kind of shape.
};

/// What went wrong, and where.
struct Error {
  ErrorCode code{};                    ///< The kind of fault.
  std::string message{};               ///< The cause and the index at fault, in English.
  std::optional<std::size_t> index{};  ///< The element at fault, when there is one.

  /// Whether all fields are equal.
  bool operator==(const Error&) const = default;
};

/// Thrown when the value of a failed `Result` is read.
class ResultError : public std::runtime_error {
 public:
  /// `what()` will be the error's message.
  explicit ResultError(const Error& error);

  /// The code of the error.
  [[nodiscard]] ErrorCode code() const { return code_; }

 private:
  ErrorCode code_;
};

namespace detail {

/// Compiled in the library, so that these headers build with exceptions turned off.
[[noreturn]] void throw_error(const Error& error);

}  // namespace detail

/// What a `Result` can hold.
template <class V>
concept ResultValue = std::is_void_v<V> || std::is_object_v<V>;

template <ResultValue V>
class Result;

/// Success, or an error.
template <>
class [[nodiscard]] Result<void> {
 public:
  /// Success.
  Result() = default;

  /// Failure.
  Result(Error error) : error_(std::move(error)), failed_(true) {}

  /// Whether the call succeeded.
  [[nodiscard]] bool has_value() const { return !failed_; }

  /// Whether the call succeeded.
  explicit operator bool() const { return has_value(); }

  /// Throws `ResultError` if the call failed.
  void value() const {
    if (failed_) detail::throw_error(error_);
  }

  /// Why the call failed. The message is empty if it succeeded.
  [[nodiscard]] const Error& error() const& { return error_; }

  /// Why the call failed, by value, so that it outlives a temporary.
  [[nodiscard]] Error error() && { return std::move(error_); }

 private:
  Error error_;
  bool failed_ = false;
};

/// A value or an error, read like `std::expected`. Reading a missing value throws `ResultError`.
template <ResultValue V>
class [[nodiscard]] Result {
 public:
  /// Success.
  Result(V value) : value_(std::move(value)) {}

  /// Failure.
  Result(Error error) : status_(std::move(error)) {}

  /// Whether the call succeeded.
  [[nodiscard]] bool has_value() const { return status_.has_value(); }
  /// Whether the call succeeded.
  explicit operator bool() const { return has_value(); }
  /// Why the call failed. The message is empty if it succeeded.
  [[nodiscard]] const Error& error() const& { return status_.error(); }
  /// Why the call failed, by value, so that it outlives a temporary.
  [[nodiscard]] Error error() && { return std::move(status_).error(); }

  /// The value.
  [[nodiscard]] const V& value() const& {
    status_.value();
    return *value_;
  }

  /// The value.
  [[nodiscard]] V& value() & {
    status_.value();
    return *value_;
  }

  /// The value of a temporary, moved out so that it outlives the temporary.
  V value() && { return std::move(value()); }

  /// The same as `value()`.
  [[nodiscard]] const V& operator*() const& { return value(); }

  /// The same as `value()`.
  [[nodiscard]] V& operator*() & { return value(); }

  /// The same as `value()`.
  [[nodiscard]] V operator*() && { return std::move(value()); }

  /// A member of the value.
  const V* operator->() const { return &value(); }

  /// A member of the value.
  V* operator->() { return &value(); }

 private:
  Result<void> status_;
  std::optional<V> value_;
};

namespace detail {

/// A call that is given a `Result` for a shape comes here, to fail with one short message.
template <ResultValue V>
const V* unwrapped(const Result<V>& /*result*/) {
  static_assert(std::is_void_v<V>,
                "choque: this is a Result, not a shape: check it, then pass *result");
  return nullptr;
}

}  // namespace detail

}  // namespace choque
