#include "support/picture.hpp"
#include "support/speed_table.hpp"

using namespace choque;
using namespace docs;

void draw(const SphereBatch<3>& spheres, const HitMask& hits) {
  Picture picture("One step of the kernel: eight spheres, one in each lane",
                  {{-3, -3.9F}, {16, 0.9F}});
  const auto row = [&](int line, const char* name, const auto& value_of) {
    const float y = -0.9F * static_cast<float>(line);
    picture.label({-1.6F, y}, name);
    for (std::size_t lane = 0; lane < spheres.size(); ++lane) {
      const Vec<2> middle(2 * lane + 1, y + 0.0F);
      picture.shape(Aabb<2>::from_center(middle, {0.95F, 0.38F}),
                    {hits[lane] ? colour::overlap : colour::first, 1, line < 4 ? 0.1 : 0.35});
      picture.label(middle, text(value_of(lane)));
    }
  };
  int line = 0;
  for (const char* name : {"x", "y", "z", "radius"}) {
    row(line, name,
        [&](std::size_t lane) { return spheres.column(static_cast<std::size_t>(line))[lane]; });
    ++line;
  }
  row(line, "mask", [&](std::size_t lane) { return hits[lane] ? 1 : 0; });
  save("lanes.svg", picture.svg());
}

int main() {
  // [step]
  SphereBatch<3> spheres;
  for (int i = 0; i < 8; ++i) spheres.push_back({Vec<3>(i - 3, i % 3 * 2, 1), 1});

  const Sphere<3> query{{0, 0, 0}, 2.5F};
  HitMask scalar;
  HitMask widest;
  overlaps(query, spheres, scalar, Isa::scalar());
  overlaps(query, spheres, widest, Isa::best());
  say(widest.count(), " hits; the same on both paths: ", scalar == widest);
  // [step]

  say("\nTimings, for each test");
  print_speed_header();
  for (const std::size_t count : {16U, 1024U, 65'536U, 8'388'608U})
    print_speed_row<Sphere<3>>(count, "spheres");
  draw(spheres, widest);
}
