#include <array>
#include <cmath>
#include <numbers>

#include "math/checks.hpp"
#include "math/instantiate.hpp"
#include "query/composite/half_spaces.hpp"
#include "world/character.hpp"
#include "world/errors.hpp"
#include "world/state.hpp"

namespace choque {
namespace detail {
namespace {

constexpr std::size_t max_impacts = 12;

/// One call of `move_and_slide`.
///
/// Every leg aims at what is left of the motion as it was asked for, as far as the surfaces in
/// touch allow. Aiming along the previous slide instead is what makes characters jitter in corners.
template <int D, class T>
class Slide {
 public:
  Slide(Character<D, T>& character, const SlideOptions<D, T>& options)
      : character_(character),
        up_(unit_or(Point<D>(options.up), Point<D>(0))),
        // The margin keeps a slope of exactly `max_slope` a floor.
        floor_cosine_(std::max(std::cos(double{options.max_slope} + 1e-3), 1e-3)) {}

  SlideResult<D, T> run(Point<D> motion) {
    const bool rising = glm::dot(motion, up_) > 0;
    const bool straight_down = glm::dot(unit_or(motion, Point<D>(0)), up_) < -1 + 1e-10;
    character_.recover(up_);
    grounded_ = floor_below().has_value();
    for (std::size_t impact = 0; impact < max_impacts; ++impact) {
      const Point<D> step = allowed(motion, blockers_.size());
      if (max_abs(step) <= 1e-6 * max_abs(motion)) break;
      const std::optional<BodySweepHit<D, T>> hit = character_.sweep(step);
      const double share = hit ? double{hit->t} : 1;
      advance(step * share);
      if (!hit) break;
      motion *= 1 - share;
      add_blocker({-Point<D>(hit->normal), hit->id}, motion);
      if (straight_down && is_floor(blockers_.back().normal)) break;
    }
    note_blockers();
    if (!result_.on_floor && !rising) {
      if (const std::optional<Point<D>> floor = floor_below()) note(*floor);
    }
    result_.position = character_.pose().position;
    return result_;
  }

 private:
  struct Blocker {
    Point<D> normal;  ///< Out of its surface.
    Id id;
  };

  [[nodiscard]] bool is_floor(const Point<D>& normal) const {
    return glm::dot(normal, up_) >= floor_cosine_;
  }

  [[nodiscard]] std::optional<Point<D>> floor_below() const {
    const auto hit = character_.sweep(up_ * (-64 * character_.tolerance()));
    if (hit && is_floor(-Point<D>(hit->normal))) return -Point<D>(hit->normal);
    return std::nullopt;
  }

  /// The nearest thing to `motion` that the blockers allow, leaving out one of them.
  [[nodiscard]] Point<D> allowed(const Point<D>& motion, std::size_t except) const {
    std::array<Plane<D>, 2 * max_impacts> planes;
    std::size_t count = 0;
    for (std::size_t i = 0; i < blockers_.size(); ++i) {
      if (i == except) continue;
      const Point<D>& normal = blockers_[i].normal;
      planes[count++] = {-normal, 0};
      // To a character on the ground, a slope too steep to stand on is upright.
      const double lift = glm::dot(normal, up_);
      if (grounded_ && lift > 1e-3 && !is_floor(normal))
        planes[count++] = {unit_or(up_ * lift - normal), 0};
    }
    return nearest_behind<D>({planes.data(), count}, motion).value_or(Point<D>(0));
  }

  void advance(const Point<D>& offset) {
    character_.move_by(offset);
    if (max_abs(offset) <= 16 * character_.tolerance()) return;
    note_blockers();
    character_.recover(up_);
  }

  /// Drops the earlier blockers that would not stop the motion any more: those left behind, and
  /// the side of the next tile, which blocks only a motion that the floor already forbids.
  void add_blocker(const Blocker& blocker, const Point<D>& motion) {
    blockers_.push_back(blocker);
    grounded_ = grounded_ || is_floor(blocker.normal);
    for (std::size_t i = blockers_.size() - 1; i-- > 0;) {
      const Point<D> step = allowed(motion, i);
      const auto hit = character_.sweep(step, blockers_[i].id);
      if (hit && max_abs(step) * hit->t <= 16 * character_.tolerance()) continue;
      blockers_.erase(blockers_.begin() + static_cast<std::ptrdiff_t>(i));
    }
  }

  void note_blockers() {
    for (const Blocker& blocker : blockers_) note(blocker.normal);
  }

  void note(const Point<D>& normal) {
    if (is_floor(normal)) {
      result_.on_floor = true;
      result_.floor_normal = normal;
    } else if (is_floor(-normal)) {
      result_.on_ceiling = true;
    } else {
      result_.on_wall = true;
      result_.wall_normal = normal;
    }
  }

  Character<D, T>& character_;
  Point<D> up_;
  double floor_cosine_;
  bool grounded_ = false;
  std::vector<Blocker> blockers_;
  SlideResult<D, T> result_;
};

template <int D, class T>
Result<void> check_slide(const Vec<D, T>& motion, const SlideOptions<D, T>& options) {
  if (auto ok = check_point(motion); !ok) return about("the motion", ok.error());
  if (auto ok = check_point(options.up); !ok) return about("SlideOptions::up", ok.error());
  if (options.max_slope >= 0 && options.max_slope <= std::numbers::pi_v<T> / 2) return {};
  return Error{ErrorCode::InvalidOption, "SlideOptions::max_slope is " +
                                             to_text(options.max_slope) +
                                             ", but must be from 0 to pi / 2, in radians"};
}

}  // namespace
}  // namespace detail

template <int D, class T>
  requires Space<D, T>
Result<SlideResult<D, T>> World<D, T>::move_and_slide(Id id, const Vec<D, T>& motion,
                                                      const SlideOptions<D, T>& options) {
  if (!contains(id)) return detail::stale_id_error(id);
  if (auto ok = detail::check_slide(motion, options); !ok) return ok.error();
  detail::Character<D, T> character(state().scene, id.index);
  const SlideResult<D, T> result =
      detail::Slide<D, T>(character, options).run(detail::Point<D>(motion));
  if (auto ok = set_pose(id, character.pose()); !ok) return ok.error();
  return result;
}

#define CHOQUE_SLIDE(D, T)                                                             \
  template Result<SlideResult<D, T>> World<D, T>::move_and_slide(Id, const Vec<D, T>&, \
                                                                 const SlideOptions<D, T>&);
CHOQUE_FOR_EACH_SPACE(CHOQUE_SLIDE)

}  // namespace choque
