#include <emscripten/bind.h>

#include <stdexcept>

#include "answers.hpp"
#include "shapes.hpp"

namespace playground {
namespace {

using namespace choque;

/// Those that a scene can meet. The page has words for each.
std::string cause_of(ErrorCode code) {
  using enum ErrorCode;
  if (code == NegativeSize) return "negative";
  if (code == Flat) return "flat";
  if (code == NotConvex) return "concave";
  if (code == SelfCrossing) return "crossing";
  return "range";
}

/// Gives a `value` or an `error`. An exception that reached the page would leave the module's
/// stack as it was at the throw.
template <auto Answer, class... Arguments>
val guarded(Arguments... arguments) {
  try {
    return object({{"value", Answer(arguments...)}});
  } catch (const Refusal& refusal) {
    const val fault = object({{"name", std::string(1, refusal.shape)},
                              {"cause", cause_of(refusal.code)},
                              {"corner", refusal.index ? val(*refusal.index) : val::null()}});
    return object({{"error", std::string(refusal.what())}, {"fault", fault}});
  } catch (const std::exception& error) {
    return object({{"error", std::string(error.what())}});
  }
}

template <auto Answer>
void offer(const char* name) {
  [name]<class... Arguments>(val (*)(Arguments...)) {
    emscripten::function(name, &guarded<Answer, Arguments...>);
  }(Answer);
}

EMSCRIPTEN_BINDINGS(engine) {
  using emscripten::value_array, emscripten::value_object;
  value_array<Vec<2>>("Vec2").element(&Vec<2>::x).element(&Vec<2>::y);
  value_array<Vec<3>>("Vec3").element(&Vec<3>::x).element(&Vec<3>::y).element(&Vec<3>::z);
  value_array<Interval<float>>("Interval")
      .element(&Interval<float>::min)
      .element(&Interval<float>::max);
  value_object<Aabb<2>>("Aabb2").field("min", &Aabb<2>::min).field("max", &Aabb<2>::max);
  value_object<Aabb<3>>("Aabb3").field("min", &Aabb<3>::min).field("max", &Aabb<3>::max);

  offer<pair_answer<2>>("pair2");
  offer<pair_answer<3>>("pair3");
  offer<clipping_answer<2>>("clipping2");
  offer<clipping_answer<3>>("clipping3");
  offer<pick_answer>("pick");
  offer<surface_answer>("surface");
  offer<gjk_answer>("gjk");
  offer<sweep_answer>("sweep");
  offer<broadphase_answer>("broadphase");
  offer<lanes_answer>("lanes");
  offer<race_answer>("race");
  offer<level_answer>("level");
  offer<frame_answer>("frame");
}

}  // namespace
}  // namespace playground
