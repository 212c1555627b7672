#include "query/sat/gauss_map.hpp"

#include "math/inlining.hpp"

namespace choque::detail {
namespace {

/// The vertices of a hull and the edges between them, in the hull's own frame.
template <int D>
struct HullGraph {
  const Hull<D>& hull;

  [[nodiscard]] std::size_t size() const { return hull.vertices.size(); }
  [[nodiscard]] const Point<D>& vertex(std::uint32_t index) const { return hull.vertices[index]; }
  [[nodiscard]] std::span<const std::uint32_t> neighbours(std::uint32_t index) const {
    return hull.neighbours[index];
  }

  /// A polygon's normals come in order, so the last answer is next to the new one.
  [[nodiscard]] std::uint32_t farthest(const Point<D>& direction, std::uint32_t last) const {
    return D == 2 ? hull.climb(last, direction) : hull.farthest(direction);
  }
};

/// The same for a box or a simplex, relative to its position. All vertices count as neighbours.
template <int D>
class SmallGraph {
 public:
  explicit SmallGraph(const Core<D>& core)
      : core_(core.moved(-core.position)),
        count_(core.form == Core<D>::Form::Box ? 1U << D : core.corner_count) {
    for (std::uint32_t i = 0; i < count_; ++i) vertices_[i] = core_.vertex(i);
  }

  [[nodiscard]] std::size_t size() const { return count_; }
  [[nodiscard]] const Point<D>& vertex(std::uint32_t index) const { return vertices_[index]; }
  [[nodiscard]] std::span<const std::uint32_t> neighbours(std::uint32_t /*index*/) const {
    return std::span(all).first(count_);
  }
  [[nodiscard]] std::uint32_t farthest(const Point<D>& direction, std::uint32_t /*last*/) const {
    return core_.farthest(direction);
  }

 private:
  static constexpr std::array<std::uint32_t, 8> all{0, 1, 2, 3, 4, 5, 6, 7};

  Core<D> core_;
  std::uint32_t count_;
  std::array<Point<D>, 8> vertices_;
};

template <class G>
concept VertexGraph = requires(const G& graph) { graph.neighbours(0); };

template <int D, VertexGraph Graph>
class AxisSearch {
 public:
  /// `graph_axes` turns the graph's frame into the query's.
  AxisSearch(const Core<D>& hull, const Core<D>& other, const Graph& graph,
             const Basis<D>& graph_axes, double bound)
      : hull_(*hull.hull),
        graph_(graph),
        inwards_(-(glm::transpose(graph_axes) * hull.axes)),
        centre_(hull.to_local(other.position - hull.position)),
        inner_radius_(other.inner_radius()),
        least_(bound) {}

  std::optional<Point<D>> run(bool with_edges) {
    std::uint32_t deepest = 0;
    for (std::uint32_t plane = 0; plane < hull_.planes.size(); ++plane) {
      // The other shape reaches at least as deep as the ball inside it does.
      const double depth = centre_depth(plane);
      const double on_arcs =
          with_edges ? std::min(depth, depth * hull_.arcs[plane].stretch) : depth;
      if (on_arcs + inner_radius_ >= least_) continue;

      const Probe here = probe(plane);
      deepest = graph_.farthest(here.inwards, deepest);
      consider(here.normal, overlap(here, deepest));
      if (!with_edges) continue;
      for (const std::uint32_t next : hull_.arcs[plane].to) {
        // Each arc is walked once, from its more promising end.
        if (std::pair(depth, plane) < std::pair(centre_depth(next), next))
          walk(here, probe(next), deepest);
      }
    }
    return found_;
  }

 private:
  /// A plane of the hull, ready to be measured against the other's vertices.
  struct Probe {
    Point<D> normal;
    Point<D> inwards;  ///< Against the normal, in the graph's frame.
    double centre_depth;
  };

  [[nodiscard]] double centre_depth(std::uint32_t plane) const {
    return hull_.planes[plane].offset - glm::dot(hull_.planes[plane].normal, centre_);
  }

  [[nodiscard]] Probe probe(std::uint32_t plane) const {
    return {hull_.planes[plane].normal, inwards_ * hull_.planes[plane].normal, centre_depth(plane)};
  }

  [[nodiscard]] double overlap(const Probe& plane, std::uint32_t vertex) const {
    return plane.centre_depth + glm::dot(plane.inwards, graph_.vertex(vertex));
  }

  void consider(const Point<D>& normal, double depth) {
    if (depth >= least_) return;
    least_ = depth;
    found_ = normal;
  }

  /// Rolls a plane over one edge of the hull, following the other's deepest vertex. Where that
  /// changes along an edge, the plane is parallel to both edges: its normal is their cross product.
  ///
  /// It stops once that vertex is too deep at the far end, for then it is too deep all the way.
  void walk(const Probe& from, const Probe& to, std::uint32_t vertex) {
    for (std::size_t steps = graph_.size(); steps > 0 && overlap(to, vertex) < least_; --steps) {
      std::uint32_t next = vertex;
      double soonest = infinity;
      for (const std::uint32_t neighbour : graph_.neighbours(vertex)) {
        const Point<D> edge = graph_.vertex(neighbour) - graph_.vertex(vertex);
        const double behind = std::max(-glm::dot(edge, from.inwards), 0.0);
        const double ahead = glm::dot(edge, to.inwards);
        const double overtakes = ahead > 0 ? behind / (behind + ahead) : infinity;
        next = overtakes < soonest ? neighbour : next;
        soonest = std::min(soonest, overtakes);
      }
      if (next == vertex) return;
      const Point<D> normal = from.normal + (to.normal - from.normal) * soonest;
      const double length = glm::length(normal);
      consider(normal / length,
               (overlap(from, vertex) * (1 - soonest) + overlap(to, vertex) * soonest) / length);
      vertex = next;
    }
  }

  const Hull<D>& hull_;
  const Graph& graph_;
  Basis<D> inwards_;
  Point<D> centre_;
  double inner_radius_;
  double least_;
  std::optional<Point<D>> found_;
};

}  // namespace

template <int D>
CHOQUE_FLATTEN std::optional<Point<D>> better_axis(const Core<D>& hull, const Core<D>& other,
                                                   double bound, Candidates candidates) {
  const bool with_edges = D == 3 && candidates == Candidates::FacesAndEdges && !other.is_point();
  const auto search = [&](const VertexGraph auto& graph, const Basis<D>& axes) {
    return AxisSearch(hull, other, graph, axes, bound).run(with_edges);
  };
  const std::optional<Point<D>> local = other.form == Core<D>::Form::Hull
                                            ? search(HullGraph<D>{*other.hull}, other.axes)
                                            : search(SmallGraph<D>(other), Basis<D>(1));
  if (!local) return std::nullopt;
  return unit_or(hull.axes * *local);
}

template std::optional<Point<2>> better_axis(const Core<2>&, const Core<2>&, double, Candidates);
template std::optional<Point<3>> better_axis(const Core<3>&, const Core<3>&, double, Candidates);

}  // namespace choque::detail
