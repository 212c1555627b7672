#pragma once

#include <malloc.h>

#include <ctime>
#include <fstream>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "peers/work.hpp"

/// One row of the comparison: every library answers the same queries.
namespace choque::bench {

enum class Question {
  Overlap,
  OverlapInBatch,
  Depth,
  Manifold,
  Distance,
  Cast,  ///< How far a ray or a shape gets.
  AllPairs,
  Count,
  Effort  ///< Only the time is compared.
};

using Input = std::variant<BoxPairs, HullPairs<3>, HullPairs<2>, std::vector<Aabb<3>>,
                           std::vector<Aabb<2>>, RayScene, SphereBatch<3>, AabbBatch<3>, MeshBuild,
                           MeshRays, MeshContacts, MeshSweeps, MeshPairs, Manifolds, Sweeps, Rays,
                           Walk, SceneAdd, SceneFrames, SceneRays, SceneOverlaps, Pile>;

struct Contest {
  std::string work;
  Question question;
  std::function<Input()> make_input;
};

std::vector<Contest> contests();
/// These need Jolt.
std::vector<Contest> pile_contests();

/// Of the processor, so that other programs count for less.
inline double seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

/// One for each query: a depth, a distance, a time, 0 for a plain yes, or `miss`.
/// For all pairs there are two, which `PairTally` writes.
using Answers = std::span<float>;
inline constexpr float miss = -1;

/// Counts pairs and sums up which they were, in any order.
struct PairTally {
  void add(std::size_t a, std::size_t b) {
    ++count;
    sum += (a + 1) * (b + 1);
  }

  void write(Answers answers) const {
    answers[0] = static_cast<float>(count);
    answers[1] = static_cast<float>(sum % 16'777'213);
  }

  std::size_t count = 0;
  std::size_t sum = 0;
};

/// Holds the input in its library's own types. Only `run` is timed.
struct Entrant {
  std::string name;
  std::function<void(Answers)> run;
  /// For one that answers in another form: copies them over afterwards.
  std::function<void(Answers)> collect = [](Answers) {};
  std::size_t queries = 1;
  bool verdicts_only = false;
  /// For one that builds something: the heap that the result holds, for each item in it.
  std::shared_ptr<double> bytes_each = std::make_shared<double>();
  /// For one that does more in `run` than should be timed: the time that counts.
  std::shared_ptr<double> own_seconds{};
};

using Entrants = std::vector<Entrant>;

/// An entrant that gives `answer(query)` for each of `queries`.
template <std::copyable Query, std::invocable<Query&> F>
Entrant answering(const std::string& name, std::vector<Query> queries, const F& answer) {
  const std::size_t count = queries.size();
  return {.name = name,
          .run =
              [all = std::move(queries), answer = answer](Answers answers) mutable {
                for (std::size_t i = 0; i < all.size(); ++i) answers[i] = answer(all[i]);
              },
          .queries = count};
}

/// Large trees have mappings of their own, which the heap does not count.
inline std::size_t bytes_in_huge_pages() {
  std::ifstream maps("/proc/self/smaps");
  std::size_t kilobytes = 0;
  std::size_t total = 0;
  for (std::string line; std::getline(maps, line);) {
    if (line.starts_with("Size:")) kilobytes = std::stoul(line.substr(5));
    if (line.starts_with("VmFlags:") && line.find(" hg") != std::string::npos) total += kilobytes;
  }
  return 1024 * total;
}

/// An entrant that times `make`, whose result holds `count` items.
template <std::invocable Make>
Entrant building(std::string name, std::size_t count, const Make& make) {
  const auto heap = [] {
    return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd + bytes_in_huge_pages());
  };
  const auto held = std::make_shared<std::shared_ptr<void>>();
  Entrant entrant{std::move(name), [=](Answers) { *held = make(); }};
  entrant.collect = [=, bytes = entrant.bytes_each](Answers) {
    const double with = heap();
    held->reset();
    *bytes = (with - heap()) / static_cast<double>(count);
  };
  return entrant;
}

template <std::copyable In, std::invocable<In> Convert>
std::vector<std::invoke_result_t<Convert, In>> converted(const std::vector<In>& list,
                                                         const Convert& convert) {
  std::vector<std::invoke_result_t<Convert, In>> out;
  out.reserve(list.size());
  for (const In& item : list) out.push_back(convert(item));
  return out;
}

/// `make(*key)`, computed once for each key. Never freed: a peer may have shut down by then.
template <std::copyable Key, std::invocable<Key> Make>
std::invoke_result_t<Make, Key>& cached(const Key* key, Make make) {
  static auto& made = *new std::map<const Key*, std::invoke_result_t<Make, Key>>;
  const auto found = made.find(key);
  return (found != made.end() ? found : made.emplace(key, make(*key)).first)->second;
}

inline std::vector<float> heights_of(const Model& model) {
  return converted(model.vertices, [](const Vec<3>& vertex) { return vertex.y; });
}
inline float spacing_of(const Model& model) { return model.vertices[1].x - model.vertices[0].x; }

/// Makes the compiler produce all of `value`.
void keep(const std::copyable auto& value) { asm volatile("" : : "r"(&value) : "memory"); }

/// Each adds an entrant for every way in which its library answers the question, if it does.
using Enter = void(Question question, const Input& input, Entrants& entrants);
Enter enter_choque, enter_choque_shapes, enter_choque_worlds, enter_plain_reads, enter_jolt,
    enter_jolt_piles, enter_jolt_shapes, enter_jolt_worlds, enter_bullet, enter_box2d, enter_fcl,
    enter_cgal, enter_embree;

}  // namespace choque::bench
