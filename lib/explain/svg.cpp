#include <algorithm>
#include <numeric>

#include "explain/camera.hpp"
#include "explain/canvas.hpp"
#include "explain/wording.hpp"
#include "math/instantiate.hpp"
#include "piece/push.hpp"
#include "source/source.hpp"

namespace choque {
namespace detail {
namespace {

constexpr double page_width = 640;
constexpr double row_height = 22;
constexpr std::size_t max_rows = 24;

/// The upper part of the picture: the shapes, and their shadows on a line beside them.
template <int D>
class Scene {
 public:
  Scene(const Core<D>& a, const Core<D>& b, const Point<D>& axis, const Aabb<2, double>& area)
      : a_(a),
        b_(b),
        push_(push_along(axis, a, b)),
        camera_(Camera<D>::showing(axis, a, b)),
        along_(camera_(axis)),
        aside_(perpendicular(along_).y - perpendicular(along_).x / 2 > 0 ? -perpendicular(along_)
                                                                         : perpendicular(along_)),
        view_(lay_out(), area) {}

  void draw(Canvas& canvas) const {
    canvas.arrow(view_(on_line(ends_.min)), view_(on_line(ends_.max)), {colour::faint, 1.2});
    if (push_.depth > 0)
      canvas.path(on_page(camera_.silhouette(pushed())), true, {colour::second, 1.2, 0, true});
    draw_shape(canvas, a_, colour::first, -5);
    draw_shape(canvas, b_, colour::second, 5);
    draw_overlap(canvas);
    for (const bool second : {false, true}) {
      const Core<D>& core = second ? b_ : a_;
      const Interval<double> shadow = core.project(push_.normal);
      canvas.text(view_(on_line(second ? shadow.max : shadow.min)) +
                      pixels(along_) * (second ? 11.0 : -11.0) +
                      pixels(aside_) * (second ? 11.0 : -11.0),
                  second ? "b" : "a", second ? colour::second : colour::first, Align::Middle, true);
    }
  }

 private:
  [[nodiscard]] Core<D> pushed() const {
    return b_.moved(push_.normal * std::max(push_.depth, 0.0));
  }
  [[nodiscard]] Point<2> on_line(double at) const { return along_ * at + aside_ * line_offset_; }
  [[nodiscard]] static Point<2> pixels(const Point<2>& direction) {
    return {direction.x, -direction.y};
  }

  [[nodiscard]] Outline on_page(Outline outline) const {
    for (Point<2>& point : outline) point = view_(point);
    return outline;
  }

  /// Puts the line clear of the shapes, and returns a box around everything.
  Aabb<2, double> lay_out() {
    Aabb<2, double> box = empty_box<2, double>();
    for (const Core<D>& core : {a_, b_, pushed()}) {
      for (const Point<2>& point : camera_.silhouette(core)) {
        box = merged(box, {point, point});
        line_offset_ = std::max(line_offset_, glm::dot(point, aside_));
        ends_ = {std::min(ends_.min, glm::dot(point, along_)),
                 std::max(ends_.max, glm::dot(point, along_))};
      }
    }
    const double margin = max_abs(box.max - box.min) / 8;
    line_offset_ += margin;
    ends_ = {ends_.min - margin, ends_.max + margin};
    for (const double end : {ends_.min, ends_.max}) box = merged(box, {on_line(end), on_line(end)});
    return box;
  }

