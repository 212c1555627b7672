#include <stdexcept>

#include "answers.hpp"

namespace playground {
namespace {

Json answer(Request request) {
  const std::string question = request.word();
  if (question == "pair2") return pair_answer<2>(request);
  if (question == "pair3") return pair_answer<3>(request);
  if (question == "clipping2") return clipping_answer<2>(request);
  if (question == "clipping3") return clipping_answer<3>(request);
  if (question == "pick") return pick_answer(request);
  if (question == "surface") return surface_answer(request);
  if (question == "gjk") return gjk_answer(request);
  if (question == "sweep") return sweep_answer(request);
  if (question == "broadphase") return broadphase_answer(request);
  if (question == "lanes") return lanes_answer(request);
  if (question == "race") return race_answer(request);
  if (question == "level") return level_answer(request);
  if (question == "frame") return frame_answer(request);
  throw std::invalid_argument("no such question");
}

/// Those that a scene can meet. The page has words for each.
std::string cause_of(choque::ErrorCode code) {
  using enum choque::ErrorCode;
  if (code == NegativeSize) return "negative";
  if (code == Flat) return "flat";
  if (code == NotConvex) return "concave";
  if (code == SelfCrossing) return "crossing";
  return "range";
}

}  // namespace
}  // namespace playground

/// The page's only way in. The reply is JSON with a `value` or an `error`, and lasts until the next
/// call.
extern "C" const char* ask(const char* request) {
  using playground::Json;
  static Json reply;
  try {
    reply = Json::object({{"value", playground::answer(playground::Request(request))}});
  } catch (const playground::Refusal& refusal) {
    reply = Json::object(
        {{"error", std::string(refusal.what())},
         {"fault", Json::object({{"name", std::string(1, refusal.shape)},
                                 {"cause", playground::cause_of(refusal.code)},
                                 {"corner", refusal.index ? Json(*refusal.index) : Json()}})}});
  } catch (const std::exception& error) {
    reply = Json::object({{"error", std::string(error.what())}});
  }
  return reply.text().c_str();
}
