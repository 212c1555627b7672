#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "choque/choque.hpp"

namespace playground {

/// The library's error for the shape that is called `name`.
struct Refusal : std::invalid_argument {
  Refusal(const std::string& name, const choque::Error& error)
      : std::invalid_argument(name + ": " + error.message),
        shape(name.front()),
        code(error.code),
        index(error.index) {}

  char shape;
  choque::ErrorCode code;
  std::optional<std::size_t> index;
};

/// Words and numbers between spaces. What cannot be read throws, with a message for the page.
class Request {
 public:
  explicit Request(std::string_view text) : rest_(text) {}

  std::string word();
  float number();
  std::size_t count(std::size_t most);

  template <int D>
  choque::Vec<D> vector() {
    choque::Vec<D> read(0);
    for (int axis = 0; axis < D; ++axis) read[axis] = number();
    return read;
  }

  /// A kind, a position, angles in degrees, and a counted list of sizes or corners. An invalid
  /// shape throws a `Refusal`.
  template <int D>
  choque::Shape<D> shape(const std::string& name);

 private:
  std::string_view rest_;
};

}  // namespace playground
