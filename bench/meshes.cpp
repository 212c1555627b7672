#include "shapes/surface/mesh_data.hpp"
#include "suite.hpp"
#include "support/build.hpp"

/// Named kernel/mesh-... and growth/...
namespace choque::bench {
namespace {

constexpr std::uint32_t side = 100;
constexpr std::size_t triangles = 2 * side * side;

Mesh<> rough_ground(Isa isa) {
  Dice dice(1);
  const Mesh<> mesh =
      test::terrain<float>(side, [&](double, double) { return dice.uniform(0, 0.2); });
  auto data = std::make_shared<detail::MeshData<float>>(*detail::Access::data(mesh).geometry);
  data->tree.use(isa);
  return detail::Access::make<Mesh<>>(
      std::make_shared<detail::Instance<detail::MeshData<float>>>(std::move(data)));
}

/// `query(mesh, place, motion)` starts 2 above the ground.
void add_on_each_path(const std::string& name,
                      const std::invocable<Mesh<>, Vec<3>, Vec<3>> auto& query) {
  for (const Isa isa : Isa::available()) {
    const std::string path(isa.name());
    std::string title = "kernel/mesh-" + name;
    add(title.append("/3D float/").append(path).append("/").append(std::to_string(triangles)),
        [=](benchmark::State& state) {
          const Mesh<>& mesh = input("rough " + path, [&] { return rough_ground(isa); });
          Dice dice(2);
          std::vector<Ray<3>> starts(1024);
          for (Ray<3>& start : starts) {
            start = {dice.point<3, float>(5, side - 5), dice.point<3, float>(-3, 3)};
            start.origin.y = 2;
            start.direction.y = -3;
          }
          time_each(state, starts, [&](const Ray<3>& start) {
            return query(mesh, start.origin, start.direction);
          });
          state.SetItemsProcessed(static_cast<std::int64_t>(state.iterations()));
        });
  }
}

}  // namespace

void register_meshes() {
  add_on_each_path("ray", [](const Mesh<>& mesh, const Vec<3>& place, const Vec<3>& motion) {
    return raycast(mesh, {place, motion});
  });
  add_on_each_path("contact",
                   [](const Mesh<>& mesh, const Vec<3>& place, const Vec<3>& /*motion*/) {
                     return collide(mesh, Sphere<3>{place, 1.9F});
                   });
  add_on_each_path("sweep", [](const Mesh<>& mesh, const Vec<3>& place, const Vec<3>& motion) {
    return sweep(Box<3>{place, Vec<3>(1)}, motion, mesh);
  });
  for (const std::uint32_t cells : {22U, 71U}) {
    add("growth/sunk box sliding on triangles/" + std::to_string(2 * cells * cells),
        [=](benchmark::State& state) {
          const Mesh<> floor = test::terrain<float>(cells, [](double, double) { return 0; });
          const float half = static_cast<float>(cells) / 2;
          const Box<3> box{{half, half - 0.01F, half}, Vec<3>(half)};
          time_whole(state, 1, [&] { return sweep(box, {0.5F, 0, 0.1F}, floor); });
        })
        ->Unit(benchmark::kMillisecond);
  }
}

}  // namespace choque::bench
