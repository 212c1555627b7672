#include "shapes/surface/skin.hpp"

#include <tuple>

#include "math/instantiate.hpp"
#include "shapes/core_of.hpp"
#include "shapes/supporting_feature.hpp"
#include "shapes/tolerance.hpp"

namespace choque::detail {
namespace {

/// A convex polygon in 3D, or a segment in 2D.
template <int D>
using Facet = std::vector<Point<D>>;

template <int D>
Facet<D> facet_of(const Core<D>& core, std::uint32_t face) {
  const auto found = [&] {
    if constexpr (D == 2) {
      const Segment<2> edge = supporting_feature(core, core.face_normal(face));
      return Facet<2>(edge.ends.begin(), edge.ends.end());
    } else {
      const Face polygon = supporting_feature(core, core.face_normal(face), 0);
      return Facet<3>(polygon.corners.data(), polygon.corners.data() + polygon.count);
    }
  };
  return core.with_form([&](const auto& form) {
    if constexpr (D == 3 && requires { form.hull; }) {
      Facet<D> whole;
      for (const std::uint32_t vertex : form.hull->face_vertices[face])
        whole.push_back(core.vertex(vertex));
      return whole;
    }
    return found();
  });
}

template <int D>
Interval<double> heights_over(const Plane<D>& plane, const Facet<D>& facet) {
  Interval<double> heights{infinity, -infinity};
  for (const Point<D>& corner : facet) {
    const double height = glm::dot(corner, plane.normal) - plane.offset;
    heights = {lesser(heights.min, height), greater(heights.max, height)};
  }
  return heights;
}

/// The parts of a facet behind a plane that cuts it, and in front.
template <int D>
std::array<Facet<D>, 2> split(const Facet<D>& facet, const Plane<D>& plane) {
  std::array<Facet<D>, 2> sides;
  for (std::size_t i = 0; i < facet.size(); ++i) {
    const Point<D>& next = facet[(i + 1) % facet.size()];
    const double from = glm::dot(facet[i], plane.normal) - plane.offset;
    const double to = glm::dot(next, plane.normal) - plane.offset;
    sides[from > 0 ? 1 : 0].push_back(facet[i]);
    if ((from > 0) == (to > 0) || (D == 2 && i == 1)) continue;
    for (Facet<D>& side : sides)
      side.push_back(facet[i] + (next - facet[i]) * (from / (from - to)));
  }
  return sides;
}

template <class T, int D>
Aabb<D, T> box_around(std::span<const Point<D>> corners) {
  Aabb<D, double> box = empty_box<D, double>();
  for (const Point<D>& corner : corners) box = merged(box, {corner, corner});
  box = grown(box, 2 * epsilon<T> * magnitude(box));
  return {Vec<D, T>(box.min), Vec<D, T>(box.max)};
}

/// Cuts from each face what lies in other parts.
template <int D, class T>
class FaceCutter {
 public:
  FaceCutter(std::span<const Shape<D, T>> parts, const Tree<D, T>& boxes) : boxes_(boxes) {
    for (const Shape<D, T>& part : parts) {
      const Core<D> core = core_of(ref(part), Point<D>(0));
      Cover& cover = covers_.emplace_back();
      cover.tolerance = Rounding::weld<T>(core.reach, max_abs(core.position));
      // The two faces of a flat simplex enclose nothing.
      for (std::uint32_t i = 0; core.radius == 0 && core.face_count() > 2 && i < core.face_count();
           ++i) {
        const Point<D> normal = core.face_normal(i);
        cover.planes.push_back({normal, core.support_height(normal)});
      }
      if (core.vertex_count() == 3 &&
          !(std::abs(glm::dot(core.face_normal(0), core.edge(1))) > cover.tolerance))
        cover.planes.clear();
    }
  }

  void add_open_patches(Facet<D> face, const Point<D>& normal, std::uint32_t part,
                        std::vector<Patch<D>>& out) const {
    std::vector<Facet<D>> left;
    left.push_back(std::move(face));
    while (!left.empty()) {
      Facet<D> facet = std::move(left.back());
      left.pop_back();
      const Aabb<D, T> box =
          grown(box_around<T, D>(facet), static_cast<T>(covers_[part].tolerance));
      bool open = true;
      boxes_.overlapping(box, [&](std::uint32_t other) {
        return open = other == part || !cut(facet, normal, part, other, left);
      });
      for (std::size_t last = D - 1; open && last < facet.size(); ++last) {
        Patch<D>& patch = out.emplace_back(Patch<D>{{facet[0]}, normal, part});
        std::copy_n(facet.data() + last + 2 - D, D - 1, patch.corners.begin() + 1);
      }
    }
  }

