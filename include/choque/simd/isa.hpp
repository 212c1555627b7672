#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include "choque/math/vec.hpp"

namespace choque {

/// An instruction set that this CPU can run. Every one gives the same results, bit for bit.
class Isa {
 public:
  /// One value at a time, with no vector instructions. Always available.
  [[nodiscard]] static Isa scalar();

  /// The widest available set, or the one named by the environment variable `CHOQUE_ISA`.
  /// The variable is read once. If it names no available set, one line on stderr says so.
  [[nodiscard]] static Isa best();

  /// Every set that this CPU runs, from scalar to the widest.
  [[nodiscard]] static std::span<const Isa> available();

  /// The set called "scalar", "sse2", "avx2", "neon" or "simd128", if this CPU runs it.
  [[nodiscard]] static std::optional<Isa> named(std::string_view name);

  /// The name that `named` takes. The text is null-terminated and lives as long as the program.
  [[nodiscard]] std::string_view name() const;

  /// Whether two values name the same set.
  [[nodiscard]] bool operator==(const Isa& other) const = default;

 private:
  friend detail::Access;

  explicit Isa(std::size_t index) : index_(index) {}

  std::size_t index_;
};

}  // namespace choque
