#include "trials/scene.hpp"
#include "trials/trials.hpp"

namespace choque::test {
namespace {

template <int D, class T>
struct Swing {
  Pose<D, T> from;
  Vec<D, T> travel;
  Vec<3, T> axis;
  T angle;

  [[nodiscard]] Pose<D, T> at(double t) const {
    const auto share = static_cast<T>(t);
    if constexpr (D == 2)
      return {from.position + travel * share,
              Rotation<2, T>::from_angle(angle * share) * from.rotation};
    if constexpr (D == 3)
      return {from.position + travel * share,
              Rotation<3, T>::from_axis_angle(axis, angle * share) * from.rotation};
  }
};

template <int D, class T>
bool check_against_samples(Dice& dice) {
  Stage<D, T> stage(dice);
  const Pose<D, T> from = stage.pose();
  const Shape<D, T> a = transformed(any_shape(stage), inverse(from));
  const Shape<D, T> drawn = any_shape(stage);
  const Shape<D, T> b = shifted(drawn, stage.offset() * T(2));
  const Vec<D, T> travel = dice.times(stage.offset(), {0, 3});
  const Vec<3, T> axis = dice.one_in(2) ? Vec<3, T>(0, 0, 1) : dice.direction<3, T>();
  const Swing<D, T> swing{from, travel, axis, static_cast<T>(dice.uniform(-3, 3))};
  const Scene<D, T> scene(transformed(a, from), b);
  if (scene.unbounded() || !validate(a)) return false;
  const Real error = 4 * scene.error + 1e-4 * stage.scale;
  if (scene.truth.length <= error) return false;
  const auto hit = sweep_turning(a, from, swing.at(1), b);
  scene.described("", [&] {
    for (int sample = 0; sample <= 100; ++sample) {
      const auto contact =
          collide(transformed(a, swing.at((hit ? double{hit->t} : 1) * sample / 100)), b);
      if (contact) require_at_most(contact->depth, error, "the depth before the impact");
    }
    // The reference is too slow for every sample.
    for (const double share : {0.25, 0.5, 0.75, 1.0}) {
      const Scene<D, T> sample(transformed(a, swing.at((hit ? double{hit->t} : 1) * share)), b);
      require_at_most(-sample.truth.length, error, "the true depth before the impact");
    }
    if (!hit) return;
    const Scene<D, T> arrived(transformed(a, swing.at(hit->t)), b);
    const Solids piece_a{arrived.solid_a.at(hit->part_a)};
    const Solids piece_b{arrived.solid_b.at(hit->part_b)};
    require_near(gap(piece_a, piece_b).length, 0, error, "the gap at the impact");
    require_at_most(std::max(gap(piece_a, spot(hit->point)), gap(piece_b, spot(hit->point))), error,
                    "the gap at its point");
    unit_normal(hit->normal);
  });
  return hit.has_value();
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
void Trials<D, T>::turning(Dice& dice, Tally& tally) {
  ++(check_against_samples<D, T>(dice) ? tally.hits : tally.misses);
}

CHOQUE_TRIAL(turning, Dice&, Tally&);

}  // namespace choque::test
