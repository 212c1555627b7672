#include "math/instantiate.hpp"
#include "world/character/checks.hpp"
#include "world/character/walk.hpp"
#include "world/errors.hpp"
#include "world/state.hpp"

namespace choque {

template <int D, class T>
  requires Space<D, T>
Result<SlideResult<D, T>> World<D, T>::move_and_slide(Id id, const Vec<D, T>& motion,
                                                      const SlideOptions<D, T>& options) {
  if (!contains(id)) return detail::stale_id_error(id);
  if (auto ok = detail::check_motion(motion); !ok) return ok.error();
  if (auto ok = detail::check_slopes(options.up, options.max_slope, "SlideOptions"); !ok)
    return ok.error();
  detail::Scene<D, T>& scene = state_->scene;
  const detail::BodySource<D, T>& source = scene.sources[id.index];
  if (auto ok = detail::check_character(source.shape); !ok) return ok.error();
  const detail::Point<D> wish(motion);
  const detail::Slopes<D> slopes(detail::Point<D>(options.up), options.max_slope, false);
  detail::Surroundings<D, T> near(scene, id.index, source.shape, slopes, glm::length(wish),
                                  state_->sliding);

  std::vector<detail::Squeeze<D, T>>& squeezes = state_->squeezes;
  std::optional<detail::Point<D>> squeeze;
  for (const detail::Squeeze<D, T>& each : squeezes) {
    if (each.id == id && each.position == source.pose.position) squeeze = each.direction;
  }
  CharacterMove<D, T> moved;
  detail::Walk<D, T> walk(near, slopes, std::nullopt, moved);
  squeeze = walk.recover(squeeze);
  walk.move(wish, std::nullopt);

  if (squeeze) detail::make_room(squeezes, squeezes.size() + 1);
  if (auto ok = set_position(id, moved.position); !ok) return ok.error();
  std::erase_if(squeezes, [&](const detail::Squeeze<D, T>& each) {
    return each.id == id || !contains(each.id);
  });
  if (squeeze) squeezes.push_back({id, moved.position, *squeeze});
  return SlideResult<D, T>(moved);
}

#define CHOQUE_SLIDE(D, T)                                                             \
  template Result<SlideResult<D, T>> World<D, T>::move_and_slide(Id, const Vec<D, T>&, \
                                                                 const SlideOptions<D, T>&);
CHOQUE_FOR_EACH_SPACE(CHOQUE_SLIDE)

}  // namespace choque
