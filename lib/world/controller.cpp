#include <utility>

#include "choque/shapes/properties.hpp"
#include "math/instantiate.hpp"
#include "world/character/checks.hpp"
#include "world/character/move.hpp"
#include "world/character/recovery.hpp"
#include "world/errors.hpp"
#include "world/state.hpp"

namespace choque {
namespace detail {

template <int D, class T>
  requires Space<D, T>
struct ControllerState {
  /// Makes `made` the memory of the move that ended here, if there is one.
  Memory<D, T>* recall(const Vec<D, T>& position) {
    if (planned.position == position) {
      std::swap(made, planned);
      planned.position.reset();
    }
    return made.position == position ? &made : nullptr;
  }

  Memory<D, T> made;
  Memory<D, T> planned;  ///< The user may or may not carry it out.
  CharacterBuffers<D, T> buffers;
};

}  // namespace detail

template <int D, class T>
  requires Space<D, T>
CharacterController<D, T>::CharacterController(Id id, const CharacterOptions<D, T>& options)
    : id_(id), options_(options) {}

template <int D, class T>
  requires Space<D, T>
CharacterController<D, T>::CharacterController(const CharacterController& other)
    : id_(other.id_),
      options_(other.options_),
      state_(other.state_ ? std::make_unique<detail::ControllerState<D, T>>(*other.state_)
                          : nullptr) {}

template <int D, class T>
  requires Space<D, T>
CharacterController<D, T>::CharacterController(CharacterController&&) noexcept = default;

template <int D, class T>
  requires Space<D, T>
CharacterController<D, T>& CharacterController<D, T>::operator=(
    CharacterController other) noexcept {
  id_ = other.id_;
  options_ = other.options_;
  state_.swap(other.state_);
  return *this;
}

template <int D, class T>
  requires Space<D, T>
CharacterController<D, T>::~CharacterController() = default;

template <int D, class T>
  requires Space<D, T>
detail::ControllerState<D, T>& CharacterController<D, T>::state() {
  if (!state_) state_ = std::make_unique<detail::ControllerState<D, T>>();
  return *state_;
}

template <int D, class T>
  requires Space<D, T>
Result<CharacterMove<D, T>> CharacterController<D, T>::plan(const World<D, T>& world,
                                                            const Vec<D, T>& motion) {
  if (!world.contains(id_)) return detail::stale_id_error(id_);
  const detail::Scene<D, T>& scene = world.state().scene;
  const detail::Memory<D, T>* last = state().recall(scene.sources[id_.index].pose.position);
  Result<CharacterMove<D, T>> moved = detail::plan_move(
      scene, id_, motion, options_, detail::Extras::On, last, state_->planned, state_->buffers);
  if (moved && last == nullptr) state_->made.position.reset();
  return moved;
}

template <int D, class T>
  requires Space<D, T>
Result<CharacterMove<D, T>> CharacterController<D, T>::move(World<D, T>& world,
                                                            const Vec<D, T>& motion) {
  Result<CharacterMove<D, T>> moved = plan(world, motion);
  if (!moved) return moved;
  if (auto ok = world.set_position(id_, moved->position); !ok) return ok.error();
  return moved;
}

template <int D, class T>
  requires Space<D, T>
void CharacterController<D, T>::drop_through() {
  if (state_) state_->made.will_drop = state_->planned.will_drop = true;
}

template <int D, class T>
  requires Space<D, T>
Result<void> CharacterController<D, T>::set_shape(World<D, T>& world, const Shape<D, T>& shape) {
  using detail::Point;
  if (!world.contains(id_)) return detail::stale_id_error(id_);
  if (auto ok = validate(shape); !ok) return ok;
  if (auto ok = detail::check_options(options_); !ok) return ok;
  detail::Scene<D, T>& scene = world.state().scene;
  const detail::BodySource<D, T>& source = scene.sources[id_.index];
  for (const Shape<D, T>* each : {&shape, &source.shape}) {
    if (auto ok = detail::check_character(*each); !ok) return ok;
  }
  const detail::Slopes<D> slopes(Point<D>(options_.up), options_.max_slope, true);
  Point<D> lift(0);
  bool fits = true;
  {
    detail::Surroundings<D, T> near(scene, id_.index, shape, slopes, options_.accept, 0,
                                    state().buffers);
    const double distance = detail::Recovery<D, T>(near, lift).distance_out(slopes.up());
    fits = distance <= near.size();
    if (fits) lift = slopes.up() * distance;
    near.for_each_overlap(lift, [&](const detail::Obstacle<D, T>&) { fits = false; });
  }
  // The old shape must be able to make the lift, or the new one would be on top of a ceiling.
  detail::Blockers<D, T> overhead;
  if (!fits || detail::Surroundings<D, T>(scene, id_.index, source.shape, slopes, options_.accept,
                                          glm::length(lift), state_->buffers)
                       .cast(Point<D>(0), lift, overhead, {}) < 1)
    return Error{ErrorCode::NoRoom,
                 "there is no room for the new shape: it would overlap a solid body"};

  const Pose<D, T> pose{Vec<D, T>(Point<D>(source.pose.position) + lift), source.pose.rotation};
  if (auto ok = detail::check_pose(pose); !ok) return ok;
  const bool remembers = state_->recall(source.pose.position) != nullptr;
  scene.replace(id_.index, shape, pose, scene.bodies[id_.index].options.unpacked());
  state_->made.position = remembers ? std::optional(pose.position) : std::nullopt;
  state_->planned.position.reset();
  return {};
}

CHOQUE_INSTANTIATE(class CharacterController);

}  // namespace choque
