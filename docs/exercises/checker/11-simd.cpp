#include "checker/lanes.hpp"

namespace checker {
namespace {

constexpr Counters<Sphere<3>> counters{student::count_hits_scalar, student::count_hits_simd};

Outcome judge(Case& drawn) {
  const Sphere<3> query = drawn.sphere<3>();
  SphereBatch<3> spheres;
  while (drawn.has_more()) spheres.push_back(drawn.sphere<3>());
  HitMask hits;
  return counters.judge(query, spheres, overlaps(query, spheres, hits), "query: " + describe(query),
                        "Start with count_hits_scalar: it is exercise 4 in a loop.");
}

void time() { counters.time({{0, 0, 0}, 0.7F}); }

}  // namespace

Exercise exercise() {
  const Numbers no_spheres(4);
  const Numbers one_whole_step(4 + 16 * 4);
  return {4 + 19 * 4, {no_spheres, one_whole_step}, judge, time};
}

}  // namespace checker
