#include "explain/xml.hpp"

#include <array>
#include <bit>
#include <cstddef>

namespace choque::detail {
namespace {

constexpr std::string_view replacement_character = "\xef\xbf\xbd";

/// How many bytes the first character has, or 0 if it is malformed or one that XML forbids.
std::size_t length_of_first(std::string_view bytes) {
  const auto lead = static_cast<unsigned char>(bytes[0]);
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length == 0) return 1;
  if (length == 1 || length > 4 || length > bytes.size()) return 0;
  char32_t code = lead & (0x7fU >> length);
  for (const char next : bytes.substr(1, length - 1)) {
    const auto byte = static_cast<unsigned char>(next);
    if (std::countl_one(byte) != 1) return 0;
    code = code << 6U | (byte & 0x3fU);
  }
  const bool overlong = code < std::array<char32_t, 3>{0x80, 0x800, 0x10000}[length - 2];
  const bool surrogate = code >= 0xd800 && code <= 0xdfff;
  return overlong || surrogate || code == 0xfffe || code == 0xffff || code > 0x10ffff ? 0 : length;
}

std::string_view written(std::string_view character) {
  if (character == "&") return "&amp;";
  if (character == "<") return "&lt;";
  if (character == ">") return "&gt;";
  if (character == "\"") return "&quot;";
  // XML has no way to write most control characters.
  return static_cast<unsigned char>(character[0]) < ' ' ? " " : character;
}

}  // namespace

std::string escaped(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    const std::size_t length = length_of_first(bytes);
    text += length > 0 ? written(bytes.substr(0, length)) : replacement_character;
    bytes.remove_prefix(length > 0 ? length : 1);
  }
  return text;
}

}  // namespace choque::detail
