#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <set>

#include "support/links.hpp"

/// Keeps the Markdown true to the code. docs/contributing.md describes the markers.
namespace docs {
namespace {

/// The lines between two `// [name]` marks, moved to the margin and without other marks.
std::string fragment(const Path& file, const std::string& name) {
  std::string text;
  bool inside = name.empty();
  std::size_t indent = 0;
  for (const std::string& line : lines_of(read(file))) {
    const std::size_t mark = line.find("// [");
    if (line.ends_with("// [" + name + ']')) {
      inside = !inside;
      indent = mark;
    } else if (inside && mark == std::string::npos) {
      text += line.substr(std::min(indent, line.size())) + '\n';
    }
  }
  if (text.empty() || inside != name.empty())
    throw std::runtime_error("no fragment [" + name + "] in " + file.string());
  return text;
}

std::string without_timings(const std::string& output) {
  return output.substr(0, output.find("\nTimings"));
}

class Sync {
 public:
  Sync(bool writing, const Path& root, const Path& programs)
      : writing_(writing),
        root_(absolute(root)),
        programs_(absolute(programs)),
        scratch_(programs_ / ("drawn-" + root_.filename().string())) {
    remove_all(scratch_);
    create_directories(scratch_);
  }

  /// Returns whether all is well.
  bool run() {
    std::set<Path> pages{root_ / "README.md"};
    for (std::filesystem::recursive_directory_iterator entry(root_ / "docs"), end; entry != end;
         ++entry) {
      const Path& file = entry->path();
      if (file.filename() == "node_modules") entry.disable_recursion_pending();
      if (file.extension() == ".md") pages.insert(file);
    }
    for (const Path& page : pages) sync_page(page);
    for (const auto& entry : std::filesystem::directory_iterator(scratch_)) {
      const Path& drawn = entry.path();
      const Path kept = root_ / "docs/figures" / drawn.filename();
      if (drawn.extension() == ".svg" && read(drawn) != read(kept))
        stale(kept, read(drawn), "the figure");
    }
    for (const Path& page : pages) {
      for (const std::string& link : broken_links(page)) fault(page, "broken link " + link);
    }
    return well_;
  }

 private:
  void fault(const Path& file, const std::string& what) {
    std::cerr << relative(file, root_).string() << ": " << what << '\n';
    well_ = false;
  }

  void stale(const Path& file, const std::string& fresh, const std::string& what) {
    writing_ ? write(file, fresh) : fault(file, what + " is stale; ./run docs rewrites it");
  }

  [[nodiscard]] std::string output_of(const std::string& program) const {
    const std::string command = "cd \"" + scratch_.string() + "\" && \"" +
                                (programs_ / program).string() + "\" > output.txt";
    if (std::system(command.c_str()) != 0) throw std::runtime_error(program + " failed");
    return read(scratch_ / "output.txt");
  }

  [[nodiscard]] std::string content_of(const std::string& kind, const std::string& source) const {
    if (kind == "output:") return output_of(source);
    const std::size_t hash = source.find('#');
    return fragment(root_ / source.substr(0, hash),
                    hash == std::string::npos ? "" : source.substr(hash + 1));
  }

  void sync_page(const Path& page) {
    std::string text = read(page);
    for (std::size_t at = 0; (at = text.find("<!-- ", at)) != std::string::npos; ++at) {
      std::string kind;
      std::string source;
      std::istringstream(text.substr(at + 5, 200)) >> kind >> source;
      if ((at > 0 && text[at - 1] != '\n') || (kind != "listing:" && kind != "output:")) continue;
      const std::size_t fence = text.find('\n', at) + 1;
      const std::size_t start = text.find('\n', fence) + 1;
      const std::size_t end = text.find("```", start);
      if (text.compare(fence, 3, "```") != 0 || end == std::string::npos)
        throw std::runtime_error("no code block follows " + source + " in " + page.string());
      const std::string fresh = content_of(kind, source);
      if (without_timings(fresh) == without_timings(text.substr(start, end - start))) continue;
      stale(page, text.replace(start, end - start, fresh), source);
    }
  }

  bool writing_;
  Path root_;
  Path programs_;
  Path scratch_;
  bool well_ = true;
};

}  // namespace
}  // namespace docs

int main(int argc, char** argv) {
  const std::vector<std::string> args(argv + 1, argv + argc);
  if (args.size() != 3 || (args[0] != "check" && args[0] != "write")) {
    std::cerr << "usage: sync_docs check|write PROJECT_FOLDER PROGRAM_FOLDER\n";
    return 2;
  }
  try {
    return docs::Sync(args[0] == "write", args[1], args[2]).run() ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
