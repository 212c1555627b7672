#include "choque/broad/pairs.hpp"

#include <algorithm>
#include <string>

#include "broad/pair_search.hpp"
#include "math/instantiate.hpp"

namespace choque {

template <int D, class T>
  requires Space<D, T>
struct PairFinder<D, T>::Buffers {
  Result<std::span<const Pair>> collect(Boxes first, const Boxes* second,
                                        const PairOptions& options) {
    bool fits = true;
    pending.clear();
    const auto store = [&](std::span<const Pair> run) {
      fits = run.size() <= options.max_pairs - pending.size();
      if (fits) pending.insert(pending.end(), run.begin(), run.end());
      return fits;
    };
    if (auto ok = search.run(first, second, options.isa, store); !ok) return ok.error();
    if (!fits) {
      pending = std::vector<Pair>();
      return Error{ErrorCode::LimitExceeded,
                   "more boxes overlap than the limit of " + std::to_string(options.max_pairs) +
                       " pairs: raise PairOptions::max_pairs, or use for_each_pair"};
    }
    // The two buffers take turns, so both need the room. The last result goes only once it is safe.
    if (pairs.capacity() < pending.capacity()) {
      std::vector<Pair> spare;
      spare.reserve(pending.capacity());
      pairs = std::move(spare);
    }
    pairs.swap(pending);
    return std::span<const Pair>(pairs);
  }

  Result<void> stream(Boxes first, const Boxes* second, Isa isa, Visitor visit) {
    return search.run(first, second, isa,
                      [&](std::span<const Pair> run) { return std::ranges::all_of(run, visit); });
  }

  detail::PairSearch<D, T> search;
  std::vector<Pair> pairs;
  std::vector<Pair> pending;  ///< Becomes `pairs` only if the call succeeds.
};

template <int D, class T>
  requires Space<D, T>
PairFinder<D, T>::PairFinder() = default;

template <int D, class T>
  requires Space<D, T>
PairFinder<D, T>::PairFinder(const PairOptions& options) : options_(options) {}

template <int D, class T>
  requires Space<D, T>
PairFinder<D, T>::PairFinder(PairFinder&&) noexcept = default;

template <int D, class T>
  requires Space<D, T>
PairFinder<D, T>& PairFinder<D, T>::operator=(PairFinder&&) noexcept = default;

template <int D, class T>
  requires Space<D, T>
PairFinder<D, T>::~PairFinder() = default;

template <int D, class T>
  requires Space<D, T>
auto PairFinder<D, T>::buffers() -> Buffers& {
  if (!buffers_) buffers_ = std::make_unique<Buffers>();
  return *buffers_;
}

template <int D, class T>
  requires Space<D, T>
Result<std::span<const Pair>> PairFinder<D, T>::find_pairs(Boxes boxes) & {
  return buffers().collect(boxes, nullptr, options_);
}

template <int D, class T>
  requires Space<D, T>
Result<std::span<const Pair>> PairFinder<D, T>::find_pairs(Boxes first, Boxes second) & {
  return buffers().collect(first, &second, options_);
}

template <int D, class T>
  requires Space<D, T>
Result<void> PairFinder<D, T>::for_each_pair(Boxes boxes, Visitor visit) {
  return buffers().stream(boxes, nullptr, options_.isa, visit);
}

template <int D, class T>
  requires Space<D, T>
Result<void> PairFinder<D, T>::for_each_pair(Boxes first, Boxes second, Visitor visit) {
  return buffers().stream(first, &second, options_.isa, visit);
}

CHOQUE_INSTANTIATE(class PairFinder);

}  // namespace choque
