#include "peers/choque_shapes.hpp"

namespace choque::bench {
namespace {

template <int D>
struct Moving {
  explicit Moving(const Body& body)
      : shape(shape_of<D>(body)), motion(body.motion), length(glm::length(body.motion)) {}
  Shape<D> shape;
  Vec<D> motion;
  float length;
};

void enter(const MeshBuild& work, Entrants& out) {
  const Model* m = work.model;
  out.push_back(building("choque", size_of(*m), [m, heights = heights_of(*m)] {
    return std::make_shared<Shape<3>>(build(*m, heights));
  }));
}

void enter(const MeshRays& work, Entrants& out) {
  out.push_back(answering(
      "choque", converted(work.rays, cast_of),
      [mesh = surface_of(work.model)](const Ray<3>& ray) { return time_of(raycast(mesh, ray)); }));
}

void enter(const MeshContacts& work, Entrants& out) {
  out.push_back(answering("choque", converted(work.bodies, shape_of<3>),
                          [mesh = surface_of(work.model),
                           found = std::vector<Manifold<3>>()](const Shape<3>& shape) mutable {
                            manifolds(shape, mesh, found);
                            float depth = miss;
                            for (const Manifold<3>& m : found) depth = std::max(depth, m.depth);
                            return depth;
                          }));
}

void enter(const MeshSweeps& work, Entrants& out) {
  out.push_back(answering("choque",
                          converted(work.bodies, [](const Body& b) { return Moving<3>(b); }),
                          [mesh = surface_of(work.model)](const Moving<3>& m) {
                            return time_of(sweep(m.shape, m.motion, mesh), m.length);
                          }));
}

void enter(const MeshPairs& work, bool how_far, Entrants& out) {
  const Mesh<>& mesh = mesh_of(work.model);
  out.push_back(answering(
      "choque",
      converted(work.poses, [&](const Body& b) { return transformed(mesh, pose_of<3>(b)); }),
      [mesh, how_far](const Mesh<>& other) {
        return how_far ? choque::distance(mesh, other).distance : overlaps(mesh, other) ? 0 : miss;
      }));
}

/// Calls `use` with the concrete shape, so that no variant is opened while the clock runs.
template <int D>
void with_concrete(const Shape<D>& shape, const auto& use) {
  const auto attempt = [&]<AnyShape... S>(const S*... held) {
    ((held != nullptr ? use(*held) : void()), ...);
  };
  attempt(shape.template get_if<Sphere<D>>(), shape.template get_if<Capsule<D>>(),
          shape.template get_if<Box<D>>(), shape.template get_if<Triangle<D>>(),
          shape.template get_if<Convex<D>>());
  if constexpr (D == 3) attempt(shape.template get_if<Cylinder<>>());
}

template <int D>
Entrant for_manifolds(const std::vector<TwoBodies>& pairs) {
  Entrant entrant;
  with_concrete(shape_of<D>(pairs[0].a), [&]<AnyShape A>(const A&) {
    with_concrete(shape_of<D>(pairs[0].b), [&]<AnyShape B>(const B&) {
      const auto concrete = [](const TwoBodies& p) {
        return std::pair(*shape_of<D>(p.a).template get_if<A>(),
                         *shape_of<D>(p.b).template get_if<B>());
      };
      entrant = answering("choque", converted(pairs, concrete), [](const std::pair<A, B>& p) {
        const auto found = manifold(p.first, p.second);
        return found ? found->depth : miss;
      });
    });
  });
  return entrant;
}

void enter(const Manifolds& work, Entrants& out) {
  out.push_back(work.dimension == 2 ? for_manifolds<2>(work.pairs) : for_manifolds<3>(work.pairs));
}

template <int D>
Entrant for_sweeps(const std::vector<TwoBodies>& pairs) {
  return answering(
      "choque",
      converted(pairs,
                [](const TwoBodies& p) { return std::pair(Moving<D>(p.a), shape_of<D>(p.b)); }),
      [](const auto& p) {
        return time_of(sweep(p.first.shape, p.first.motion, p.second), p.first.length);
      });
}

void enter(const Sweeps& work, Entrants& out) {
  out.push_back(work.dimension == 2 ? for_sweeps<2>(work.pairs) : for_sweeps<3>(work.pairs));
}

void enter(const Rays& work, Entrants& out) {
  out.push_back(answering(
      "choque",
      converted(work.rays,
                [](const auto& q) { return std::pair(shape_of<3>(q.first), cast_of(q.second)); }),
      [](const auto& q) { return time_of(raycast(q.first, q.second)); }));
}

void enter(const auto& /*other*/, Entrants& /*out*/) {}

}  // namespace

void enter_choque_shapes(Question question, const Input& input, Entrants& entrants) {
  if (const auto* pairs = std::get_if<MeshPairs>(&input))
    enter(*pairs, question == Question::Distance, entrants);
  std::visit([&](const auto& work) { enter(work, entrants); }, input);
}

}  // namespace choque::bench
