#include "math/instantiate.hpp"
#include "world/character/move.hpp"
#include "world/errors.hpp"
#include "world/state.hpp"

namespace choque {

template <int D, class T>
  requires Space<D, T>
Result<SlideResult<D, T>> World<D, T>::move_and_slide(Id id, const Vec<D, T>& motion,
                                                      const SlideOptions<D, T>& options) {
  if (!contains(id)) return detail::stale_id_error(id);
  std::vector<detail::Squeeze<D, T>>& squeezes = state_->squeezes;
  detail::Memory<D, T> last;
  for (const detail::Squeeze<D, T>& each : squeezes) {
    if (each.id == id && each.position == state_->scene.sources[id.index].pose.position)
      last.squeeze = each.direction;
  }
  detail::Memory<D, T> next;
  const Result<CharacterMove<D, T>> moved =
      detail::plan_move<D, T>(state_->scene, id, motion, {options.up, options.max_slope},
                              detail::Extras::Off, &last, next, state_->sliding);
  if (!moved) return moved.error();

  if (next.squeeze) detail::make_room(squeezes, squeezes.size() + 1);
  if (auto ok = set_position(id, moved->position); !ok) return ok.error();
  std::erase_if(squeezes, [&](const detail::Squeeze<D, T>& each) {
    return each.id == id || !contains(each.id);
  });
  if (next.squeeze) squeezes.push_back({id, moved->position, *next.squeeze});
  return SlideResult<D, T>(*moved);
}

#define CHOQUE_SLIDE(D, T)                                                             \
  template Result<SlideResult<D, T>> World<D, T>::move_and_slide(Id, const Vec<D, T>&, \
                                                                 const SlideOptions<D, T>&);
CHOQUE_FOR_EACH_SPACE(CHOQUE_SLIDE)

}  // namespace choque
