#include "choque/shapes/mass.hpp"

#include <numbers>

#include "choque/shapes/properties.hpp"
#include "math/instantiate.hpp"
#include "shapes/pieces.hpp"

namespace choque::detail {
namespace {

template <int D>
Basis<D> outer(const Point<D>& column, const Point<D>& row) {
  Basis<D> product(0);
  for (int i = 0; i < D; ++i) product[i] = column * row[i];
  return product;
}

/// The integrals of 1, x and x x^T over a solid.
template <int D>
struct Moments {
  double measure = 0;
  Point<D> first{0};
  Basis<D> second{0};

  /// `spread` is the mean of x x^T about the solid's own centroid.
  void add(double size, const Point<D>& centroid, const Basis<D>& spread) {
    measure += size;
    first += centroid * size;
    second += (spread + outer(centroid, centroid)) * size;
  }

  /// A triangle or a tetrahedron, which counts against the rest if it is wound the other way.
  void add_simplex(const Point<D>& apex, const Basis<D>& edges) {
    const Point<D> middle = edges * Point<D>(1.0 / (D + 1));
    Basis<D> spread = outer(middle, middle);
    for (int i = 0; i < D; ++i) spread += outer(edges[i] - middle, edges[i] - middle);
    add(glm::determinant(edges) / (D == 2 ? 2 : 6), apex + middle,
        spread / double{(D + 1) * (D + 2)});
  }
};

template <int D>
void add(const BoxCore<D>& box, Moments<D>& sum) {
  double size = 1;
  Basis<D> spread(0);
  for (int axis = 0; axis < D; ++axis) {
    const Point<D> half = box.form.axes[axis] * box.form.half[axis];
    size *= 2 * box.form.half[axis];
    spread += outer(half, half) / 3.0;
  }
  sum.add(size, box.position, spread);
}

/// A shaft, and a ball whose halves are at its two ends.
template <int D, std::uint32_t N>
void add(const BasicCore<D, SimplexForm<D, N>>& core, Moments<D>& sum) {
  if constexpr (N < 3) {
    const Point<D> span = core.form.corners[N - 1];
    const Basis<D> along = outer(unit_or(span), unit_or(span));
    const double length = core.reach;
    const double r = core.radius;
    const double disc = std::numbers::pi * r * r;
    const double cap_centroid = D == 2 ? 4 * r / (3 * std::numbers::pi) : 3 * r / 8;
    const Point<D> middle = core.position + span / 2.0;
    sum.add(length * (D == 2 ? 2 * r : disc), middle,
            along * (length * length / 12) + (Basis<D>(1) - along) * (r * r / (D + 1)));
    sum.add(D == 2 ? disc : disc * r * 4 / 3, middle,
            Basis<D>(r * r / (D + 2)) + along * (length * (length / 4 + cap_centroid)));
  } else if constexpr (D == 2) {
    const auto& [origin, u, v] = core.form.corners;
    sum.add_simplex(core.position, cross(u, v) < 0 ? Basis<2>(v, u) : Basis<2>(u, v));
  }
}

template <int D>
void add(const HullCore<D>& core, Moments<D>& sum) {
  const HullForm<D>& form = core.form;
  for (std::uint32_t face = 0; face < form.face_count(); ++face) {
    if constexpr (D == 2) {
      sum.add_simplex(core.position, {form.vertex(face), form.vertex(form.hull->after(face))});
    } else {
      const std::span<const std::uint32_t> ring = form.hull->face_vertices[face];
      for (std::size_t i = 2; i < ring.size(); ++i)
        sum.add_simplex(core.position,
                        {form.vertex(ring[0]), form.vertex(ring[i - 1]), form.vertex(ring[i])});
    }
  }
}

/// A cylinder or a cone.
void add(const TaperCore& core, Moments<3>& sum) {
  const TaperForm& form = core.form;
  const bool pointed = form.radii[1] == 0;
  const double length = 2 * form.half_height;
  const double squared = form.radii[0] * form.radii[0];
  const Basis<3> along = outer(form.axis, form.axis);
  sum.add(std::numbers::pi * squared * length / (pointed ? 3 : 1),
          core.position - form.axis * (pointed ? length / 4 : 0),
          along * (length * length * (pointed ? 3.0 / 80 : 1.0 / 12)) +
              (Basis<3>(1) - along) * (squared * (pointed ? 3.0 / 20 : 1.0 / 4)));
}

/// The sum of the cones from the origin to the triangles that bound a mesh's interior.
template <std::floating_point T>
Moments<3> enclosed_by(const Pieces<3, T>& mesh, std::span<const std::int8_t> facing) {
  Moments<3> sum;
  for (std::uint32_t slot = 0; slot < facing.size(); ++slot) {
    if (facing[slot] == 0) continue;
    const TriangleCore<3> triangle = mesh.triangle(slot);
    const std::uint32_t second = facing[slot] > 0 ? 1 : 2;
    sum.add_simplex(Point<3>(0),
                    {triangle.vertex(0), triangle.vertex(second), triangle.vertex(3 - second)});
  }
  return sum;
}

template <int D, class T>
Result<Moments<D>> moments_of(ShapeRef<D, T> shape, const Point<D>& origin) {
  const Pieces<D, T> pieces(shape, origin);
  if constexpr (D == 3) {
    if (shape.kind == ShapeKind::Mesh) {
      const MeshInterior& interior = interior_of(as_3d<Mesh>(shape));
      if (!interior.first_open) return enclosed_by(pieces, interior.facing);
      return about("the mesh has no mass: it is open, since triangle", *interior.first_open,
                   {ErrorCode::NotClosed, "is in no closed shell"});
    }
  }
  Moments<D> sum;
  for (std::uint32_t part = 0; part < pieces.size(); ++part)
    pieces[part].visit([&](const auto& core) { add(core, sum); });
  return sum;
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
Result<MassProperties<D, T>> Masses<D, T>::of(ShapeRef<D, T> shape) {
  if (auto ok = Properties<D, T>::validate(shape); !ok) return ok.error();
  if (shape.kind == ShapeKind::HalfSpace)
    return Error{ErrorCode::Unsupported, "a half-space has no finite mass"};
  if (shape.kind == ShapeKind::HeightField)
    return Error{ErrorCode::NotClosed, "a height field has no mass: it is an open surface"};
  const Point<D> origin = anchor_of(shape);
  const Result<Moments<D>> sum = moments_of(shape, origin);
  if (!sum) return sum.error();
  if (!(sum->measure > 0))
    return Error{ErrorCode::Flat, D == 2 ? "the shape has no mass: its area is 0"
                                         : "the shape has no mass: its volume is 0"};

  const Point<D> centroid = sum->first / sum->measure;
  const Basis<D> second = sum->second - outer(centroid, centroid) * sum->measure;
  const double trace = second[0][0] + second[1][1] + (D == 3 ? second[D - 1][D - 1] : 0);
  if (!(trace <= std::numeric_limits<T>::max()))
    return Error{ErrorCode::LimitExceeded, "the shape's inertia is too large for its scalar"};
  MassProperties<D, T> mass{static_cast<T>(sum->measure), Vec<D, T>(origin + centroid)};
  if constexpr (D == 2) {
    mass.inertia = static_cast<T>(trace);
  } else {
    Basis<3> tensor = -second;
    // Not the trace minus one term: for a long, thin shape that subtraction loses every digit.
    for (int i = 0; i < 3; ++i)
      tensor[i][i] = second[(i + 1) % 3][(i + 1) % 3] + second[(i + 2) % 3][(i + 2) % 3];
    mass.inertia = Mat<3, T>(tensor);
  }
  return mass;
}

CHOQUE_INSTANTIATE(struct Masses);

}  // namespace choque::detail
