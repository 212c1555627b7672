#include "math/inlining.hpp"
#include "shapes/composite_data.hpp"

namespace choque::detail {
namespace {

/// The plane that rests on one corner of a triangle, and what rises above it.
template <std::floating_point T>
class SupportPlane {
 public:
  SupportPlane(const MeshData<T>& mesh, const Point<3>& normal, const Point<3>& tip,
               double tolerance)
      : mesh_(mesh), links_(mesh.links), normal_(normal), tip_(tip), tolerance_(tolerance) {}

  [[nodiscard]] Exposure at_vertex(std::uint32_t own) const {
    std::uint32_t corner = own;
    for (std::uint32_t step = 0; step < MeshLinks::max_ring; ++step) {
      const std::uint32_t incoming = MeshLinks::before(corner);
      if (rises(incoming) || rises(MeshLinks::after(corner)) || rises_at(corner, 0) ||
          rises_at(incoming, 1))
        return Exposure::Hidden;
      corner = links_.rings[corner].vertex;
      if (corner == own) break;
    }
    return Exposure::Open;
  }

  [[nodiscard]] Exposure along_edge(std::uint32_t edge, const Point<3>* point) const {
    std::uint32_t twin = links_.next_edge(edge);
    for (std::uint32_t step = 0; twin != edge && step < MeshLinks::max_ring; ++step) {
      if (rises(MeshLinks::before(twin))) return Exposure::Hidden;
      twin = links_.next_edge(twin);
    }
    if (links_.junctions_of(edge).empty()) return Exposure::Open;
    if (point == nullptr) return Exposure::Partly;
    const Point<3> span = mesh_.corner(MeshLinks::after(edge)) - mesh_.corner(edge);
    const double share = glm::dot(*point - mesh_.corner(edge), span) / length_squared(span);
    return rises_at(edge, static_cast<float>(clamped(share, 0, 1))) ? Exposure::Hidden
                                                                    : Exposure::Open;
  }

 private:
  [[nodiscard]] bool rises(std::uint32_t corner) const {
    const Point<3> wing = mesh_.corner(corner) - tip_;
    return glm::dot(wing, normal_) > tolerance_ + Rounding::weld<T>(max_abs(wing), 0);
  }

  [[nodiscard]] bool rises_at(std::uint32_t edge, float share) const {
    return std::ranges::any_of(links_.junctions_of(edge), [&](const MeshLinks::Junction& junction) {
      const std::uint32_t first = 3 * junction.triangle;
      return junction.from <= share && share <= junction.to &&
             (rises(first) || rises(first + 1) || rises(first + 2));
    });
  }

  const MeshData<T>& mesh_;
  const MeshLinks& links_;
  Point<3> normal_;
  Point<3> tip_;
  double tolerance_;
};

}  // namespace

template <std::floating_point T>
CHOQUE_FLATTEN Exposure exposure_of(const MeshData<T>& mesh, std::uint32_t triangle,
                                    const Point<3>& normal, const Point<3>* point) {
  const std::uint32_t first = 3 * triangle;
  const Triangle<3, T> own = mesh.triangle(triangle);
  const std::array corners{Point<3>(own.a), Point<3>(own.b), Point<3>(own.c)};
  const Point<3> u = corners[1] - corners[0];
  const Point<3> v = corners[2] - corners[0];
  const Point<3> face = glm::cross(u, v);
  const double size = greater(max_abs(u), max_abs(v));
  const double tolerance = Rounding::weld<T>(size, max_abs(corners[0]));
  const double facing = glm::dot(face, normal);
  if (mesh.one_sided && facing < -resting_cosine * glm::length(face)) return Exposure::Hidden;

  const std::array heights{0.0, glm::dot(u, normal), glm::dot(v, normal)};
  const double top = greater(greater(0.0, heights[1]), heights[2]);
  unsigned touching = 0;
  for (unsigned i = 0; i < 3; ++i)
    touching |= static_cast<unsigned>(heights[i] >= top - tolerance) << i;
  // All three corners of a needle touch any plane along it.
  if (touching == 7 && facing * facing > resting_cosine * length_squared(face))
    return Exposure::Open;

  const auto tip = static_cast<std::uint32_t>(std::countr_zero(touching | 4U));
  const SupportPlane<T> plane(mesh, normal, corners[tip], tolerance);
  if (std::has_single_bit(touching)) return plane.at_vertex(first + tip);
  Exposure exposure = Exposure::Open;
  for (unsigned side = 0; side < 3 && exposure != Exposure::Hidden; ++side) {
    if ((touching >> side & touching >> (side + 1) % 3 & 1U) == 0) continue;
    if (const Exposure here = plane.along_edge(first + side, point); here != Exposure::Open)
      exposure = here;
  }
  return exposure;
}

template Exposure exposure_of(const MeshData<float>&, std::uint32_t, const Point<3>&,
                              const Point<3>*);
template Exposure exposure_of(const MeshData<double>&, std::uint32_t, const Point<3>&,
                              const Point<3>*);

}  // namespace choque::detail