  void draw_shape(Canvas& canvas, const Core<D>& core, std::string_view ink, double lane) const {
    const Outline outline = on_page(camera_.silhouette(core));
    canvas.path(outline, true, {ink, 2, 0.16});
    if (core.reach + core.radius == 0)
      canvas.rectangle(outline[0] - 2.5, outline[0] + 2.5, {ink, 1, 1});
    for (const auto& facet : camera_.facets(core))
      canvas.path(on_page(facet.outline), true, {ink, 1, 0.5 * facet.shade});

    const Interval<double> shadow = core.project(push_.normal);
    const Point<2> shift = pixels(aside_) * lane;
    canvas.line(view_(on_line(shadow.min)) + shift, view_(on_line(shadow.max)) + shift, {ink, 7});
    for (const double side : {-1.0, 1.0}) {
      const Point<D> outwards = push_.normal * side;
      // Tilting settles ties, in favour of the vertex nearest to the line.
      const Point<D> tilt = (camera_.right * aside_.x + camera_.up * aside_.y) * 1e-4;
      const Point<2> tip = camera_(core.support(outwards + tilt) + outwards * core.radius);
      canvas.line(view_(tip), view_(on_line(side < 0 ? shadow.min : shadow.max)) + shift,
                  {ink, 1, 0, true});
    }
  }

  void draw_overlap(Canvas& canvas) const {
    const double end_of_a = a_.project(push_.normal).max;
    const Point<2> shift = pixels(aside_) * 19.0;
    const Point<2> from = view_(on_line(end_of_a - push_.depth)) + shift;
    const Point<2> to = view_(on_line(end_of_a)) + shift;
    const double size = ends_.max - ends_.min;
    const bool gap = push_.depth < -invisible * size;
    const std::string_view ink = gap ? colour::gap : colour::overlap;
    if (push_.depth > invisible * size) {
      canvas.arrow(from, to, {ink, 2.5});
    } else {
      canvas.line(from, to, {ink, 2.5});
    }
    for (const Point<2>& end : {from, to})
      canvas.line(end - pixels(aside_) * 6.0, end + pixels(aside_) * 6.0, {ink, 1.2});
    const Align align = aside_.x > 0.3    ? Align::Start
                        : aside_.x < -0.3 ? Align::End
                                          : Align::Middle;
    canvas.text((from + to) / 2.0 + pixels(aside_) * 16.0,
                (gap ? "gap " : "push b by ") + length_text(std::abs(push_.depth), size), ink,
                align, true);
  }

