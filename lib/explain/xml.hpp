#pragma once

#include <string>
#include <string_view>

namespace choque::detail {

/// Any bytes as text that XML allows. What is not UTF-8 becomes the replacement character.
std::string escaped(std::string_view bytes);

}  // namespace choque::detail
