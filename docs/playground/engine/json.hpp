#pragma once

#include <array>
#include <cmath>
#include <cstdio>
#include <initializer_list>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>

#include "choque/choque.hpp"

namespace playground {

/// A value as JSON text. It converts from whatever the replies hold.
class Json {
 public:
  Json() = default;
  Json(bool yes) : text_(yes ? "true" : "false") {}
  Json(std::integral auto count) : text_(std::to_string(count)) {}

  /// With every digit, so that the page rounds the very number that the library gave.
  Json(float number) {
    std::array<char, 32> digits{};
    std::snprintf(digits.data(), digits.size(), "%.17g", double{number});
    if (std::isfinite(number)) text_ = digits.data();
  }

  Json(const std::string& words) : text_("\"") {
    for (const char letter : words) {
      if (letter == '"' || letter == '\\') text_ += '\\';
      text_ += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
    }
    text_ += '"';
  }

  Json(const choque::Vec<2>& v) : Json(list(std::array{v.x, v.y})) {}
  Json(const choque::Vec<3>& v) : Json(list(std::array{v.x, v.y, v.z})) {}
  Json(choque::Interval<float> shadow) : Json(list(std::array{shadow.min, shadow.max})) {}
  template <int D>
  Json(const choque::Aabb<D>& box) : Json(object({{"min", box.min}, {"max", box.max}})) {}

  template <std::ranges::range R,
            std::invocable<std::ranges::range_value_t<R>> Convert = std::identity>
  static Json list(const R& items, Convert convert = {}) {
    std::string body;
    for (const auto& item : items)
      body.append(body.empty() ? "" : ",").append(Json(convert(item)).text_);
    return enclosed('[', body, ']');
  }

  static Json object(std::initializer_list<std::pair<std::string_view, Json>> fields) {
    std::string body;
    for (const auto& [name, value] : fields)
      body.append(body.empty() ? "\"" : ",\"").append(name).append("\":").append(value.text_);
    return enclosed('{', body, '}');
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  static Json enclosed(char open, const std::string& body, char close) {
    Json made;
    made.text_ = open + body + close;
    return made;
  }

  std::string text_ = "null";
};

}  // namespace playground