  const Core<D>& a_;
  const Core<D>& b_;
  Push<D> push_;
  Camera<D> camera_;
  Point<2> along_;
  Point<2> aside_;
  double line_offset_ = -infinity;
  Interval<double> ends_{infinity, -infinity};
  Viewport view_;
};

/// All the axes if they fit, and otherwise those of least overlap, in their own order.
template <int D, class T>
std::vector<std::size_t> axes_to_show(const Explanation<D, T>& explanation) {
  std::vector<std::size_t> shown(explanation.axes.size());
  std::iota(shown.begin(), shown.end(), std::size_t{0});
  std::ranges::sort(shown, {}, [&](std::size_t i) {
    const AxisTrial<D, T>& trial = explanation.axes[i];
    return std::tuple(i != explanation.deciding, trial.source == AxisSource::ParallelEdges,
                      trial.overlap, i);
  });
  shown.resize(std::min(shown.size(), max_rows));
  std::ranges::sort(shown);
  return shown;
}

/// One axis: its label, the two shadows at `scale` pixels to a unit, and the overlap.
template <int D, class T>
void draw_bar(Canvas& canvas, const AxisTrial<D, T>& trial, bool deciding, double y, double scale) {
  if (deciding)
    canvas.rectangle({10, y - row_height / 2}, {page_width - 10, y + row_height / 2},
                     {colour::faint, 0, 0.2});
  if (trial.source == AxisSource::ParallelEdges) {
    canvas.text({20, y}, trial.label, colour::faint);
    canvas.text({page_width / 2, y}, "skipped as parallel", colour::faint, Align::Middle);
    return;
  }
  const double middle =
      (std::min<double>(trial.a.min, trial.b.min) + std::max<double>(trial.a.max, trial.b.max)) / 2;
  const auto x = [&](double value) { return page_width / 2 + (value - middle) * scale; };
  const bool gap = trial.overlap < -invisible * size_of(trial);
  const std::string_view ink = gap ? colour::gap : colour::overlap;
  canvas.text({20, y}, trial.label, colour::ink, Align::Start, deciding);
  canvas.rectangle({x(trial.b.min), y - 8}, {x(trial.a.max), y + 8}, {ink, 0, gap ? 0.8 : 0.22});
  canvas.rectangle({x(trial.a.min), y - 5}, {x(trial.a.max), y - 1}, {colour::first, 0.5, 1});
  canvas.rectangle({x(trial.b.min), y + 1}, {x(trial.b.max), y + 5}, {colour::second, 0.5, 1});
  canvas.text({page_width - 20, y},
              (gap ? "gap " : "overlap ") + length_text(std::abs(trial.overlap), size_of(trial)),
              ink, Align::End, deciding);
}

/// Returns the height at which the bars end.
template <int D, class T>
double draw_bars(Canvas& canvas, const Explanation<D, T>& explanation, double y) {
  const std::vector<std::size_t> shown = axes_to_show(explanation);
  double widest = std::numeric_limits<double>::min() * 1e6;
  for (const std::size_t i : shown) {
    const AxisTrial<D, T>& trial = explanation.axes[i];
    widest = std::max<double>(
        widest, std::max(trial.a.max, trial.b.max) - std::min(trial.a.min, trial.b.min));
  }
  for (const std::size_t i : shown)
    draw_bar(canvas, explanation.axes[i], i == explanation.deciding, y += row_height, 320 / widest);
  if (const std::size_t more = explanation.axes.size() - shown.size() + explanation.omitted;
      more > 0) {
    canvas.text({20, y += row_height},
                "and " + std::to_string(more) + " more axes, which do no better", colour::faint);
  }
  return y;
}

}  // namespace
}  // namespace detail

template <int D, class T>
std::string to_svg(const Explanation<D, T>& explanation, std::string_view title) {
  using namespace detail;
  Canvas canvas;
  double y = 22;
  if (!title.empty())
    canvas.text({20, std::exchange(y, y + 20)}, title, colour::ink, Align::Start, true);
  canvas.text({20, y}, verdict(explanation));
  if (const std::string line = caveat(explanation); !line.empty())
    canvas.text({20, y += 20}, line, colour::faint);
  const ShapeRef<D, T> first = ref(explanation.a);
  const ShapeRef<D, T> second = ref(explanation.b);
  const auto is_drawn_with = [](ShapeRef<D, T> shape, ShapeRef<D, T> other) {
    return is_one_piece(shape) || (shape.kind == ShapeKind::HalfSpace && is_one_piece(other));
  };
  if (explanation.deciding < explanation.axes.size() && is_drawn_with(first, second) &&
      is_drawn_with(second, first)) {
    // A half-space is drawn as the block of it that is beside the other shape.
    const ShapeRef<D, T> bounded = is_one_piece(first) ? first : second;
    const Point<D> origin = anchor_of(bounded);
    const double reach = core_of(bounded, origin).scale() / 2;
    const Core<D> a = Source<D, T>(first, origin, reach).enclosure();
    const Core<D> b = Source<D, T>(second, origin, reach).enclosure();
    const Point<D> axis = unit_or(Point<D>(explanation.axes[explanation.deciding].axis));
    Scene<D>(a, b, axis, {{120, y + 26}, {page_width - 120, y + 286}}).draw(canvas);
    y = is_one_piece(first) && is_one_piece(second) ? draw_bars(canvas, explanation, y + 330)
                                                    : y + 330;
  }
  return canvas.document({page_width, y + 22},
                         title.empty() ? verdict(explanation) : std::string(title));
}

#define CHOQUE_SVG(D, T) template std::string to_svg(const Explanation<D, T>&, std::string_view);
CHOQUE_FOR_EACH_SPACE(CHOQUE_SVG)

}  // namespace choque
