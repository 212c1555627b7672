#include "choque/simd/isa.hpp"

#include <array>
#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "simd/dispatch.hpp"
#include "simd/target.hpp"

#if defined(CHOQUE_X86) && defined(_MSC_VER)
#include <intrin.h>
#endif

namespace choque {
namespace {

#ifdef CHOQUE_X86
/// xsimd 8's own detection does not ask whether the system saves the AVX registers.
bool cpu_runs_avx2() {
#ifdef _MSC_VER
  int registers[4];
  __cpuid(registers, 1);
  const bool system_saves_avx = (registers[2] >> 27 & 1) != 0 && (_xgetbv(0) & 6) == 6;
  __cpuidex(registers, 7, 0);
  return system_saves_avx && (registers[1] >> 5 & 1) != 0;
#else
  __builtin_cpu_init();
  return __builtin_cpu_supports("avx2");
#endif
}
#endif

Isa isa_of(const simd::KernelTable& table) { return detail::Access::make<Isa>(&table); }

struct Detected {
  std::array<Isa, 3> sets{Isa::scalar(), Isa::scalar(), Isa::scalar()};
  std::size_t count = 1;
};

Detected detect() {
  Detected found;
#if defined(CHOQUE_X86)
  found.sets[found.count++] = isa_of(simd::sse2_kernels);
  if (cpu_runs_avx2()) found.sets[found.count++] = isa_of(simd::avx2_kernels);
#elif defined(CHOQUE_NEON)
  found.sets[found.count++] = isa_of(simd::neon_kernels);
#elif defined(CHOQUE_SIMD128)
  found.sets[found.count++] = isa_of(simd::simd128_kernels);
#endif
  return found;
}

void report_unavailable(std::string request, Isa fallback) {
  for (char& letter : request) {
    if (std::iscntrl(static_cast<unsigned char>(letter)) != 0) letter = '?';
  }
  std::string names;
  for (const Isa isa : Isa::available()) names.append(names.empty() ? "" : ", ").append(isa.name());
  std::fprintf(stderr, "choque: CHOQUE_ISA=%s is not available here (choose from %s); using %s\n",
               request.c_str(), names.c_str(), std::string(fallback.name()).c_str());
}

Isa choose_best() {
  const Isa widest = Isa::available().back();
  const char* request = std::getenv("CHOQUE_ISA");
  if (request == nullptr || *request == '\0') return widest;
  if (const std::optional<Isa> chosen = Isa::named(request)) return *chosen;
  report_unavailable(request, widest);
  return widest;
}

}  // namespace

Isa Isa::scalar() { return isa_of(simd::scalar_kernels); }

Isa Isa::best() {
  static const Isa best = choose_best();
  return best;
}

std::span<const Isa> Isa::available() {
  static const Detected detected = detect();
  return {detected.sets.data(), detected.count};
}

std::optional<Isa> Isa::named(std::string_view name) {
  for (const Isa isa : available()) {
    if (isa.name() == name) return isa;
  }
  return std::nullopt;
}

std::string_view Isa::name() const { return data_->name; }

}  // namespace choque
