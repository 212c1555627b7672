#pragma once

#include "checker/checker.hpp"
#include "support/speed_table.hpp"

namespace checker {

/// A student's two ways to count the spheres that a query selects.
template <std::copyable Query>
struct Counters {
  using Count = std::size_t (*)(const Query&, const SphereView<3>&);

  Count scalar;
  Count simd;

  static SphereView<3> view_of(const SphereBatch<3>& batch) {
    return {{batch.column(0), batch.column(1), batch.column(2)}, batch.column(3)};
  }

  /// `input` describes the query.
  [[nodiscard]] Outcome judge(const Query& query, const SphereBatch<3>& spheres,
                              std::size_t expected, std::string input,
                              const char* scalar_hint) const {
    for (std::size_t i = 0; i < spheres.size(); ++i)
      input.append("\n            ").append(describe(spheres[i]));
    if (const std::size_t got = scalar(query, view_of(spheres)); got != expected)
      return Failure{input, text(expected), text(got), scalar_hint};
    const std::size_t got = simd(query, view_of(spheres));
    if (got == expected) return std::nullopt;
    return Failure{
        input, text(expected), text(got),
        spheres.size() % 4 != 0
            ? "The last few spheres do not fill a step of lanes. Count them with the scalar loop, "
              "and read nothing past the end."
            : "Each lane must do what your scalar loop does, and the total must add up every "
              "lane."};
  }

  void time(const Query& query) const {
    for (const std::size_t count : {1024U, 8'388'608U}) {
      const SphereBatch<3> spheres = docs::scattered<Sphere<3>>(count);
      const auto nanoseconds = [&](Count kernel) {
        return docs::best_seconds([&] { return kernel(query, view_of(spheres)); }) * 1e9 /
               static_cast<double>(count);
      };
      const double one_by_one = nanoseconds(scalar);
      const double in_lanes = nanoseconds(simd);
      std::printf("%zu spheres: scalar %.2f ns each, SIMD %.2f ns, %.1fx\n", count, one_by_one,
                  in_lanes, one_by_one / in_lanes);
    }
  }
};

}  // namespace checker
