#include <cstdlib>

#include "support/testing.hpp"

namespace choque::test {
namespace {

TEST(Isa, ListsScalarFirstAndFindsEachByName) {
  EXPECT_EQ(Isa::available().front(), Isa::scalar());
  for (const Isa isa : Isa::available()) EXPECT_EQ(Isa::named(isa.name()), isa);
  EXPECT_FALSE(Isa::named("mmx"));
}

/// CTest also runs this with CHOQUE_ISA set, and reads what it prints.
TEST(Isa, BestFollowsTheEnvironment) {
  const char* request = std::getenv("CHOQUE_ISA");
  EXPECT_EQ(Isa::best(),
            Isa::named(request != nullptr ? request : "").value_or(Isa::available().back()));
}

TEST(Isa, TheBaselineOfTheCpuIsAvailable) {
#if defined(__x86_64__) || defined(__i386__)
  EXPECT_TRUE(Isa::named("sse2"));
  EXPECT_EQ(Isa::named("avx2").has_value(), __builtin_cpu_supports("avx2") != 0);
#elif defined(__aarch64__)
  EXPECT_TRUE(Isa::named("neon"));
#elif defined(__EMSCRIPTEN__)
  EXPECT_TRUE(Isa::named("simd128"));
#else
  GTEST_SKIP() << "this CPU has no vector path";
#endif
}

}  // namespace
}  // namespace choque::test
