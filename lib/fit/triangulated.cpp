#include "choque/shapes/triangulated.hpp"

#include <numbers>

#include "choque/shapes/properties.hpp"
#include "hull/wrap.hpp"
#include "math/instantiate.hpp"
#include "piece/tolerance.hpp"
#include "source/source.hpp"

namespace choque::detail {
namespace {

/// The sides of a polygon whose sagitta, on a circle of that radius, is half the tolerance. The
/// other half is for the second way in which a sphere curves. It is a multiple of 4.
double sides_of_circle(double radius, double tolerance) {
  const double half_angle = 2 * std::asin(std::sqrt(lesser(tolerance / (4 * radius), 0.5)));
  return 4 * std::ceil(std::numbers::pi / (4 * half_angle));
}

/// The quarter turns are exact, so that a pole is one point.
Point<2> on_circle(std::size_t step, std::size_t sides) {
  const std::size_t quarter = sides / 4;
  const double angle =
      std::numbers::pi / 2 * static_cast<double>(step % quarter) / static_cast<double>(quarter);
  Point<2> point(std::cos(angle), std::sin(angle));
  for (std::size_t turns = step / quarter % 4; turns > 0; --turns) point = -perpendicular(point);
  return point;
}

/// At most how many triangles a piece gives. A custom form counts as the ball around it.
template <int D>
double triangle_bound(const Core<D>& core, double tolerance) {
  const auto of_ball = [&](double radius) {
    const double sides = sides_of_circle(radius, tolerance);
    return D == 2 ? sides : sides * sides;
  };
  if (core.template has_form<CustomForm<D>>()) return 8 * of_ball(core.reach + core.radius);
  if constexpr (D == 3) {
    if (const auto* taper = std::get_if<TaperForm>(&core.form))
      return 4 * sides_of_circle(taper->radii[0], tolerance);
  }
  return core.radius > 0 ? of_ball(core.radius) : 2.0 * core.vertex_count();
}

/// Collects the triangles of one convex piece after another.
template <int D, class T>
class Tessellation {
 public:
  explicit Tessellation(double tolerance) : tolerance_(tolerance) {}

  void add(const Core<D>& core) {
    core.visit([&](const auto& concrete) { add_piece(concrete); });
  }

  std::vector<Triangle<D, T>> triangles;

 private:
  void add_triangle(const Point<D>& a, const Point<D>& b, const Point<D>& c) {
    const Triangle<D, T> rounded{Vec<D, T>(a), Vec<D, T>(b), Vec<D, T>(c)};
    if (rounded.a != rounded.b && rounded.b != rounded.c && rounded.c != rounded.a)
      triangles.push_back(rounded);
  }

  void add_hull(std::span<const Point<D>> points, double noise) {
    const Wrap<D> wrap = Wrap<D>::of(points, noise);
    for (const auto& [a, b, c] : wrap.triangles)
      add_triangle(wrap.corners[a], wrap.corners[b], wrap.corners[c]);
  }

  /// Turns a profile about an axis. Its points are a radius and a height, from the bottom up.
  void revolve(const std::vector<Point<2>>& profile, const Point<3>& origin, const Point<3>& axis,
               std::size_t sides) {
    const TaperForm frame = TaperForm::along(axis, 0, {0, 0});
    for (std::size_t side = 0; side < sides; ++side) {
      const Point<3> left = frame.from_plane(on_circle(side, sides));
      const Point<3> right = frame.from_plane(on_circle(side + 1, sides));
      const auto at = [&](std::size_t i, const Point<3>& outwards) {
        return origin + axis * profile[i].y + outwards * profile[i].x;
      };
      for (std::size_t i = 1; i < profile.size(); ++i) {
        add_triangle(at(i - 1, left), at(i - 1, right), at(i, right));
        add_triangle(at(i - 1, left), at(i, right), at(i, left));
      }
    }
  }

