#include <utility>

#include "choque/shapes/properties.hpp"
#include "math/checks.hpp"
#include "math/instantiate.hpp"
#include "world/errors.hpp"
#include "world/state.hpp"

namespace choque {
namespace {

template <std::floating_point T>
Result<void> check_margin(const char* name, T margin) {
  if (margin >= 0 && margin <= limits::max_coordinate<T>) return {};
  return Error{ErrorCode::InvalidOption, std::string(name) + " is " + detail::to_text(margin) +
                                             ", but must be from 0 to limits::max_coordinate"};
}

}  // namespace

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
Result<World<D, T>> World<D, T>::create(const WorldOptions<T>& options) {
  if (auto ok = check_margin("WorldOptions::margin", options.margin); !ok) return ok.error();
  if (!(options.reuse_within >= 0 && options.reuse_within <= options.margin))
    return Error{ErrorCode::InvalidOption, "WorldOptions::reuse_within is " +
                                               detail::to_text(options.reuse_within) +
                                               ", but must be from 0 to the margin, which is " +
                                               detail::to_text(options.margin)};
  World world;
  world.state().scene.options = options;
  // The lists count their records in 32 bits, which memory would not hold anyway.
  world.state().scene.options.max_pairs = std::min<std::size_t>(options.max_pairs, 1U << 30U);
  if (options.margin > 0) world.state().scene.options.manifolds = true;
  return world;
}

template <int D, class T>
  requires Space<D, T>
Result<Id> World<D, T>::add(const Shape<D, T>& shape, const Pose<D, T>& pose,
                            const BodyOptions& options) {
  if (auto ok = validate(shape); !ok) return ok.error();
  if (auto ok = detail::check_pose(pose); !ok) return ok.error();
  if (auto ok = detail::check_room_for_body(size()); !ok) return ok.error();
  return state().scene.add(shape, pose, options);
}

template <int D, class T>
  requires Space<D, T>
Result<void> World<D, T>::remove(Id id) {
  if (!contains(id)) return detail::stale_id_error(id);
  state_->scene.remove(id.index);
  return {};
}

template <int D, class T>
  requires Space<D, T>
void World<D, T>::clear() noexcept {
  if (!state_) return;
  state_->scene.clear();
  state_->squeezes.clear();
}

template <int D, class T>
  requires Space<D, T>
Result<void> World<D, T>::set_pose(Id id, const Pose<D, T>& pose) {
  if (!contains(id)) return detail::stale_id_error(id);
  if (auto ok = detail::check_pose(pose); !ok) return ok;
  state_->scene.set_pose(id.index, pose);
  return {};
}

template <int D, class T>
  requires Space<D, T>
Result<void> World<D, T>::teleport(Id id, const Pose<D, T>& pose) {
  if (!contains(id)) return detail::stale_id_error(id);
  if (auto ok = detail::check_pose(pose); !ok) return ok;
  state_->scene.teleport(id.index, pose);
  return {};
}

template <int D, class T>
  requires Space<D, T>
Result<void> World<D, T>::set_poses(const ListArg<Id>& ids, const ListArg<Pose<D, T>>& poses) {
  if (ids.span().size() != poses.span().size())
    return Error{ErrorCode::SizeMismatch, "there are " + std::to_string(ids.span().size()) +
                                              " ids but " + std::to_string(poses.span().size()) +
                                              " poses: the lists must have the same length"};
  for (std::size_t i = 0; i < ids.span().size(); ++i) {
    const Result<void> ok = contains(ids.span()[i]) ? detail::check_pose(poses.span()[i])
                                                    : detail::stale_id_error(ids.span()[i]);
    if (!ok)
      return Error{ok.error().code, "at index " + std::to_string(i) + ", " + ok.error().message, i};
  }
  state().scene.set_poses(ids.span(), poses.span());
  return {};
}

template <int D, class T>
  requires Space<D, T>
Result<void> World<D, T>::set_margin(Id id, T margin) {
  if (!contains(id)) return detail::stale_id_error(id);
  if (auto ok = check_margin("the body's margin", margin); !ok) return ok;
  state_->scene.set_margin(id.index, margin);
  return {};
}

template <int D, class T>
  requires Space<D, T>
Result<void> World<D, T>::set_ignored(Id a, Id b, bool ignored) {
  for (const Id id : {a, b}) {
    if (!contains(id)) return detail::stale_id_error(id);
  }
  if (a == b)
    return Error{ErrorCode::InvalidOption, "a body cannot ignore itself: both ids are the same"};
  state_->scene.set_ignored(a.index, b.index, ignored);
  return {};
}

template <int D, class T>
  requires Space<D, T>
Result<void> World<D, T>::set_position(Id id, const Vec<D, T>& position) {
  if (!contains(id)) return detail::stale_id_error(id);
  return set_pose(id, {position, state_->scene.sources[id.index].pose.rotation});
}

template <int D, class T>
  requires Space<D, T>
Result<void> World<D, T>::set_shape(Id id, const Shape<D, T>& shape) {
  if (!contains(id)) return detail::stale_id_error(id);
  if (auto ok = validate(shape); !ok) return ok;
  state_->scene.replace(id.index, shape, state_->scene.sources[id.index].pose,
                        state_->scene.bodies[id.index].options.unpacked());
  return {};
}

template <int D, class T>
  requires Space<D, T>
Result<void> World<D, T>::set_options(Id id, const BodyOptions& options) {
  if (!contains(id)) return detail::stale_id_error(id);
  state_->scene.replace(id.index, state_->scene.sources[id.index].shape,
                        state_->scene.sources[id.index].pose, options);
  return {};
}

template <int D, class T>
  requires Space<D, T>
bool World<D, T>::contains(Id id) const {
  return state_ && state_->scene.contains(id);
}

template <int D, class T>
  requires Space<D, T>
std::size_t World<D, T>::size() const {
  return state().scene.size();
}

template <int D, class T>
  requires Space<D, T>
std::vector<Id> World<D, T>::ids() const {
  const detail::Scene<D, T>& scene = state().scene;
  std::vector<Id> all;
  all.reserve(scene.size());
  for (std::uint32_t index = 0; index < scene.slots; ++index) {
    if (scene.sources[index].alive) all.push_back(scene.bodies[index].id);
  }
  return all;
}

template <int D, class T>
  requires Space<D, T>
Result<Pose<D, T>> World<D, T>::pose(Id id) const {
  if (!contains(id)) return detail::stale_id_error(id);
  return state_->scene.sources[id.index].pose;
}

template <int D, class T>
  requires Space<D, T>
Result<Shape<D, T>> World<D, T>::shape(Id id) const {
  if (!contains(id)) return detail::stale_id_error(id);
  return state_->scene.sources[id.index].shape;
}

template <int D, class T>
  requires Space<D, T>
Result<BodyOptions> World<D, T>::options(Id id) const {
  if (!contains(id)) return detail::stale_id_error(id);
  return state_->scene.bodies[id.index].options.unpacked();
}

CHOQUE_INSTANTIATE(class World);

}  // namespace choque
