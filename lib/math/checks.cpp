#include "math/checks.hpp"

#include <cstdio>
#include <cstdlib>
#include <locale>
#include <sstream>

namespace choque {

ResultError::ResultError(const Error& error)
    : std::runtime_error(error.message), code_(error.code) {}

namespace detail {

void throw_error(const Error& error) {
#if defined(__EMSCRIPTEN__) && !defined(__cpp_exceptions)
  std::fprintf(stderr, "choque: %s\n", error.message.c_str());
  std::abort();
#else
  throw ResultError(error);
#endif
}

std::string to_text(double value, int digits) {
  // Not std::to_chars, which takes a double only from macOS 13.4 on.
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text.precision(digits);
  text << value + 0.0;
  return text.str();
}

Error about(std::string_view subject, Error error) {
  error.message = std::string(subject) + ' ' + error.message;
  return error;
}

Error about(std::string_view subject, std::size_t index, Error error) {
  error.index = index;
  return about(std::string(subject) + ' ' + std::to_string(index), std::move(error));
}

Result<void> check_count(std::string_view things, std::size_t count, std::size_t limit,
                         std::string_view limit_name) {
  if (count <= limit) return {};
  return Error{ErrorCode::LimitExceeded,
               std::to_string(count) + ' ' + std::string(things) + " are more than the limit of " +
                   std::to_string(limit) + " (limits::" + std::string(limit_name) + ')'};
}

void require_index(std::string_view thing, std::size_t index, std::size_t count) {
  if (index < count) return;
  throw_error(about(thing, index,
                    {ErrorCode::BadIndex, "does not exist: there are " + std::to_string(count)}));
}

Error range_error(bool finite, double limit) {
  if (!finite) return {ErrorCode::NotFinite, "is not finite: it holds a NaN or an infinity"};
  return {ErrorCode::LimitExceeded,
          "is beyond the limit of " + to_text(limit) + " (limits::max_coordinate)"};
}

}  // namespace detail
}  // namespace choque
