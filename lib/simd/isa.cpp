#include "choque/simd/isa.hpp"

#include <array>
#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "simd/dispatch.hpp"

#if defined(CHOQUE_X86) && defined(_MSC_VER)
#include <intrin.h>
#endif

namespace choque {
namespace {

#ifdef CHOQUE_X86
/// The AVX2 kernels also use FMA. xsimd 8's own detection does not ask whether the system saves the
/// AVX registers.
bool cpu_runs_avx2() {
#ifdef _MSC_VER
  int registers[4];
  __cpuid(registers, 1);
  const bool system_saves_avx = (registers[2] >> 27 & 1) != 0 && (_xgetbv(0) & 6) == 6;
  const bool has_fma = (registers[2] >> 12 & 1) != 0;
  __cpuidex(registers, 7, 0);
  return system_saves_avx && has_fma && (registers[1] >> 5 & 1) != 0;
#else
  __builtin_cpu_init();
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
#endif
}
#endif

/// Only the widest set on x86 can be missing.
std::size_t count_available() {
#ifdef CHOQUE_X86
  if (!cpu_runs_avx2()) return simd::CompiledSets::names.size() - 1;
#endif
  return simd::CompiledSets::names.size();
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

Isa Isa::scalar() { return Isa(0); }

Isa Isa::best() {
  static const Isa best = choose_best();
  return best;
}

std::span<const Isa> Isa::available() {
  static const std::array sets{Isa(0), Isa(1), Isa(2)};
  static_assert(simd::CompiledSets::names.size() <= std::tuple_size_v<decltype(sets)>);
  static const std::size_t count = count_available();
  return {sets.data(), count};
}

std::optional<Isa> Isa::named(std::string_view name) {
  for (const Isa isa : available()) {
    if (isa.name() == name) return isa;
  }
  return std::nullopt;
}

std::string_view Isa::name() const { return simd::CompiledSets::names[index_]; }

}  // namespace choque