 private:
  struct Cover {
    std::vector<Plane<D>> planes;
    double tolerance;
  };

  /// If `other` covers any of the facet, adds the rest to `left`. Of two faces that are flush, the
  /// earlier part's is kept.
  bool cut(const Facet<D>& facet, const Point<D>& normal, std::uint32_t part, std::uint32_t other,
           std::vector<Facet<D>>& left) const {
    const double tolerance = covers_[part].tolerance + covers_[other].tolerance;
    const auto parts_from = [&](const Plane<D>& plane, const Interval<double>& heights) {
      const bool flush =
          heights.max <= tolerance && std::abs(glm::dot(plane.normal, normal)) > resting_cosine;
      return heights.min >= -tolerance &&
             (!flush || (glm::dot(plane.normal, normal) > 0 && other > part));
    };
    const std::vector<Plane<D>>& planes = covers_[other].planes;
    if (planes.empty() || std::ranges::any_of(planes, [&](const Plane<D>& plane) {
          return parts_from(plane, heights_over(plane, facet));
        }))
      return false;

    const std::size_t before = left.size();
    Facet<D> covered = facet;
    for (const Plane<D>& plane : planes) {
      const Interval<double> heights = heights_over(plane, covered);
      if (heights.max <= tolerance) continue;
      if (heights.min >= -tolerance) {
        left.resize(before);
        return false;
      }
      std::array<Facet<D>, 2> sides = split(covered, plane);
      covered = std::move(sides[0]);
      left.push_back(std::move(sides[1]));
    }
    return true;
  }

  const Tree<D, T>& boxes_;
  std::vector<Cover> covers_;
};

}  // namespace

template <int D, class T>
  requires Space<D, T>
void Skin<D, T>::wrap(std::span<const Shape<D, T>> parts, const Tree<D, T>& boxes) {
  const FaceCutter<D, T> cutter(parts, boxes);
  has_faces.assign(parts.size(), false);
  for (std::uint32_t part = 0; part < parts.size(); ++part) {
    const Core<D> core = core_of(ref(parts[part]), Point<D>(0));
    for (std::uint32_t face = 0; core.radius == 0 && !core.is_curved() && face < core.face_count();
         ++face) {
      Facet<D> facet = facet_of(core, face);
      if (core.face_normal(face) == Point<D>(0) || facet.size() < D || facet[0] == facet[1])
        continue;
      has_faces[part] = true;
      cutter.add_open_patches(std::move(facet), core.face_normal(face), part, patches);
    }
    complete = complete && has_faces[part];
  }
  index();
}

template <int D, class T>
  requires Space<D, T>
void Skin<D, T>::trace(std::span<const Shape<D, T>> parts)
  requires(D == 2)
{
  std::vector<Patch<2>> edges;
  for (std::uint32_t part = 0; part < parts.size(); ++part) {
    const Hull<2>& polygon = Access::data(as<Convex>(ref(parts[part])));
    for (std::uint32_t i = 0; i < polygon.points.size(); ++i)
      edges.push_back(
          {{polygon.points[i], polygon.points[polygon.after(i)]}, polygon.planes[i].normal, part});
  }
  const auto ends = [](const Patch<2>& edge) {
    const std::pair from(edge.corners[0].x, edge.corners[0].y);
    const std::pair to(edge.corners[1].x, edge.corners[1].y);
    return std::pair(lesser(from, to), greater(from, to));
  };
  std::ranges::sort(edges, {},
                    [&](const Patch<2>& edge) { return std::pair(ends(edge), edge.part); });
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (i + 1 < edges.size() && ends(edges[i]) == ends(edges[i + 1])) {
      ++i;
    } else {
      patches.push_back(edges[i]);
    }
  }
  has_faces.assign(parts.size(), true);
  index();
}

template <int D, class T>
  requires Space<D, T>
void Skin<D, T>::index() {
  patches.shrink_to_fit();
  std::vector<Entry<D, T>> entries;
  entries.reserve(patches.size());
  for (std::uint32_t patch = 0; patch < patches.size(); ++patch)
    entries.push_back({box_around<T, D>(patches[patch].corners), patch});
  tree.build(entries);
}

CHOQUE_INSTANTIATE(struct Skin);

}  // namespace choque::detail
