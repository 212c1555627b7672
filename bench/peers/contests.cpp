#include "peers/placing.hpp"

namespace choque::bench {
namespace {

using enum Question;
using Contests = std::vector<Contest>;
using Names = std::initializer_list<std::pair<std::string, std::string>>;

void add_half_overlapping(Contests& all) {
  all.insert(all.end(), {{"box-box yes/no", Overlap, box_pairs<3>},
                         {"box-box yes/no, BoxBatch", OverlapInBatch, box_pairs<3>},
                         {"box-box depth", Depth, box_pairs<3>},
                         {"box-box manifold", Manifold, box_pairs<3>}});
  for (const auto& [name, question] :
       {std::pair("yes/no", Overlap), {"depth", Depth}, {"distance", Distance}}) {
    for (const std::size_t count : {16U, 32U, 64U})
      all.push_back({"hulls of " + std::to_string(count) + ", " + name, question,
                     [=] { return HullPairs<3>(count); }});
  }
  all.push_back({"polygons of 4, manifold", Manifold, [] { return HullPairs<2>(4); }});
  all.push_back({"polygons of 8, manifold", Manifold, [] { return HullPairs<2>(8); }});
}

std::string pair_name(const char* query, int d, const std::pair<std::string, std::string>& names) {
  return query + std::to_string(d) + "D " + names.first + "-" + names.second;
}

void add_resting(Contests& all, int d, Names pairs) {
  for (const auto& names : pairs) {
    all.push_back({pair_name("resting ", d, names), Manifold, [=] {
                     return Manifolds{d, several(8192, [&](Random& random) {
                                        return touching(names.first, names.second, d, random);
                                      })};
                   }});
  }
}

void add_sweeps(Contests& all, int d, Names pairs) {
  for (const auto& names : pairs) {
    const auto draw = [=](Random& random) {
      TwoBodies pair{any_of(names.first, d, random), any_of(names.second, d, random)};
      pair.a.position = pair.b.position + random.unit(d) * 4.0F;
      pair.a.motion =
          normalize(pair.b.position + random.cube(d == 3 ? 2 : 3, d) - pair.a.position) * 6.0F;
      return pair;
    };
    all.push_back(
        {pair_name("sweep ", d, names), Cast, [=] { return Sweeps{d, several(4096, draw)}; }});
  }
}

void add_rays(Contests& all) {
  for (const std::string name : {"box", "capsule", "cylinder", "hull32"}) {
    const auto draw = [=](Random& random) {
      const Body body = any_of(name, 3, random);
      const Vec<3> from = body.position + random.unit() * 4.0F;
      return std::pair(body,
                       Segment{from, normalize(body.position + random.cube(1) - from) * 8.0F});
    };
    all.push_back({"ray " + name, Cast, [=] { return Rays{several(16384, draw)}; }});
  }
}

Segment downwards(Random& random) {
  const Vec<3> from = ground(random) + up * random(1, 10);
  const Vec<3> way = random.unit();
  return Segment{from, Vec<3>(way.x, -std::abs(way.y), way.z) * 200.0F};
}

void add_shapes_on(Contests& all, const std::string& name, const Model* (*hills)(),
                   Question of_sweeps) {
  for (const auto& each : {std::pair("sphere", &ball), {"capsule", &person}, {"box", &crate}}) {
    const auto sunk = [=](Random& random) { return resting(*each.second, hills(), random, 0.02F); };
    const auto falling = [=](Random& random) {
      Body body = resting(*each.second, hills(), random, -random(0.2F, 1.5F));
      body.motion = random.level() * 2.0F - up * 2.0F;
      return body;
    };
    // Libraries define a mesh's depth differently, so only the verdicts are compared.
    all.push_back({name + " contacts, " + each.first, of_sweeps == Effort ? Effort : Overlap,
                   [=] { return MeshContacts{hills(), several(2048, sunk)}; }});
    all.push_back({name + " sweep, " + each.first, of_sweeps,
                   [=] { return MeshSweeps{hills(), several(1024, falling)}; }});
  }
}

/// Jolt rounds the heights and cuts each cell along its other diagonal, so only times are compared.
void add_height_fields(Contests& all) {
  all.insert(all.end(),
             {{"height field build", Effort, [] { return MeshBuild{field()}; }},
              {"height field rays, coherent", Effort,
               [] { return MeshRays{field(), camera({0, 20, -60}, {0, 0, -30}, 0.4F)}; }},
              {"height field rays, random", Effort,
               [] { return MeshRays{field(), several(65536, downwards)}; }}});
  add_shapes_on(all, "height field", field, Effort);
}

void add_meshes(Contests& all) {
  const auto inwards = [](Random& random) {
    const Vec<3> from = random.unit() * 25.0F;
    return Segment{from, normalize(random.cube(8) - from) * 200.0F};
  };
  const auto copies = [](std::size_t count, float near, float far) {
    return MeshPairs{knot(), several(count, [=](Random& random) {
                       const Vec<3> way = random.unit();
                       return Body{nullptr, way * random(near, far), random.turn()};
                     })};
  };
  all.insert(
      all.end(),
      {{"mesh build, terrain", Effort, [] { return MeshBuild{terrain()}; }},
       {"mesh rays, coherent, terrain", Cast,
        [] { return MeshRays{terrain(), camera({0, 20, -60}, {0, 0, -30}, 0.4F)}; }},
       {"mesh rays, random, terrain", Cast,
        [] { return MeshRays{terrain(), several(65536, downwards)}; }},
       {"mesh rays, coherent, knot", Cast,
        [] { return MeshRays{knot(), camera({5, 10, 35}, Vec<3>(0), 0.3F)}; }},
       {"mesh rays, random, knot", Cast, [=] { return MeshRays{knot(), several(65536, inwards)}; }},
       {"mesh-mesh yes/no, knot", Overlap, [=] { return copies(64, 10, 22); }},
       {"mesh-mesh distance, knot", Distance, [=] { return copies(8, 22, 30); }}});
  add_shapes_on(all, "mesh", terrain, Cast);
}

void add_characters(Contests& all, bool steps_and_snaps) {
  for (const auto& place :
       {std::pair("terrain", &terrain), {"level", &level}, {"fine floor", &fine_floor}}) {
    if (place.second == &level && level() == nullptr) continue;
    for (const auto& each : {std::pair("capsule", &person), {"box", &pillar}}) {
      const auto draw = [=](Random& random) {
        return walker(*each.second, place.second(), random);
      };
      all.push_back({std::string(steps_and_snaps ? "controller, " : "character, ") + each.first +
                         " on " + place.first,
                     Effort, [=] {
                       return Walk{place.second(),
                                   several(place.second == &fine_floor ? 4 : 48, draw), 60,
                                   steps_and_snaps};
                     }});
    }
  }
}

void add_worlds(Contests& all) {
  const auto ray = [](Random& random) {
    random.unit();  // Out of step with the bodies, which have the same seed.
    return Segment{random.cube(28), random.unit() * 50.0F};
  };
  const auto place = [](Random& random) { return random.cube(28); };
  for (const Form* form : {&ball, &crate}) {
    const std::string name = form == &ball ? "world of spheres, " : "world of boxes, ";
    all.push_back({name + "add", Effort, [=] { return SceneAdd{crowd(*form)}; }});
    for (const std::size_t percent : {100U, 10U, 1U}) {
      all.push_back({name + std::to_string(percent) + "% moving", Count, [=] {
                       return SceneFrames{crowd(*form), 100 / percent, percent == 100 ? 2 : 4};
                     }});
    }
    all.push_back(
        {name + "raycast", Cast, [=] { return SceneRays{crowd(*form), several(16384, ray)}; }});
    all.push_back({name + "overlapping", Count,
                   [=] { return SceneOverlaps{crowd(*form), several(4096, place), 1}; }});
  }
}

void add_boxes(Contests& all) {
  using test::scene_of;
  constexpr test::Layout even = test::Layout::Uniform;
  all.insert(all.end(),
             {{"all pairs, 3D, 100k", AllPairs, [] { return scene_of<3>(even, 100'000); }},
              {"all pairs, 3D, 1M", AllPairs, [] { return scene_of<3>(even, 1'000'000); }},
              {"all pairs, 2D, 100k", AllPairs, [] { return scene_of<2>(even, 100'000); }},
              {"all pairs, 2D, 1M", AllPairs, [] { return scene_of<2>(even, 1'000'000); }},
              {"nearest ray, 100k boxes", Cast,
               [] {
                 return RayScene{scene_of<3>(even, 100'000),
                                 rays_through(test::side_for(100'000, 3))};
               }},
              {"batch of 4M spheres", Effort, [] { return draw_batch<Sphere<3>>(1U << 22U, 1); }},
              {"batch of 4M AABBs", Effort, [] { return draw_batch<Aabb<3>>(1U << 22U, 1); }}});
}

}  // namespace

Contests contests() {
  Contests all;
  add_half_overlapping(all);
  add_resting(all, 3,
              {{"sphere", "sphere"},
               {"sphere", "box"},
               {"capsule", "capsule"},
               {"capsule", "box"},
               {"sphere", "triangle"},
               {"capsule", "triangle"},
               {"box", "triangle"},
               {"box", "box"},
               {"hull16", "hull16"},
               {"hull32", "hull32"},
               {"slab32", "slab32"},
               {"sphere", "cylinder"},
               {"capsule", "cylinder"},
               {"cylinder", "triangle"},
               {"cylinder", "box"},
               {"cylinder", "cylinder"},
               {"cylinder", "hull16"}});
  add_sweeps(all, 3,
             {{"sphere", "box"},
              {"capsule", "box"},
              {"box", "box"},
              {"hull16", "hull16"},
              {"hull32", "hull32"}});
  add_resting(all, 2, {{"sphere", "hull8"}, {"capsule", "hull8"}});
  add_sweeps(all, 2, {{"sphere", "box"}, {"capsule", "box"}, {"box", "box"}, {"hull8", "hull8"}});
  add_rays(all);
  add_meshes(all);
  add_height_fields(all);
  add_characters(all, false);
  add_characters(all, true);
  add_worlds(all);
  add_boxes(all);
  return all;
}

}  // namespace choque::bench