  void add_capsule(const Point<D>& start, const Point<D>& span, double radius) {
    const auto sides = static_cast<std::size_t>(sides_of_circle(radius, tolerance_));
    const Point<D> axis = unit_or(span, unit_axis<D>(1));
    std::vector<Point<2>> profile;
    for (std::size_t step = 3 * sides / 4; step <= sides; ++step)
      profile.push_back(on_circle(step, sides) * radius);
    for (std::size_t step = 0; step <= sides / 4; ++step)
      profile.push_back(on_circle(step, sides) * radius + Point<2>(0, glm::length(span)));
    if constexpr (D == 3) {
      revolve(profile, start, axis, sides);
    } else {
      const auto at = [&](std::size_t i, double side) {
        return start + axis * profile[i].y + perpendicular(axis) * (side * profile[i].x);
      };
      for (std::size_t i = 1; i < profile.size(); ++i) {
        add_triangle(at(i - 1, -1), at(i - 1, 1), at(i, 1));
        add_triangle(at(i - 1, -1), at(i, 1), at(i, -1));
      }
    }
  }

  template <Polytope<D> Form>
  void add_piece(const BasicCore<D, Form>& core) {
    std::vector<Point<D>> corners(core.vertex_count());
    for (std::uint32_t i = 0; i < corners.size(); ++i) corners[i] = core.vertex(i);
    if (core.radius > 0) return add_capsule(corners[0], corners.back() - corners[0], core.radius);
    if (D == 3 && core.is_triangle()) return add_triangle(corners[0], corners[1], corners[2]);
    add_hull(corners, formula_error<double> * core.scale());
  }

  void add_piece(const TaperCore& core) {
    const auto [low, high] = core.form.radii;
    const double half = core.form.half_height;
    if (low == 0) return;
    revolve({{0, -half}, {low, -half}, {high, half}, {0, half}}, core.position, core.form.axis,
            static_cast<std::size_t>(sides_of_circle(low, tolerance_)));
  }

  void add_piece(const CustomCore<D>& core) {
    // The planes of a hull meet at no more than a right angle, so half covers the edges too.
    std::vector<Point<D>> points = points_on(core, tolerance_ / 2, limits::max_elements);
    for (Point<D>& point : points) point += core.position;
    add_hull(points, formula_error<double> * core.scale());
  }

  double tolerance_;
};

template <std::floating_point T>
std::vector<Triangle<3, T>> triangles_of(const HeightField<T>& field) {
  std::vector<Triangle<3, T>> all;
  for (std::size_t i = 0; i < field.triangle_count(); ++i) {
    if (const std::optional<Triangle<3, T>> triangle = field.triangle(i)) all.push_back(*triangle);
  }
  return all;
}

template <std::floating_point T>
std::vector<Triangle<3, T>> triangles_of(const Mesh<T>& mesh) {
  const MeshData<T>& data = *Access::data(mesh).geometry;
  const bool turns_outwards = !data.one_sided && !data.interior.facing.empty();
  std::vector<Triangle<3, T>> all(mesh.triangle_count());
  for (std::size_t i = 0; i < all.size(); ++i) {
    all[i] = mesh.triangle(i);
    if (turns_outwards && data.interior.facing[data.slots[i]] < 0) std::swap(all[i].b, all[i].c);
  }
  return all;
}

Error too_many(double tolerance) {
  return {ErrorCode::LimitExceeded, "a tolerance of " + to_text(tolerance) + " needs more than " +
                                        std::to_string(limits::max_elements) +
                                        " triangles (limits::max_elements)"};
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
Result<std::vector<Triangle<D, T>>> Tessellator<D, T>::triangulated(ShapeRef<D, T> shape,
                                                                    T tolerance) {
  if (!(tolerance > 0)) return Error{ErrorCode::InvalidOption, "the tolerance must be positive"};
  if (shape.kind == ShapeKind::HalfSpace)
    return Error{ErrorCode::Unsupported, "a half-space has no bounds, and so no triangles"};
  if (Result<void> ok = Properties<D, T>::validate(shape); !ok) return ok.error();
  const Source<D, T> pieces(shape, Point<D>(0));
  if constexpr (D == 3) {
    if (pieces.is_surface()) {
      if (Result<void> ok =
              check_count("triangles", pieces.size(), limits::max_elements, "max_elements");
          !ok)
        return ok.error();
      return visit_surface(shape, [](const auto& surface) { return triangles_of(surface); });
    }
  }
  double most = 0;
  pieces.for_each([&](PieceId id) { most += triangle_bound(pieces[id], tolerance); });
  if (!(most <= limits::max_elements)) return too_many(tolerance);
  Tessellation<D, T> made(tolerance);
  pieces.for_each([&](PieceId id) { made.add(pieces[id]); });
  return std::move(made.triangles);
}

CHOQUE_INSTANTIATE(struct Tessellator);

}  // namespace choque::detail
