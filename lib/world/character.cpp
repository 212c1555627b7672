#include "world/character.hpp"

#include <algorithm>

#include "math/instantiate.hpp"
#include "query/composite/half_spaces.hpp"

namespace choque::detail {

template <int D, class T>
  requires Space<D, T>
Character<D, T>::Character(const Scene<D, T>& world, std::uint32_t index)
    : world_(&world),
      index_(index),
      pose_(world.sources[index].pose),
      placed_(world.bodies[index].placed),
      size_(max_abs(world.bodies[index].box.max - world.bodies[index].box.min)) {}

/// Less than any slack that a sweep of this body allows, so an overlap this small never catches.
template <int D, class T>
  requires Space<D, T>
double Character<D, T>::tolerance() const {
  const Point<D> anchor = anchor_of(ref(placed_));
  const Rounding rounding = Rounding::of<T>(anchor);
  return rounding.of_size * size_ / 4 + rounding.of_coordinates * rounding.origin / 2;
}

template <int D, class T>
  requires Space<D, T>
void Character<D, T>::move_by(const Point<D>& offset) {
  pose_.position = Vec<D, T>(Point<D>(pose_.position) + offset);
  placed_ = transformed(world_->sources[index_].shape, pose_);
}

template <int D, class T>
  requires Space<D, T>
bool Character<D, T>::is_blocked_by(const Body<D, T>& other) const {
  const auto [layer, mask, both] = world_->layers_met_by(world_->bodies[index_]);
  const bool looks = (mask & other.options.layer) != 0;
  const bool is_seen = (other.options.mask & layer) != 0;
  return !other.is(BodyKind::Trigger) && other.id.index != index_ &&
         (both ? looks && is_seen : looks || is_seen);
}

template <int D, class T>
  requires Space<D, T>
std::optional<BodySweepHit<D, T>> Character<D, T>::sweep(const Point<D>& motion) const {
  std::optional<BodySweepHit<D, T>> first;
  world_->along(safe_bounds(placed_), Vec<D, T>(motion), 1, [&](const Body<D, T>& other) {
    const auto hit = is_blocked_by(other) ? sweep(motion, other.id) : std::nullopt;
    if (hit && (!first || std::pair(hit->t, other.id) < std::pair(first->t, first->id)))
      first = {*hit, other.hit()};
    return first ? first->t : T(1);
  });
  return first;
}

template <int D, class T>
  requires Space<D, T>
std::optional<SweepHit<D, T>> Character<D, T>::sweep(const Point<D>& motion, Id against) const {
  return choque::sweep(placed_, Vec<D, T>(motion), world_->bodies[against.index].placed);
}

/// Deepest first. A push that the deeper ones already make needless is left out: it is the side of
/// a floor tile that the body barely reaches.
template <int D, class T>
  requires Space<D, T>
std::vector<Plane<D>> Character<D, T>::overlaps() const {
  std::vector<std::pair<Contact<D, T>, std::uint32_t>> contacts;
  const double least = tolerance();
  world_->near(safe_bounds(placed_), {~0U, ~0U, false}, [&](const Body<D, T>& other) {
    const auto contact = is_blocked_by(other) ? collide(placed_, other.placed) : std::nullopt;
    if (contact && contact->depth > least) contacts.emplace_back(*contact, other.id.index);
  });
  std::ranges::sort(contacts, {},
                    [](const auto& entry) { return std::pair(-entry.first.depth, entry.second); });

  std::vector<Plane<D>> planes;
  for (const auto& [contact, index] : contacts) {
    Character pushed = *this;
    pushed.move_by(nearest_behind<D>(planes, Point<D>(0)).value_or(Point<D>(0)));
    const auto remaining =
        planes.empty() ? contact : collide(pushed.placed_, world_->bodies[index].placed);
    if (remaining && remaining->depth > least)
      planes.push_back({Point<D>(contact.normal), -contact.depth});
  }
  return planes;
}

template <int D, class T>
  requires Space<D, T>
void Character<D, T>::recover(const Point<D>& up) {
  constexpr int max_pushes = 8;
  const Character start = *this;
  // The planes met so far, relative to the start: without them, pushes bounce around in a wedge.
  std::vector<Plane<D>> planes;
  for (int push = 0; push < max_pushes; ++push) {
    const std::vector<Plane<D>> found = overlaps();
    if (found.empty()) return;
    const Point<D> pushed = Point<D>(pose_.position) - Point<D>(start.pose_.position);
    for (const auto& [normal, offset] : found)
      planes.push_back({normal, offset + glm::dot(normal, pushed)});
    const std::optional<Point<D>> target = nearest_behind<D>(planes, Point<D>(0));
    if (!target) break;
    move_by(*target - pushed);
  }
  // What is left of an overlap after all those pushes is rounding, unless it is deep.
  const std::vector<Plane<D>> left = overlaps();
  if (left.empty() || -left[0].offset < size_ / 1024 + 16 * tolerance()) return;
  *this = start;
  dig_out(up);
}

/// Looks for free space along `up` and each axis, in growing steps, then sweeps back from it.
template <int D, class T>
  requires Space<D, T>
void Character<D, T>::dig_out(const Point<D>& up) {
  double reach = std::max(size_ / 16, -overlaps().front().offset);
  while (reach < limits::max_coordinate<T>) {
    for (int way = 0; way <= 2 * D; ++way) {
      const Point<D> offset =
          way == 0 ? up * reach : unit_axis<D>((way - 1) / 2, way % 2 == 0 ? -reach : reach);
      Character moved = *this;
      moved.move_by(offset);
      if (!moved.overlaps().empty()) continue;
      if (const auto hit = moved.sweep(-offset)) moved.move_by(-offset * double{hit->t});
      *this = moved;
      return;
    }
    reach *= 1.25;
  }
}

CHOQUE_INSTANTIATE(class Character);

}  // namespace choque::detail
