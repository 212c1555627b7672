#pragma once

#include <emscripten/val.h>

#include <stdexcept>
#include <string>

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

/// From a shape of src/scene.ts. An invalid one throws a `Refusal`.
template <int D>
choque::Shape<D> shape_of(const emscripten::val& described, const std::string& name);

}  // namespace playground
