#include "support/links.hpp"

#include <algorithm>
#include <cctype>
#include <regex>

namespace docs {
namespace {

std::string anchor_of(const std::string& heading) {
  std::string anchor;
  for (const char letter : heading.substr(heading.find(' ') + 1)) {
    const auto code = static_cast<unsigned char>(letter);
    if (letter == ' ' || letter == '-') anchor += '-';
    if (std::isalnum(code) != 0 || letter == '_') anchor += static_cast<char>(std::tolower(code));
  }
  return anchor;
}

bool has_heading(const Path& page, const std::string& anchor) {
  return std::ranges::any_of(lines_of(read(page)), [&](const std::string& line) {
    return line.starts_with('#') && anchor_of(line) == anchor;
  });
}

/// Of `Lesson.Aabbs` or `Core::project`, the last word counts.
bool has_name(const Path& file, const std::string& label) {
  static const std::regex name(R"(`(?:\w+(?:\.|::))*(\w+)`)");
  std::smatch found;
  if (!file.extension().string().ends_with("pp") || !std::regex_match(label, found, name))
    return true;
  return label.ends_with("pp`") ||
         std::regex_search(read(file), std::regex("\\b" + found.str(1) + "\\b"));
}

}  // namespace

std::vector<std::string> broken_links(const Path& page) {
  static const std::regex link(R"(\[([^\]]*)\]\(([^)#:]*)(?:#([^)]*))?\))");
  std::vector<std::string> broken;
  bool in_code = false;
  for (const std::string& line : lines_of(read(page))) {
    in_code = in_code != line.starts_with("```");
    for (std::sregex_iterator found(line.begin(), line.end(), link);
         !in_code && found != std::sregex_iterator(); ++found) {
      const Path file = found->length(2) > 0 ? page.parent_path() / found->str(2) : page;
      if (!exists(file) || !has_name(file, found->str(1)) ||
          (found->length(3) > 0 && !has_heading(file, found->str(3))))
        broken.push_back(found->str());
    }
  }
  return broken;
}

}  // namespace docs
