#pragma once

#include <emscripten/val.h>

#include <functional>
#include <initializer_list>
#include <ranges>

#include "choque/choque.hpp"

/// Replies are plain JavaScript values. engine.cpp tells Embind how the library's types convert.
namespace playground {

using emscripten::val;

struct Field {
  template <class Value>
  Field(const char* key, const Value& held) : name(key), value(held) {}

  const char* name;
  val value;
};

inline val object(std::initializer_list<Field> fields) {
  val made = val::object();
  for (const Field& field : fields) made.set(field.name, field.value);
  return made;
}

template <std::ranges::range R,
          std::invocable<std::ranges::range_value_t<R>> Convert = std::identity>
val list(const R& items, Convert convert = {}) {
  val made = val::array();
  for (const auto& item : items) made.call<void>("push", val(convert(item)));
  return made;
}

}  // namespace playground
