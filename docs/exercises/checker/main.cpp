#include <map>

#include "checker/checker.hpp"
#include "support/dice.hpp"

namespace checker {
namespace {

constexpr std::size_t random_cases = 3000;

Outcome judge(const Exercise& exercise, const Numbers& numbers) {
  Case drawn(numbers);
  return exercise.judge(drawn);
}

std::vector<Numbers> simpler_cases(const Numbers& numbers) {
  std::vector<Numbers> simpler;
  for (std::ptrdiff_t at = 0; at < std::ssize(numbers); ++at) {
    for (const std::ptrdiff_t run : {6, 4, 1}) {
      Numbers& shorter = simpler.emplace_back(numbers);
      shorter.erase(shorter.begin() + at,
                    shorter.begin() + std::min(at + run, std::ssize(numbers)));
    }
  }
  for (std::size_t at = 0; at < numbers.size(); ++at) {
    if (numbers[at] == 0) continue;
    for (const int value : {0, numbers[at] - (numbers[at] > 0 ? 1 : -1)})
      simpler.emplace_back(numbers)[at] = value;
  }
  return simpler;
}

/// Simplifies a case for as long as it still fails with that hint.
Numbers shrunk(const Exercise& exercise, Numbers numbers, const std::string& hint) {
  while (true) {
    const std::vector<Numbers> simpler = simpler_cases(numbers);
    const auto failing = std::ranges::find_if(simpler, [&](const Numbers& candidate) {
      const Outcome outcome = judge(exercise, candidate);
      return outcome && outcome->hint == hint;
    });
    if (failing == simpler.end()) return numbers;
    numbers = *failing;
  }
}

int check(const Exercise& exercise) {
  std::vector<Numbers> cases = exercise.fixed;
  test::Dice dice(1);
  while (cases.size() < exercise.fixed.size() + random_cases) {
    const int reach = dice.pick({2, 4, 6});
    for (int& number : cases.emplace_back(exercise.numbers))
      number = static_cast<int>(dice.whole(-reach, reach));
  }
  std::map<std::string, std::vector<Numbers>> failures;
  std::size_t failed = 0;
  for (const Numbers& numbers : cases) {
    if (const Outcome outcome = judge(exercise, numbers)) {
      failures[outcome->hint].push_back(numbers);
      ++failed;
    }
  }
  if (failed == 0) {
    docs::say("Passed: all ", cases.size(), " cases.");
    if (exercise.finish != nullptr) exercise.finish();
    return 0;
  }

  // One case may fit several mistakes by chance. The commonest hint is the one to trust, but
  // touching is to blame only if nothing else fails.
  if (failures.size() > 1) failures.erase(touching_hint);
  const auto& [hint, alike] = *std::ranges::max_element(
      failures, {}, [](const auto& entry) { return entry.second.size(); });
  const Failure failure = *judge(exercise, shrunk(exercise, alike.front(), hint));
  docs::say("Not yet: ", failed, " of ", cases.size(), " cases fail. The smallest found:");
  docs::say("  input     ", failure.input);
  docs::say("  expected  ", failure.expected);
  docs::say("  got       ", failure.got);
  docs::say("Hint: ", hint);
  if (failure.picture) docs::save("failure.svg", failure.picture());
  return 1;
}

}  // namespace
}  // namespace checker

int main() { return checker::check(checker::exercise()); }
