#include "world/scene/scene.hpp"

#include <utility>

#include "math/instantiate.hpp"
#include "shapes/visit.hpp"
#include "world/scene/headroom.hpp"

namespace choque::detail {
namespace {

/// A box that a body is likely to stay in for some frames, if it keeps moving by `step` in each.
/// The number differs from body to body, or a crowd would leave its boxes all in one frame.
template <int D, class T>
Aabb<D, T> with_room_to_move(const Aabb<D, T>& box, const Vec<D, T>& step, std::uint32_t index) {
  const T size = sum_abs(box.max - box.min) / D;
  const T share = T(0.5) + static_cast<T>((index * 0x9e3779b9U) >> 24U) / 256;
  const T frames = max_abs(step) * 12 > size / 2 ? size / 2 / max_abs(step) : 12;
  const Vec<D, T> ahead = step * (frames * share);
  return grown(merged(box, {box.min + ahead, box.max + ahead}), size / 16 * share);
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
Id Scene<D, T>::add(const Shape<D, T>& shape, const Pose<D, T>& pose,
                    const BodyOptions& body_options) {
  const std::uint32_t index = free_count > 0 ? first_free : slots;
  bodies.reserve(index + 1);
  sources.reserve(index + 1);
  if (options.reuse_within > 0) stances.reserve(index + 1);
  changed.make_room(index);
  renewed.make_room(index);
  changed_statics.make_room(index);
  make_room_for(index, shape, body_options.kind);

  if (free_count > 0) {
    first_free = sources[index].next_free;
    --free_count;
  } else {
    ++slots;
  }
  Body<D, T>& body = bodies[index];
  body.id = {index, body.id.generation + 1};
  body.options.set(body_options);
  renew(index);
  sources[index] = {shape, pose, {}, 0, true};
  place(index);
  enter(index);
  return body.id;
}

template <int D, class T>
  requires Space<D, T>
void Scene<D, T>::remove(std::uint32_t index) {
  tree_for(bodies[index].options.kind()).make_room(index);
  vacate(index);
  leave(index);
  release(index);
}

template <int D, class T>
  requires Space<D, T>
void Scene<D, T>::clear() noexcept {
  statics.clear();
  others.clear();
  half_spaces.clear();
  // From the top, so that the next bodies get the lowest indices.
  for (std::uint32_t index = slots; index-- > 0;) {
    if (sources[index].alive) release(index);
  }
}

template <int D, class T>
  requires Space<D, T>
void Scene<D, T>::release(std::uint32_t index) noexcept {
  Body<D, T>& body = bodies[index];
  mark_changed(index);
  for (auto pair = ignored.lower_bound({index, 0}); pair != ignored.end() && pair->first == index;
       pair = ignored.erase(pair))
    ignored.erase({pair->second, index});
  body = {empty_box<D, T>(), body.id, {}, {}};
  sources[index] = {};
  // An index that has run out of generations retires.
  if (body.id.generation == ~0U) return;
  sources[index].next_free = std::exchange(first_free, index);
  ++free_count;
}

template <int D, class T>
  requires Space<D, T>
void Scene<D, T>::set_pose(std::uint32_t index, const Pose<D, T>& pose) {
  tree_for(bodies[index].options.kind()).make_room(index);
  if (bodies[index].is(BodyKind::Static)) make_room(vacated, vacated.size() + 1);
  move(index, pose);
}

template <int D, class T>
  requires Space<D, T>
void Scene<D, T>::teleport(std::uint32_t index, const Pose<D, T>& pose) {
  set_pose(index, pose);
  sources[index].step = Vec<D, T>(0);
  ++sources[index].teleports;
}

template <int D, class T>
  requires Space<D, T>
void Scene<D, T>::set_poses(std::span<const Id> ids, std::span<const Pose<D, T>> poses) {
  if (ids.empty()) return;
  for (DynamicTree<D, T>* tree : {&statics, &others}) tree->make_room(0);
  make_room(vacated, vacated.size() + std::min(ids.size(), statics.size() + half_spaces.size()));
  for (std::size_t i = 0; i < ids.size(); ++i) move(ids[i].index, poses[i]);
}

template <int D, class T>
  requires Space<D, T>
void Scene<D, T>::move(std::uint32_t index, const Pose<D, T>& pose) noexcept {
  if (pose.position == sources[index].pose.position &&
      pose.rotation == sources[index].pose.rotation)
    return;
  vacate(index);
  const Vec<D, T> step = pose.position - sources[index].pose.position;
  sources[index].pose = pose;
  sources[index].step = step;
  sources[index].moved_at = ++clock;
  place(index);
  follow_in_tree(index, step);
}

template <int D, class T>
  requires Space<D, T>
void Scene<D, T>::follow_in_tree(std::uint32_t index, const Vec<D, T>& step) noexcept {
  const Body<D, T>& body = bodies[index];
  if (!body.is_in_tree() || encloses(sources[index].box_in_tree, body.box)) return;
  sources[index].box_in_tree = with_room_to_move(body.box, step, index);
  tree_for(body.options.kind())
      .move({{sources[index].box_in_tree, index}, body.options.layer, body.options.mask});
}

template <int D, class T>
  requires Space<D, T>
void Scene<D, T>::replace(std::uint32_t index, const Shape<D, T>& shape, const Pose<D, T>& pose,
                          const BodyOptions& body_options) {
  Body<D, T>& body = bodies[index];
  tree_for(body.options.kind()).make_room(index);
  make_room_for(index, shape, body_options.kind);
  vacate(index);
  leave(index);
  body.options.set(body_options);
  renew(index);
  sources[index].shape = shape;
  ++sources[index].reshapings;
  sources[index].pose = pose;
  place(index);
  enter(index);
}

template <int D, class T>
  requires Space<D, T>
void Scene<D, T>::set_margin(std::uint32_t index, T margin) {
  Body<D, T>& body = bodies[index];
  if (margin == sources[index].margin) return;
  tree_for(body.options.kind()).make_room(index);
  vacate(index);
  sources[index].margin = margin;
  body.options.has_margin = margin > 0;
  renew(index);
  place(index);
  follow_in_tree(index, Vec<D, T>(0));
  if (std::exchange(options.manifolds, true)) return;
  for (std::uint32_t other = 0; other < slots; ++other) {
    if (sources[other].alive) renew(other);
  }
}

template <int D, class T>
  requires Space<D, T>
void Scene<D, T>::set_ignored(std::uint32_t a, std::uint32_t b, bool is_ignored) {
  if (is_ignored == ignored.contains({a, b})) return;
  decltype(ignored) both{{a, b}, {b, a}};
  if (is_ignored) ignored.merge(both);
  for (const auto& pair : both) ignored.erase(pair);
  for (const std::uint32_t index : {a, b}) {
    bodies[index].options.may_ignore = true;
    renew(index);
  }
}

template <int D, class T>
  requires Space<D, T>
CHOQUE_FLATTEN void Scene<D, T>::place(std::uint32_t index) {
  Body<D, T>& body = bodies[index];
  const BodySource<D, T>& source = sources[index];
  visit(ref(source.shape), [&]<class S>(const S& shape) {
    auto placed = moved(shape, source.pose);
    const auto fit = [&](const AnyCore auto& core) {
      body.box = safe_bounds<T>(grown(core.bounds(), double{options.margin} / 2 + source.margin));
      if (options.reuse_within > 0)
        stances[index] = {core.position, source.pose.rotation.matrix(),
                          static_cast<T>(core.reach + core.radius)};
    };
    if constexpr (std::same_as<S, HalfSpace<D, T>>) {
      body.box = everywhere<D, T>();
      if (options.reuse_within > 0)
        stances[index] = {Point<D>(source.pose.position), source.pose.rotation.matrix(),
                          std::numeric_limits<T>::infinity()};
    } else if constexpr (ConvexShape<decltype(placed)>) {
      fit(core_of(placed, Point<D>(0)));
    } else {
      fit(Source<D, T>(ref(placed), Point<D>(0)).enclosure());
    }
    body.placed = placed;
    if constexpr (SurfaceShape<S>) body.box = with_fill(body.box, body.placed);
  });
  mark_changed(index);
}

template <int D, class T>
  requires Space<D, T>
void Scene<D, T>::vacate(std::uint32_t index) {
  if (bodies[index].is(BodyKind::Static) && !changed_statics.contains(index))
    vacated.push_back(bodies[index].box);
}

template <int D, class T>
  requires Space<D, T>
void Scene<D, T>::mark_changed(std::uint32_t index) {
  changed.insert(index);
  if (bodies[index].is(BodyKind::Static)) changed_statics.insert(index);
}

template <int D, class T>
  requires Space<D, T>
void Scene<D, T>::enter(std::uint32_t index) {
  const Aabb<D, T>& box = bodies[index].box;
  const PackedOptions& body = bodies[index].options;
  sources[index].box_in_tree = box;
  if (!bodies[index].is_in_tree()) return half_spaces.push_back(index);
  tree_for(body.kind()).insert({{box, index}, body.layer, body.mask});
}

template <int D, class T>
  requires Space<D, T>
void Scene<D, T>::make_room_for(std::uint32_t index, const Shape<D, T>& shape, BodyKind kind) {
  tree_for(kind).make_room(index);
  if (shape.kind() == ShapeKind::HalfSpace && half_spaces.size() == half_spaces.capacity())
    half_spaces.reserve(2 * half_spaces.size() + 1);
}

template <int D, class T>
  requires Space<D, T>
void Scene<D, T>::leave(std::uint32_t index) {
  if (bodies[index].is_in_tree()) return tree_for(bodies[index].options.kind()).remove(index);
  std::erase(half_spaces, index);
}

CHOQUE_INSTANTIATE(struct Scene);

}  // namespace choque::detail
