#pragma once

#include <span>
#include <string>

#include "choque/choque.hpp"
#include "explain/canvas.hpp"

namespace docs {

namespace colour = choque::detail::colour;
using choque::detail::Pen;

/// A 2D scene as SVG, in the style of `to_svg`.
class Picture {
 public:
  /// `view` is the part of the scene that it shows.
  Picture(std::string title, const choque::Aabb<2>& view);

  /// A compound shows its parts.
  void shape(const choque::Shape<2>& shape, const Pen& pen);
  void dot(const choque::Vec<2>& point, std::string_view ink);
  void line(std::span<const choque::Vec<2>> points, const Pen& pen);
  void arrow(const choque::Vec<2>& from, const choque::Vec<2>& to, std::string_view ink);
  void label(const choque::Vec<2>& middle, std::string_view words,
             std::string_view ink = colour::ink);

  [[nodiscard]] std::string svg() const { return canvas_.document(size_, title_); }

 private:
  using Pixel = choque::Vec<2, double>;

  [[nodiscard]] std::vector<Pixel> pixels(std::span<const choque::Vec<2>> points) const;

  std::string title_;
  Pixel size_;
  choque::detail::Viewport view_;
  choque::detail::Canvas canvas_;
};

}  // namespace docs
