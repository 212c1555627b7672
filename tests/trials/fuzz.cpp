#include <cstddef>
#include <cstdint>

#include "support/generators.hpp"
#include "trials/trials.hpp"

/// The libFuzzer entry. CHOQUE_FUZZ names the subject that this program tries.
namespace choque::test {
namespace {

enum class Subject { hull, outline, mesh, world, character, pairs };

template <int D, class T>
void try_pairs(Dice& dice) {
  const std::size_t a = dice.below(generators<D, T>().size());
  const std::size_t b = dice.below(generators<D, T>().size());
  Tally tally;
  const std::size_t query = dice.below(5);
  if (query == 0) Trials<D, T>::pair(dice, a, b, tally);
  if (query == 1) Trials<D, T>::sweep(dice, a, b, tally);
  if (query == 2) Trials<D, T>::ray(dice, a, tally);
  if (query == 3) Trials<D, T>::bad_pair(dice);
  if (query == 4) Trials<D, T>::turning(dice, tally);
}

template <int D, class T>
void try_subject(Subject subject, Dice& dice) {
  if (subject == Subject::hull) Trials<D, T>::hull(dice);
  if (subject == Subject::outline) outline_trial<T>(dice);
  if (subject == Subject::mesh) mesh_trial<T>(dice);
  if (subject == Subject::world) Trials<D, T>::world(dice);
  if (subject == Subject::character) Trials<D, T>::character(dice);
  if (subject == Subject::pairs) try_pairs<D, T>(dice);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer sets the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  Dice dice({data, size});
  dice.pick<void (*)(Subject, Dice&)>({try_subject<2, float>, try_subject<2, double>,
                                       try_subject<3, float>, try_subject<3, double>})(
      Subject::CHOQUE_FUZZ, dice);
  return 0;
}

}  // namespace choque::test
