#include <bit>
#include <cstdint>

#include "peers/contest.hpp"

namespace choque::bench {
namespace {

/// Reads `N` columns side by side. It is built for this very CPU, and the compiler vectorises it.
template <std::size_t N>
std::uint32_t read_columns(const float* first, std::size_t stride, std::size_t count) {
  std::uint32_t bits = 0;
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t column = 0; column < N; ++column)
      bits ^= std::bit_cast<std::uint32_t>(first[column * stride + i]);
  }
  return bits;
}

template <BatchShape S>
void enter(const Batch<S>* batch, Entrants& entrants) {
  if (batch == nullptr) return;
  constexpr std::size_t columns = Batch<S>::column_count;
  entrants.push_back({"reading by column", [batch](Answers answers) {
                        answers[0] = static_cast<float>(
                            read_columns<columns>(batch->data(), batch->capacity(), batch->size()));
                      }});
  entrants.push_back({"reading in order", [batch](Answers answers) {
                        answers[0] = static_cast<float>(
                            read_columns<1>(batch->data(), 0, columns * batch->size()));
                      }});
}

}  // namespace

void enter_plain_reads(Question /*question*/, const Input& input, Entrants& entrants) {
  enter(std::get_if<SphereBatch<3>>(&input), entrants);
  enter(std::get_if<AabbBatch<3>>(&input), entrants);
}

}  // namespace choque::bench
