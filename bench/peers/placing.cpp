#include "peers/placing.hpp"

#include "peers/choque_shapes.hpp"

namespace choque::bench {
namespace {

const std::vector<Form>& pool(const std::string& name, int d) {
  static std::map<std::pair<std::string, int>, std::vector<Form>> pools;
  auto& forms = pools[{name, d}];
  if (forms.empty())
    forms = several(64, [&](Random& random) {
      if (name == "sphere") return Form{Kind::Sphere, random(0.25F, 1)};
      if (name == "capsule")
        return Form{Kind::Capsule, random(0.2F, 0.5F), up * random(0.25F, 0.75F)};
      if (name == "cylinder") return Form{Kind::Cylinder, random(0.25F, 1), up * random(0.25F, 1)};
      if (name == "box")
        return Form{
            Kind::Box, 0, {random(0.25F, 1), random(0.25F, 1), d == 3 ? random(0.25F, 1) : 0}};
      Form form{name == "triangle" ? Kind::Triangle : Kind::Hull};
      const int count = name == "triangle" ? 3 : std::stoi(name.substr(4));
      for (int i = 0; i < count; ++i) {
        const float angle =
            tau * (static_cast<float>(i) + random(-0.3F, 0.3F)) / static_cast<float>(count);
        form.points.push_back(d == 2 || count == 3 ? Vec<3>(std::cos(angle), std::sin(angle), 0)
                                                   : random.unit());
        if (name.starts_with("slab")) form.points.back() *= Vec<3>(1.5F, 0.5F, 0.15F);
      }
      return form;
    });
  return forms;
}

template <int D>
TwoBodies placed(const std::string& a, const std::string& b, Random& random, float gap) {
  for (;;) {
    TwoBodies pair{any_of(a, D, random), any_of(b, D, random)};
    const Vec<3> way = random.unit(D) * 4.0F;
    pair.a.position = pair.b.position - way;
    const auto hit = sweep(shape_of<D>(pair.a), Vec<D>(way), shape_of<D>(pair.b));
    if (!hit) continue;
    pair.a.position += way * hit->t;
    for (int axis = 0; axis < D; ++axis) pair.a.position[axis] -= hit->normal[axis] * gap;
    if (b != "triangle" ||
        dot(pair.b.rotation * Vec<3>(0, 0, 1), pair.a.position - pair.b.position) > 0)
      return pair;
  }
}

}  // namespace

Vec<3> ground(Random& random) {
  const float x = random(-110, 110), z = random(-110, 110);
  return {x, height(x, z), z};
}

std::vector<Segment> camera(Vec<3> eye, Vec<3> target, float half_width) {
  const Vec<3> ahead = normalize(target - eye), right = normalize(cross(ahead, up)),
               above = cross(right, ahead);
  std::vector<Segment> rays;
  for (int i = 0; i < 256 * 256; ++i) {
    const int row = i / 256;
    const Vec<3> side =
        right * (static_cast<float>(i % 256) - 127.5F) + above * (static_cast<float>(row) - 127.5F);
    rays.push_back({eye, normalize(ahead + side * (half_width / 128)) * 200.0F});
  }
  return rays;
}

Body resting(const Form& form, const Model* hills, Random& random, float sunk) {
  const Vec<3> p = ground(random);
  Body body{&form, p + up * 4.0F};
  if (form.kind == Kind::Box) {
    const Vec<3> normal(height(p.x - 0.5F, p.z) - height(p.x + 0.5F, p.z), 1,
                        height(p.x, p.z - 0.5F) - height(p.x, p.z + 0.5F));
    body.rotation = glm::quat(up, normalize(normal)) * glm::angleAxis(random(0, tau), up);
  }
  body.position.y -= 8 * sweep(shape_of<3>(body), up * -8.0F, surface_of(hills))->t + sunk;
  return body;
}

Body walker(const Form& form, const Model* model, Random& random) {
  for (;;) {
    const auto [a, b, c] = model->triangles[random.engine() % model->triangles.size()];
    const Vec<3> p = model->vertices[a], q = model->vertices[b], r = model->vertices[c];
    Body body{&form, (p + q + r) / 3.0F + up * 1.05F};
    body.motion = (random.level() * 4.0F - up * 2.0F) / 60.0F;
    const bool level = normalize(cross(q - p, r - p)).y > 0.95F;
    const Vec<3> end = body.position + Vec<3>(body.motion.x, 0, body.motion.z) * 70.0F;
    if (level && !overlaps(shape_of<3>(body), mesh_of(model)) &&
        raycast(mesh_of(model), {end, -up, 4}))
      return body;
  }
}

Body any_of(const std::string& name, int d, Random& random) {
  return {&pool(name, d)[random.engine() % 64], random.cube(10, d), random.turn(d)};
}

TwoBodies touching(const std::string& a, const std::string& b, int d, Random& random) {
  return (d == 2 ? placed<2> : placed<3>)(a, b, random, -0.01F);
}

const Scene* crowd(const Form& form) {
  return &cached(&form, [&](const Form&) {
    return Scene{several(100'000, [&](Random& random) {
      Body body{&form, random.cube(&form == &ball ? 30 : 41), random.turn(), random.unit()};
      body.motion *= random(0, 0.1F);
      return body;
    })};
  });
}

}  // namespace choque::bench
