#pragma once

#include <string>
#include <string_view>

#include "choque/choque.hpp"

namespace playground {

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
  /// shape throws the library's error, after its `name`.
  template <int D>
  choque::Shape<D> shape(const std::string& name);

 private:
  std::string_view rest_;
};

}  // namespace playground
