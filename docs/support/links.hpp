#pragma once

#include "support/files.hpp"

namespace docs {

/// The links of a Markdown page that lead to no file or heading. A link to source code whose text
/// is a name in backticks is also broken if that source lacks the name.
std::vector<std::string> broken_links(const Path& page);

}  // namespace docs
