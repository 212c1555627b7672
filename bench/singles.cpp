#include "suite.hpp"
#include "support/build.hpp"

/// Batch calls whose rival is a loop of single queries, named kernel/many-<test>/3D
/// float/<path>/<size>.
namespace choque::bench {
namespace {

constexpr std::size_t size = 16384;

/// `make()` gives the input, `single(input, i)` answers for one element and `all(input, isa)` for
/// all.
template <std::invocable Make>
void add_row(const std::string& test, const Make& make, const auto& single, const auto& all) {
  const auto name = [&](std::string_view path) {
    return "kernel/many-" + test + "/3D float/" + std::string(path) + '/' + std::to_string(size);
  };
  add(name("loop"), [=](benchmark::State& state) {
    auto& given = input(test, make);
    time_whole(state, size, [&] {
      std::size_t hits = 0;
      for (std::size_t i = 0; i < size; ++i) hits += single(given, i) ? 1 : 0;
      return hits;
    });
  });
  for (const Isa isa : Isa::available()) {
    add(name(isa.name()), [=](benchmark::State& state) {
      auto& given = input(test, make);
      time_whole(state, size, [&] { return all(given, isa); });
    });
  }
}

template <BatchShape S>
struct Shapes {
  explicit Shapes(std::uint64_t seed) : batch(draw_batch<S>(size, seed)) {
    for (std::size_t i = 0; i < size; ++i) list.push_back(batch[i]);
  }

  Batch<S> batch;
  std::vector<S> list;
};

template <BatchShape S>
void add_contacts(const std::string& test) {
  struct Input {
    Shapes<S> a{1};
    Shapes<S> b{2};
    std::vector<BatchContact<3>> contacts;
  };
  add_row(
      test, [] { return Input(); },
      [](const Input& in, std::size_t i) { return collide(in.a.list[i], in.b.list[i]); },
      [](Input& in, Isa isa) { return *collide_each(in.a.batch, in.b.batch, in.contacts, isa); });
}

void add_hull() {
  struct Input {
    Convex<3> hull;
    Shapes<Sphere<3>> spheres{2};
    HitMask hits{};
  };
  const auto make = [] {
    Dice dice(1);
    return Input{*Convex<3>::hull(round_points<3>(dice, 16))};
  };
  add_row(
      "spheres at a hull", make,
      [](const Input& in, std::size_t i) { return overlaps(in.hull, in.spheres.list[i]); },
      [](Input& in, Isa isa) { return overlaps(in.hull, in.spheres.batch, in.hits, isa); });
}

/// At rolling ground of 180,000 triangles: the pixels of a camera, or from anywhere above it.
void add_rays(const std::string& test, bool coherent) {
  struct Input {
    Mesh<> ground;
    std::vector<Ray<3>> rays{};
    std::vector<std::optional<RayHit<3>>> hits{};
  };
  const auto make = [=] {
    Dice dice(1);
    Input in{test::terrain<float>(300, [&](double x, double z) {
      return 4 * std::sin(x / 18) * std::cos(z / 15) + dice.uniform(0, 0.2);
    })};
    for (std::size_t i = 0; i < size; ++i) {
      const Vec<3> pixel = Vec<3>(i % 128, i / 128, 0) / 320.0F;
      const Vec<3> place = dice.point<3, float>(30, 270);
      in.rays.push_back(
          coherent ? Ray<3>{{150, 40, 70}, Vec<3>(-0.2F, -0.8F, 0.8F) + pixel}
                   : Ray<3>{{place.x, 16, place.z}, dice.point<3, float>() - Vec<3>(0, 1, 0)});
    }
    return in;
  };
  add_row(
      test, make, [](const Input& in, std::size_t i) { return raycast(in.ground, in.rays[i]); },
      [](Input& in, Isa isa) { return raycast_each(in.ground, in.rays, in.hits, isa); });
}

}  // namespace

void register_singles() {
  add_contacts<Sphere<3>>("sphere contacts");
  add_contacts<Capsule<3>>("capsule contacts");
  add_contacts<Box<3>>("box contacts");
  add_hull();
  add_rays("coherent rays", true);
  add_rays("random rays", false);
}

}  // namespace choque::bench
