#include "world/character/move.hpp"

#include "choque/shapes/properties.hpp"
#include "math/instantiate.hpp"
#include "world/character/checks.hpp"
#include "world/character/walk.hpp"

namespace choque::detail {
namespace {

/// Going up a gentle slope at a steady pace lengthens a motion by no more than this.
constexpr double usual_lengthening = 1.125;

/// The default step and snap, as a share of the character's height: about a person's knee.
constexpr double default_step = 1.0 / 5;

/// A solid surface that it is buried in counts as having moved it to the way out.
template <int D, class T>
void add_burials(const Body<D, T>& self, const Surroundings<D, T>& near, Point<D>& taken,
                 std::vector<MovedBody<D, T>>& moved) {
  for (const Body<D, T>* body : near.bodies()) {
    if (!has_fill(ref(body->placed)) || body->options.one_way ||
        std::ranges::find(moved, body, &MovedBody<D, T>::body) != moved.end())
      continue;
    const Shape<D, T> there = transformed(self.placed, {Vec<D, T>(taken)});
    if (const auto burial = burial_of(ref(body->placed), ref(there))) {
      taken += Point<D>(burial->contact.normal * burial->contact.depth);
      moved.push_back({body, taken});
    }
  }
}

}  // namespace

template <int D, class T>
Result<CharacterMove<D, T>> plan_move(const Scene<D, T>& scene, Id id, const Vec<D, T>& motion,
                                      const CharacterOptions<D, T>& options, Extras extras,
                                      const Memory<D, T>* last, Memory<D, T>& next,
                                      CharacterBuffers<D, T>& buffers) {
  const bool full = extras == Extras::On;
  const BodySource<D, T>& source = scene.sources[id.index];
  if (auto ok = check_motion(motion); !ok) return ok.error();
  if (auto ok = check_options(options, full ? "CharacterOptions" : "SlideOptions"); !ok)
    return ok.error();
  if (auto ok = check_character(source.shape); !ok) return ok.error();
  next.position.reset();

  const Point<D> wish(motion);
  const Slopes<D> slopes(Point<D>(options.up), options.max_slope, full);
  Surroundings<D, T> near(scene, id.index, source.shape, slopes, options.accept,
                          (full ? usual_lengthening : 1) * glm::length(wish), buffers);
  std::optional<Gait> gait;
  if (full) {
    const auto [foot, head] = near.extent(slopes.up());
    const double usual = (head - foot) * default_step;
    gait = {options.step_height ? *options.step_height : usual,
            options.snap_distance ? *options.snap_distance : usual};
  }
  CharacterMove<D, T> moved;
  Walk<D, T> walk(near, slopes, gait, moved);

  buffers.moved.clear();
  Point<D> taken = last != nullptr ? last->find_moved(scene, id.index, near, buffers, moved.carried)
                                   : Point<D>(0);
  add_burials(scene.bodies[id.index], near, taken, buffers.moved);
  next.dropping_from = last != nullptr ? last->dropping_from : std::nullopt;
  next.squeeze = walk.give_way(taken, buffers.moved, last != nullptr ? last->squeeze : std::nullopt,
                               next.dropping_from.has_value());

  // It has dropped through a one-way floor once it is too deep to be held again.
  const double start = slopes.rise(near.start());
  const double clearance = of_both(near.foothold() + near.graze(slopes.up()));
  if (last != nullptr && last->will_drop) next.dropping_from = start + slopes.rise(walk.place());
  std::optional<bool> grounded;
  if (next.dropping_from || (last != nullptr && scene.contains(last->floor)))
    grounded = !next.dropping_from;
  walk.move(wish, grounded,
            next.dropping_from ? *next.dropping_from - start - clearance : infinity);

  if (next.dropping_from && (moved.floor || std::abs(start + slopes.rise(walk.place()) -
                                                     *next.dropping_from) > clearance))
    next.dropping_from.reset();
  next.will_drop = false;
  next.floor = moved.floor ? moved.floor->id : Id{};
  if (full) next.look_around(scene, id.index, near, walk.place());
  next.position = moved.position;
  return moved;
}

#define CHOQUE_PLAN_MOVE(D, T)                                                         \
  template Result<CharacterMove<D, T>> plan_move(                                      \
      const Scene<D, T>&, Id, const Vec<D, T>&, const CharacterOptions<D, T>&, Extras, \
      const Memory<D, T>*, Memory<D, T>&, CharacterBuffers<D, T>&);
CHOQUE_FOR_EACH_SPACE(CHOQUE_PLAN_MOVE)

}  // namespace choque::detail
