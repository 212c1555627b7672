#include "checker/checker.hpp"
#include "support/speed_table.hpp"

namespace checker {
namespace {

SphereView<3> view_of(const SphereBatch<3>& batch) {
  return {{batch.column(0), batch.column(1), batch.column(2)}, batch.column(3)};
}

Outcome judge(Case& drawn) {
  const Sphere<3> query = drawn.sphere<3>();
  SphereBatch<3> spheres;
  std::string input = "query: " + describe(query);
  while (drawn.has_more()) {
    spheres.push_back(drawn.sphere<3>());
    input.append("\n            ").append(describe(spheres[spheres.size() - 1]));
  }
  HitMask hits;
  const std::size_t expected = overlaps(query, spheres, hits);
  if (const std::size_t got = student::count_hits_scalar(query, view_of(spheres));
      got != expected) {
    return Failure{input, text(expected), text(got),
                   "Start with count_hits_scalar: it is exercise 4 in a loop."};
  }
  const std::size_t got = student::count_hits_simd(query, view_of(spheres));
  if (got == expected) return std::nullopt;
  return Failure{
      input, text(expected), text(got),
      spheres.size() % 4 != 0
          ? "The last few spheres do not fill a step of lanes. Count them with the scalar loop, "
            "and read nothing past the end."
          : "Each lane must do what your scalar loop does, and the total must add up every lane."};
}

void time() {
  for (const std::size_t count : {1024U, 8'388'608U}) {
    const SphereBatch<3> spheres = docs::scattered<Sphere<3>>(count);
    const auto nanoseconds = [&](const auto& kernel) {
      return docs::best_seconds([&] { return kernel(spheres[0], view_of(spheres)); }) * 1e9 /
             static_cast<double>(count);
    };
    const double scalar = nanoseconds(student::count_hits_scalar);
    const double simd = nanoseconds(student::count_hits_simd);
    std::printf("%zu spheres: scalar %.2f ns each, SIMD %.2f ns, %.1fx\n", count, scalar, simd,
                scalar / simd);
  }
}

}  // namespace

Exercise exercise() {
  const Numbers no_spheres(4);
  const Numbers one_whole_step(4 + 16 * 4);
  return {4 + 19 * 4, {no_spheres, one_whole_step}, judge, time};
}

}  // namespace checker
