#include "speed_ups.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>
#include <tuple>

#include "choque/simd/isa.hpp"
#include "explain/canvas.hpp"
#include "math/checks.hpp"

namespace choque::bench {
namespace {

std::vector<std::string> paths() {
  std::vector<std::string> all{"loop", "auto"};
  for (const Isa isa : Isa::available()) all.emplace_back(isa.name());
  return all;
}

}  // namespace

double SpeedUps::Row::rate(std::string_view path) const {
  const auto found = rates.find(path);
  return found != rates.end() ? found->second : 0;
}

double SpeedUps::Row::base() const { return std::max(rate("loop"), rate("scalar")); }

void SpeedUps::record(const std::string& name, double items_per_second) {
  std::istringstream words(name);
  std::array<std::string, 5> parts;
  for (std::string& part : parts) std::getline(words, part, '/');
  const Row named{parts[1], parts[2], parts[4]};
  if (parts[0] != "kernel") return;
  auto row =
      std::ranges::find(rows_, std::tie(named.test, named.space, named.size),
                        [](const Row& each) { return std::tie(each.test, each.space, each.size); });
  if (row == rows_.end()) row = rows_.insert(row, named);
  row->rates[parts[3]] = std::max(row->rate(parts[3]), items_per_second);
}

void SpeedUps::print(std::FILE* out) const {
  print(out, "Every kernel, on 1,024 shapes", [](const Row& row) { return row.size == "1024"; });
  print(out, "From few shapes to many", [](const Row& row) {
    constexpr std::array shown{"sphere-spheres",     "ray-spheres",      "ray-aabbs",
                               "ray-nearest sphere", "ray-nearest aabb", "aabb-bullets"};
    return row.space == "3D float" && std::ranges::count(shown, row.test) > 0;
  });
  print(out, "Beside a loop of single queries",
        [](const Row& row) { return row.test.starts_with("many-"); });
  print(out, "Whole queries on a mesh",
        [](const Row& row) { return row.test.starts_with("mesh-"); });
  std::fputs(
      "\nloop:   a plain loop over the same columns, with auto-vectorisation off\n"
      "auto:   that loop as the compiler vectorises it, for the widest instruction set\n"
      "others: the library, on each instruction set\n"
      "Speed-ups are over the faster of loop and scalar, which tests/s shows in millions.\n",
      out);
}

void SpeedUps::print(std::FILE* out, const char* title, bool (*shows)(const Row&)) const {
  if (std::ranges::none_of(rows_, shows)) return;
  std::fprintf(out, "\n%-34s %8s %8s", title, "shapes", "tests/s");
  for (const std::string& path : paths()) std::fprintf(out, " %7s", path.c_str());
  for (const Row& row : rows_) {
    if (!shows(row) || row.base() == 0) continue;
    std::fprintf(out, "\n%-34s %8s %7.*fM", (row.test + '/' + row.space).c_str(), row.size.c_str(),
                 row.base() < 1e7 ? 2 : 0, row.base() / 1e6);
    for (const std::string& path : paths()) {
      row.rate(path) > 0 ? std::fprintf(out, " %6.1fx", row.rate(path) / row.base())
                         : std::fprintf(out, " %7s", "-");
    }
  }
  std::fputs("\n", out);
}

std::string SpeedUps::chart() const {
  namespace colour = detail::colour;
  using detail::to_text;
  const auto usual = std::ranges::find(rows_, "1024", &Row::size);
  const Row& first = usual != rows_.end() ? *usual : rows_.front();
  std::vector<std::string> bars = paths();
  std::erase_if(bars, [](const std::string& path) { return path == "loop" || path == "scalar"; });
  constexpr std::array inks{colour::second, colour::gap, colour::first};
  const auto x = [](double ratio) { return 230 + 85 * std::log2(std::clamp(ratio, 0.5, 32.0)); };

  const std::string title = "Speed over scalar code: " + first.size + " shapes, " + first.space;
  detail::Canvas canvas;
  canvas.text({20, 22}, title, colour::ink, detail::Align::Start, true);
  for (std::size_t i = 0; i < bars.size(); ++i)
    canvas.text({230 + 160.0 * static_cast<double>(i), 44},
                bars[i] == "auto" ? "the compiler's loop" : "choque, " + bars[i], inks[i]);
  double y = 60;
  for (const Row& row : rows_) {
    if (row.size != first.size || row.space != first.space || row.base() == 0) continue;
    canvas.text({20, y + 8}, row.test);
    for (std::size_t i = 0; i < bars.size(); ++i, y += 5) {
      if (row.rate(bars[i]) > 0)
        canvas.rectangle({x(1), y}, {x(row.rate(bars[i]) / row.base()), y + 4}, {inks[i], 0, 1});
    }
    y += 7;
  }
  for (const double ratio : {1.0, 2.0, 4.0, 8.0, 16.0, 32.0}) {
    canvas.line({x(ratio), 56}, {x(ratio), y}, {colour::faint, ratio == 1 ? 1.5 : 0.4});
    canvas.text({x(ratio), y + 12}, to_text(ratio) + 'x', colour::ink, detail::Align::Middle);
  }
  return canvas.document({700, y + 30}, title);
}

}  // namespace choque::bench
