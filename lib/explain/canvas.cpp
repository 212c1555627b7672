#include "explain/canvas.hpp"

#include <array>

#include "explain/xml.hpp"
#include "math/checks.hpp"

namespace choque::detail {
namespace {

/// To a tenth of a pixel. The offset keeps round numbers away from where rounding could go either
/// way, so that last bits do not change the file.
std::string number(double value) {
  return std::isfinite(value) ? to_text(std::floor(value * 10 + 0.5123) / 10) : "0";
}

std::string attribute(std::string_view name, std::string_view value) {
  return ' ' + std::string(name) + "=\"" + std::string(value) + '"';
}

}  // namespace

void Canvas::path(std::span<const Point<2>> points, bool closed, const Pen& pen) {
  std::string list;
  for (const Point<2>& point : points)
    list.append(list.empty() ? "" : " ").append(number(point.x) + ',' + number(point.y));
  body_ += (closed ? "<polygon" : "<polyline") + attribute("points", list);
  body_ += attribute("stroke", pen.colour) + attribute("stroke-width", number(pen.width));
  if (pen.fill > 0)
    body_ += attribute("fill", pen.colour) + attribute("fill-opacity", to_text(pen.fill, 2));
  if (pen.dashed) body_ += attribute("stroke-dasharray", "4 4");
  body_ += "/>\n";
}

void Canvas::line(const Point<2>& from, const Point<2>& to, const Pen& pen) {
  path(std::array{from, to}, false, pen);
}

void Canvas::arrow(const Point<2>& from, const Point<2>& to, const Pen& pen) {
  const Point<2> head = unit_or(to - from) * std::min(9.0, std::max(glm::length(to - from), 5.0));
  line(from, to - head, pen);
  path(std::array{to, to - head + perpendicular(head) * 0.45,
                  to - head - perpendicular(head) * 0.45},
       true, {pen.colour, 0.5, 1});
}

void Canvas::rectangle(const Point<2>& corner, const Point<2>& opposite, const Pen& pen) {
  path(Aabb<2, double>{corner, opposite}.vertices(), true, pen);
}

void Canvas::text(const Point<2>& at, std::string_view words, std::string_view ink, Align align,
                  bool bold) {
  body_ += "<text" + attribute("x", number(at.x)) + attribute("y", number(at.y + 4.5)) +
           attribute("fill", ink);
  if (align != Align::Start)
    body_ += attribute("text-anchor", align == Align::End ? "end" : "middle");
  if (bold) body_ += attribute("font-weight", "bold");
  body_ += '>' + escaped(words) + "</text>\n";
}

std::string Canvas::document(const Point<2>& size, std::string_view title) const {
  const std::string extent =
      attribute("width", number(size.x)) + attribute("height", number(size.y));
  return "<svg xmlns=\"http://www.w3.org/2000/svg\"" + extent +
         attribute("viewBox", "0 0 " + number(size.x) + ' ' + number(size.y)) +
         " font-family=\"sans-serif\" font-size=\"13\" fill=\"none\" "
         "stroke-linejoin=\"round\">\n<title>" +
         escaped(title) + "</title>\n<rect" + extent + " rx=\"8\" fill=\"#f6f8fa\"/>\n" + body_ +
         "</svg>\n";
}

Viewport::Viewport(const Aabb<2, double>& content, const Aabb<2, double>& area)
    : source_((content.min + content.max) / 2.0), target_((area.min + area.max) / 2.0) {
  const double shrink = max_abs((content.max - content.min) / (area.max - area.min));
  scale_ = shrink > 0 ? 1 / shrink : 1;
}

}  // namespace choque::detail
