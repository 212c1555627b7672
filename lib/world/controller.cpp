#include <utility>

#include "choque/shapes/properties.hpp"
#include "math/instantiate.hpp"
#include "world/character/checks.hpp"
#include "world/character/recovery.hpp"
#include "world/character/walk.hpp"
#include "world/errors.hpp"
#include "world/state.hpp"

namespace choque {
namespace detail {

/// What one move tells the next. It holds only while the body is where that move left it.
template <int D, class T>
  requires Space<D, T>
struct Memory {
  Vec<D, T> position;
  Id floor;
  Pose<D, T> floor_pose;
  std::optional<Point<D>> squeeze;
  std::optional<double> dropping_from;  ///< A height.
  bool will_drop = false;
};

template <int D, class T>
  requires Space<D, T>
struct ControllerState {
  [[nodiscard]] std::optional<Memory<D, T>> recall(const Vec<D, T>& position) const {
    if (planned && planned->position == position) return planned;
    return made && made->position == position ? made : std::nullopt;
  }

  std::optional<Memory<D, T>> made;
  std::optional<Memory<D, T>> planned;  ///< The user may or may not carry it out.
  CharacterBuffers<D, T> buffers;
};

namespace {

template <int D, class T>
Result<void> check_options(const CharacterOptions<D, T>& options) {
  for (const auto& [name, length] :
       {std::pair("step_height", options.step_height), {"snap_distance", options.snap_distance}}) {
    if (length && !(*length >= 0 && *length <= limits::max_coordinate<T>))
      return Error{ErrorCode::InvalidOption, std::string("CharacterOptions::") + name + " is " +
                                                 to_text(*length) +
                                                 ", but must be from 0 to limits::max_coordinate"};
  }
  return check_slopes(options.up, options.max_slope, "CharacterOptions");
}

/// How far a point of a body has gone between two poses.
template <int D, class T>
Point<D> travel_of(const Point<D>& point, const Pose<D, T>& from, const Pose<D, T>& to) {
  const Basis<D> before(from.rotation.matrix());
  const Point<D> local = (point - Point<D>(from.position)) * before;
  return (Basis<D>(to.rotation.matrix()) - before) * local +
         (Point<D>(to.position) - Point<D>(from.position));
}

}  // namespace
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
  using detail::Point;
  if (!world.contains(id_)) return detail::stale_id_error(id_);
  if (auto ok = detail::check_motion(motion); !ok) return ok.error();
  if (auto ok = detail::check_options(options_); !ok) return ok.error();
  const detail::Scene<D, T>& scene = world.state().scene;
  const detail::BodySource<D, T>& source = scene.sources[id_.index];
  if (auto ok = detail::check_character(source.shape); !ok) return ok.error();
  const std::optional<detail::Memory<D, T>> last = state().recall(source.pose.position);
  const Point<D> wish(motion);
  const detail::Slopes<D> slopes(Point<D>(options_.up), options_.max_slope, true);
  detail::Surroundings<D, T> near(scene, id_.index, source.shape, slopes, 1.125 * glm::length(wish),
                                  state_->buffers);
  const auto [foot, head] = near.extent(slopes.up());
  const auto or_default = [height = head - foot](std::optional<T> length) {
    return length ? double{*length} : height / 5;
  };
  CharacterMove<D, T> moved;
  detail::Walk<D, T> walk(
      near, slopes,
      detail::Gait{or_default(options_.step_height), or_default(options_.snap_distance)}, moved);

  const bool stood = last && scene.contains(last->floor);
  if (stood) {
    const Point<D> sole = near.origin() + slopes.level(near.middle()) + slopes.up() * foot;
    const Point<D> offset =
        detail::travel_of(sole, last->floor_pose, scene.sources[last->floor.index].pose);
    if (offset != Point<D>(0)) walk.ride(scene.bodies[last->floor.index], offset);
  }
  detail::Memory<D, T> next{{}, {}, {}, walk.recover(last ? last->squeeze : std::nullopt), {}};
  const double start = slopes.rise(near.start());
  next.dropping_from = last && last->will_drop ? start + slopes.rise(walk.place())
                       : last                  ? last->dropping_from
                                               : std::nullopt;
  const double clearance = 2 * (near.foothold() + near.graze(slopes.up()));
  if (next.dropping_from) near.drops_above = *next.dropping_from - start - clearance;
  walk.move(wish, next.dropping_from ? std::optional(false)
                  : stood            ? std::optional(true)
                                     : std::nullopt);

  next.position = moved.position;
  if (moved.floor)
    next = {moved.position,
            moved.floor->id,
            scene.sources[moved.floor->id.index].pose,
            next.squeeze,
            {}};
  if (next.dropping_from &&
      std::abs(start + slopes.rise(walk.place()) - *next.dropping_from) > clearance)
    next.dropping_from.reset();
  state_->made = last;
  state_->planned = next;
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
  if (state_ && state_->made) state_->made->will_drop = true;
  if (state_ && state_->planned) state_->planned->will_drop = true;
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
    detail::Surroundings<D, T> near(scene, id_.index, shape, slopes, 0, state().buffers);
    const double distance = detail::Recovery<D, T>(near, lift).distance_out(slopes.up());
    fits = distance <= near.size();
    if (fits) lift = slopes.up() * distance;
    near.for_each_overlap(lift, [&](const detail::Obstacle<D, T>&) { fits = false; });
  }
  // The old shape must be able to make the lift, or the new one would be on top of a ceiling.
  detail::Blockers<D, T> overhead;
  if (!fits || detail::Surroundings<D, T>(scene, id_.index, source.shape, slopes, glm::length(lift),
                                          state_->buffers)
                       .cast(Point<D>(0), lift, overhead) < 1)
    return Error{ErrorCode::NoRoom,
                 "there is no room for the new shape: it would overlap a solid body"};

  const Pose<D, T> pose{Vec<D, T>(Point<D>(source.pose.position) + lift), source.pose.rotation};
  if (auto ok = detail::check_pose(pose); !ok) return ok;
  std::optional<detail::Memory<D, T>> memory = state_->recall(source.pose.position);
  scene.replace(id_.index, shape, pose, scene.bodies[id_.index].options.unpacked());
  if (memory) memory->position = pose.position;
  state_->made = memory;
  state_->planned.reset();
  return {};
}

CHOQUE_INSTANTIATE(class CharacterController);

}  // namespace choque
