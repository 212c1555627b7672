#pragma once

#include <span>
#include <string>
#include <string_view>

#include "math/geometry.hpp"

namespace choque::detail {

/// Colours that stay distinct for readers with any common colour blindness.
namespace colour {

inline constexpr std::string_view ink = "#24292f";
inline constexpr std::string_view faint = "#8c959f";
inline constexpr std::string_view first = "#0969da";
inline constexpr std::string_view second = "#d9730d";
inline constexpr std::string_view overlap = "#bf1f6b";
inline constexpr std::string_view gap = "#1a7f5a";

}  // namespace colour

struct Pen {
  std::string_view colour = colour::ink;
  double width = 1;
  double fill = 0;  ///< The opacity of the inside.
  bool dashed = false;
};

enum class Align { Start, Middle, End };

/// Writes SVG, in pixels with y downwards. It paints its own background, so the picture reads the
/// same on light and dark pages.
class Canvas {
 public:
  void line(const Point<2>& from, const Point<2>& to, const Pen& pen);
  void arrow(const Point<2>& from, const Point<2>& to, const Pen& pen);
  void path(std::span<const Point<2>> points, bool closed, const Pen& pen);
  void rectangle(const Point<2>& corner, const Point<2>& opposite, const Pen& pen);
  void text(const Point<2>& at, std::string_view words, std::string_view ink = colour::ink,
            Align align = Align::Start, bool bold = false);

  [[nodiscard]] std::string document(const Point<2>& size, std::string_view title) const;

 private:
  std::string body_;
};

/// Maps a box, with y upwards, into the middle of an area of a canvas without stretching it.
class Viewport {
 public:
  Viewport(const Aabb<2, double>& content, const Aabb<2, double>& area);

  [[nodiscard]] Point<2> operator()(const Point<2>& point) const {
    return target_ + (point - source_) * Point<2>(scale_, -scale_);
  }

 private:
  Point<2> source_;
  Point<2> target_;
  double scale_;
};

}  // namespace choque::detail
