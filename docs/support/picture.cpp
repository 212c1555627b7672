#include "support/picture.hpp"

#include "explain/camera.hpp"
#include "source/source.hpp"

namespace docs {

using namespace choque;
using detail::Align;

Picture::Picture(std::string title, const Aabb<2>& view)
    : title_(std::move(title)),
      size_(640,
            60 + std::min(420.0, 600.0 * (view.max.y - view.min.y) / (view.max.x - view.min.x))),
      view_({view.min, view.max}, {{20, 40}, size_ - 20.0}) {
  canvas_.text({20, 22}, title_, colour::ink, Align::Start, true);
}

std::vector<Picture::Pixel> Picture::pixels(std::span<const Vec<2>> points) const {
  std::vector<Pixel> placed(points.size());
  std::ranges::transform(points, placed.begin(), view_);
  return placed;
}

void Picture::shape(const Shape<2>& shape, const Pen& pen) {
  const detail::Source<2, float> pieces(detail::ref(shape), Pixel(0));
  for (std::uint32_t piece = 0; piece < pieces.size(); ++piece) {
    detail::Outline outline = detail::Camera<2>().silhouette(pieces[piece]);
    std::ranges::transform(outline, outline.begin(), view_);
    canvas_.path(outline, true, pen);
  }
}

void Picture::dot(const Vec<2>& point, std::string_view ink) {
  canvas_.rectangle(view_(point) - 2.5, view_(point) + 2.5, {ink, 1, 1});
}

void Picture::line(std::span<const Vec<2>> points, const Pen& pen) {
  canvas_.path(pixels(points), false, pen);
}

void Picture::arrow(const Vec<2>& from, const Vec<2>& to, std::string_view ink) {
  canvas_.arrow(view_(from), view_(to), {ink, 2});
}

void Picture::label(const Vec<2>& middle, std::string_view words, std::string_view ink) {
  canvas_.text(view_(middle), words, ink, Align::Middle);
}

}  // namespace docs
