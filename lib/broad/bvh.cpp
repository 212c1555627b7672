#include "choque/broad/bvh.hpp"

#include <vector>

#include "broad/tree.hpp"
#include "math/instantiate.hpp"

namespace choque {
namespace {

template <int D, class T>
std::optional<typename Bvh<D, T>::Hit> first_hit(const detail::Tree<D, T>& tree,
                                                 const Aabb<D, T>& box, const Vec<D, T>& motion,
                                                 T limit) {
  constexpr std::uint32_t none = ~0U;
  typename Bvh<D, T>::Hit first{none, limit};
  tree.along(box, motion, limit, [&](std::uint32_t index, T t) {
    if (t < first.t || (t == first.t && index < first.index)) first = {index, t};
    return first.t;
  });
  if (first.index == none) return std::nullopt;
  return first;
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
Result<Bvh<D, T>> Bvh<D, T>::create(const ListArg<Aabb<D, T>>& boxes) {
  if (auto ok = detail::check_boxes(boxes.span(), "box"); !ok) return ok.error();
  std::vector<detail::Entry<D, T>> items;
  items.reserve(boxes.span().size());
  for (const Aabb<D, T>& box : boxes.span()) {
    items.push_back({box, static_cast<std::uint32_t>(items.size())});
  }
  auto tree = std::make_shared<detail::Tree<D, T>>();
  tree->build(items);
  Bvh bvh;
  bvh.tree_ = std::move(tree);
  return bvh;
}

template <int D, class T>
  requires Space<D, T>
const detail::Tree<D, T>& Bvh<D, T>::tree() const {
  if (tree_) return *tree_;
  static const detail::Tree<D, T> empty;
  return empty;
}

template <int D, class T>
  requires Space<D, T>
std::size_t Bvh<D, T>::size() const {
  return tree().size();
}

template <int D, class T>
  requires Space<D, T>
std::size_t Bvh<D, T>::depth() const {
  return tree().depth();
}

template <int D, class T>
  requires Space<D, T>
void Bvh<D, T>::overlapping(const Aabb<D, T>& box, Visitor visit) const {
  tree().overlapping(box, visit);
}

template <int D, class T>
  requires Space<D, T>
void Bvh<D, T>::containing(const Vec<D, T>& point, Visitor visit) const {
  tree().overlapping({point, point}, visit);
}

template <int D, class T>
  requires Space<D, T>
auto Bvh<D, T>::raycast(const Ray<D, T>& ray) const -> std::optional<Hit> {
  return first_hit(tree(), {ray.origin, ray.origin}, ray.direction, ray.max_t);
}

template <int D, class T>
  requires Space<D, T>
void Bvh<D, T>::raycast(const Ray<D, T>& ray, CastVisitor visit) const {
  tree().along({ray.origin, ray.origin}, ray.direction, ray.max_t, visit);
}

template <int D, class T>
  requires Space<D, T>
auto Bvh<D, T>::sweep(const Aabb<D, T>& box, const Vec<D, T>& motion) const -> std::optional<Hit> {
  return first_hit(tree(), box, motion, T(1));
}

template <int D, class T>
  requires Space<D, T>
void Bvh<D, T>::sweep(const Aabb<D, T>& box, const Vec<D, T>& motion, CastVisitor visit) const {
  tree().along(box, motion, 1, visit);
}

CHOQUE_INSTANTIATE(class Bvh);

}  // namespace choque
