#include <string>
#include <utility>

#include "math/checks.hpp"
#include "math/instantiate.hpp"
#include "world/state.hpp"

namespace choque {
namespace detail {

template <int D, class T>
  requires Space<D, T>
Result<void> WorldState<D, T>::check(Id id) const {
  if (id.index < bodies.size() && bodies[id.index].id == id && sources[id.index].alive) return {};
  return Error{ErrorCode::StaleId,
               "the id {index " + std::to_string(id.index) + ", generation " +
                   std::to_string(id.generation) +
                   "} is stale: its body was removed, or was never in this world",
               id.index};
}

template <int D, class T>
  requires Space<D, T>
void WorldState<D, T>::mark_changed(std::uint32_t index) {
  if (std::exchange(is_changed[index], 1) == 0) changed.push_back(index);
}

template <int D, class T>
  requires Space<D, T>
void WorldState<D, T>::place(std::uint32_t index, bool in_tree) {
  Body<D, T>& body = bodies[index];
  BodySource<D, T>& source = sources[index];
  body.placed = transformed(source.shape, source.pose);
  body.box = safe_bounds(body.placed);
  mark_changed(index);
  if (in_tree) {
    if (contains(source.box_in_tree, body.box.min) && contains(source.box_in_tree, body.box.max))
      return;
    tree_of(index).remove(index);
  }
  // Only a body that has moved is likely to move again.
  source.box_in_tree =
      grown(body.box, in_tree ? sum_abs(body.box.max - body.box.min) / (8 * D) : 0);
  tree_of(index).insert(index, source.box_in_tree);
}

#define CHOQUE_WORLD_STATE(D, T)                           \
  template Result<void> WorldState<D, T>::check(Id) const; \
  template void WorldState<D, T>::place(std::uint32_t, bool);
CHOQUE_FOR_EACH_SPACE(CHOQUE_WORLD_STATE)

}  // namespace detail

template <int D, class T>
  requires Space<D, T>
World<D, T>::World() = default;

template <int D, class T>
  requires Space<D, T>
World<D, T>::World(const World& other)
    : state_(std::make_unique<detail::WorldState<D, T>>(other.state())) {}

template <int D, class T>
  requires Space<D, T>
World<D, T>::World(World&&) noexcept = default;

template <int D, class T>
  requires Space<D, T>
World<D, T>& World<D, T>::operator=(World other) noexcept {
  state_.swap(other.state_);
  return *this;
}

template <int D, class T>
  requires Space<D, T>
World<D, T>::~World() = default;

template <int D, class T>
  requires Space<D, T>
const detail::WorldState<D, T>& World<D, T>::state() const {
  if (state_) return *state_;
  static const detail::WorldState<D, T> empty{};
  return empty;
}

template <int D, class T>
  requires Space<D, T>
detail::WorldState<D, T>& World<D, T>::state() {
  if (!state_) state_ = std::make_unique<detail::WorldState<D, T>>();
  return *state_;
}

template <int D, class T>
  requires Space<D, T>
Result<Id> World<D, T>::add(const Shape<D, T>& shape, const Pose<D, T>& pose,
                            const BodyOptions& options) {
  if (auto ok = validate(shape); !ok) return ok.error();
  if (auto ok = detail::check_pose(pose); !ok) return ok.error();
  if (auto ok = detail::check_count("bodies", size() + 1, limits::max_elements, "max_elements");
      !ok)
    return ok.error();

  detail::WorldState<D, T>& world = state();
  if (world.free_indices.empty()) {
    const auto index = static_cast<std::uint32_t>(world.bodies.size());
    world.sources.resize(index + 1);
    world.is_changed.resize(index + 1);
    world.bodies.push_back({{}, {}, {index, 0}, {}});
    world.free_indices.push_back(index);
  }
  const std::uint32_t index = world.free_indices.back();
  world.free_indices.pop_back();
  world.sources[index] = {shape, pose, {}, true};
  world.bodies[index].options = options;
  ++world.bodies[index].id.generation;
  ++world.size;
  world.place(index, false);
  return world.bodies[index].id;
}

template <int D, class T>
  requires Space<D, T>
Result<void> World<D, T>::remove(Id id) {
  detail::WorldState<D, T>& world = state();
  if (auto ok = world.check(id); !ok) return ok;
  world.tree_of(id.index).remove(id.index);
  world.sources[id.index] = {};
  world.bodies[id.index].placed = {};
  world.mark_changed(id.index);
  --world.size;
  // An index that has run out of generations retires.
  if (id.generation != ~0U) world.free_indices.push_back(id.index);
  return {};
}

template <int D, class T>
  requires Space<D, T>
Result<void> World<D, T>::set_pose(Id id, const Pose<D, T>& pose) {
  detail::WorldState<D, T>& world = state();
  if (auto ok = world.check(id); !ok) return ok;
  if (auto ok = detail::check_pose(pose); !ok) return ok;
  world.sources[id.index].pose = pose;
  world.place(id.index, true);
  return {};
}

template <int D, class T>
  requires Space<D, T>
Result<void> World<D, T>::set_shape(Id id, const Shape<D, T>& shape) {
  detail::WorldState<D, T>& world = state();
  if (auto ok = world.check(id); !ok) return ok;
  if (auto ok = validate(shape); !ok) return ok;
  world.tree_of(id.index).remove(id.index);
  world.sources[id.index].shape = shape;
  world.place(id.index, false);
  return {};
}

template <int D, class T>
  requires Space<D, T>
Result<void> World<D, T>::set_options(Id id, const BodyOptions& options) {
  detail::WorldState<D, T>& world = state();
  if (auto ok = world.check(id); !ok) return ok;
  world.tree_of(id.index).remove(id.index);
  world.bodies[id.index].options = options;
  world.place(id.index, false);
  return {};
}

template <int D, class T>
  requires Space<D, T>
bool World<D, T>::contains(Id id) const {
  return state().check(id).has_value();
}

template <int D, class T>
  requires Space<D, T>
std::size_t World<D, T>::size() const {
  return state().size;
}

template <int D, class T>
  requires Space<D, T>
Result<Pose<D, T>> World<D, T>::pose(Id id) const {
  if (auto ok = state().check(id); !ok) return ok.error();
  return state().sources[id.index].pose;
}

template <int D, class T>
  requires Space<D, T>
Result<Shape<D, T>> World<D, T>::shape(Id id) const {
  if (auto ok = state().check(id); !ok) return ok.error();
  return state().sources[id.index].shape;
}

template <int D, class T>
  requires Space<D, T>
Result<BodyOptions> World<D, T>::options(Id id) const {
  if (auto ok = state().check(id); !ok) return ok.error();
  return state().bodies[id.index].options;
}

CHOQUE_INSTANTIATE(class World);

}  // namespace choque
