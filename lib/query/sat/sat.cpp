#include "query/sat/sat.hpp"

#include "query/sat/gauss_map.hpp"
#include "shapes/features.hpp"

namespace choque::detail {
namespace {

// [keep-least]
template <int D>
class LeastPush {
 public:
  LeastPush(const Core<D>& a, const Core<D>& b) : a_(a), b_(b) {}

  void try_axis(const Point<D>& axis) {
    keep(shorter_push(axis, a_.project(axis), b_.project(axis)));
  }

  void try_direction(const Point<D>& normal) { keep(push_along(normal, a_, b_)); }

  [[nodiscard]] const Push<D>& least() const { return least_; }

 private:
  void keep(const Push<D>& push) {
    if (push.depth < least_.depth) least_ = push;
  }

  const Core<D>& a_;
  const Core<D>& b_;
  Push<D> least_{unit_axis<D>(0), infinity};
};
// [keep-least]

/// Segments that lie in one line, or points, span no face and no pair of edges. Any direction
/// across them parts them at once.
template <int D>
void try_across(const Core<D>& core, LeastPush<D>& search) {
  for_each_edge(core, [&](const Point<D>& edge) { search.try_axis(unit_or(perpendicular(edge))); });
}

/// For points, segments, triangles and boxes, which have few axes.
template <int D>
Push<D> try_every_axis(const Core<D>& a, const Core<D>& b) {
  LeastPush<D> search(a, b);
  // [gather-faces]
  for_each_face_normal(a, [&](const Point<D>& normal) { search.try_direction(normal); });
  for_each_face_normal(b, [&](const Point<D>& normal) { search.try_direction(-normal); });
  // [gather-faces]
  // [gather-edges]
  if constexpr (D == 3) {
    for_each_edge(a, [&](const Point<D>& edge_a) {
      for_each_edge(b, [&](const Point<D>& edge_b) {
        const Point<D> axis = common_normal(edge_a, edge_b);
        if (axis != Point<D>(0)) search.try_axis(unit_or(axis));
      });
    });
  }
  // [gather-edges]
  if (a.form == Core<D>::Form::Simplex && b.form == Core<D>::Form::Simplex) {
    try_across(a, search);
    try_across(b, search);
    search.try_axis(unit_axis<D>(0));
  }
  return search.least();
}

/// A hull has too many axes to try them all. Each one tried bounds the rest, and most are skipped.
template <int D>
Push<D> prune_axes(const Core<D>& hull, const Core<D>& other) {
  LeastPush<D> search(hull, other);
  search.try_direction(unit_or(other.position - hull.position));
  const double radii = hull.radius + other.radius;
  if (other.form != Core<D>::Form::Hull) {
    for_each_face_normal(other, [&](const Point<D>& normal) { search.try_direction(-normal); });
  } else if (const auto normal =
                 better_axis(other, hull, search.least().depth - radii, Candidates::Faces)) {
    search.try_direction(-*normal);
  }
  if (const auto normal =
          better_axis(hull, other, search.least().depth - radii, Candidates::FacesAndEdges)) {
    search.try_direction(*normal);
  }
  return search.least();
}

}  // namespace

template <int D>
Push<D> least_push(const Core<D>& a, const Core<D>& b) {
  if (a.form == Core<D>::Form::Hull) return prune_axes(a, b);
  if (b.form == Core<D>::Form::Hull) return prune_axes(b, a).reversed();
  return try_every_axis(a, b);
}

template Push<2> least_push(const Core<2>&, const Core<2>&);
template Push<3> least_push(const Core<3>&, const Core<3>&);

}  // namespace choque::detail
