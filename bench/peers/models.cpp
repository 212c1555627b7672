#include "peers/models.hpp"

#include <fstream>
#include <sstream>

namespace choque::bench {

float height(float x, float z) {
  return 2 * std::sin(0.11F * x) * std::cos(0.13F * z) +
         0.4F * std::sin(0.9F * x) * std::sin(0.7F * z);
}

namespace {

Model hills(std::uint32_t n) {
  Random random;
  Model m;
  const float half = 0.25F * static_cast<float>(n - 1);
  for (std::uint32_t i = 0; i < n * n; ++i) {
    const std::uint32_t row = i / n;
    const float x = 0.5F * static_cast<float>(i % n) - half;
    const float z = 0.5F * static_cast<float>(row) - half;
    m.vertices.emplace_back(x, height(x, z) + random(-0.05F, 0.05F), z);
    if (i % n + 1 == n || i / n + 1 == n) continue;
    m.triangles.push_back({i, i + n, i + 1});
    m.triangles.push_back({i + 1, i + n, i + n + 1});
  }
  return m;
}

}  // namespace

const Model* terrain() {
  static const Model model = hills(501);
  return &model;
}

const Model* field() {
  static const Model model = [] {
    Model m = hills(1025);
    m.grid_side = 1025;
    return m;
  }();
  return &model;
}

const Model* knot() {
  static const Model model = [] {
    constexpr std::uint32_t along = 720, around = 48;
    const auto path = [](float t) {
      return 2.6F * Vec<3>(std::sin(t) + 2 * std::sin(2 * t), std::cos(t) - 2 * std::cos(2 * t),
                           -1.5F * std::sin(3 * t));
    };
    Model m;
    for (std::uint32_t i = 0; i < along; ++i) {
      const float t = tau * static_cast<float>(i) / along;
      const Vec<3> ahead = normalize(path(t + 1e-2F) - path(t - 1e-2F)),
                   side = normalize(cross(ahead, Vec<3>(0, 0, 1)));
      for (std::uint32_t j = 0; j < around; ++j) {
        const float u = tau * static_cast<float>(j) / around;
        const float radius = 1.5F + 0.15F * std::sin(40 * t) * std::sin(3 * u);
        m.vertices.push_back(path(t) +
                             radius * (side * std::cos(u) + cross(ahead, side) * std::sin(u)));
        const std::uint32_t row = i * around, next = (i + 1) % along * around, k = (j + 1) % around;
        m.triangles.push_back({row + j, row + k, next + j});
        m.triangles.push_back({row + k, next + k, next + j});
      }
    }
    return m;
  }();
  return &model;
}

const Model* level() {
  static const char* const path = std::getenv("CHOQUE_LEVEL");
  if (path == nullptr) return nullptr;
  static const Model model = [] {
    Model m;
    std::ifstream file(path);
    for (std::string line, tag; std::getline(file, line);) {
      std::istringstream words(line);
      Vec<3> v;
      std::uint32_t a, b, c;
      if (!(words >> tag)) continue;
      if (tag == "f" && words >> a >> b >> c) m.triangles.push_back({a - 1, b - 1, c - 1});
      if (tag == "v" && words >> v.x >> v.y >> v.z) m.vertices.push_back(v);
    }
    if (m.triangles.empty()) throw std::runtime_error(std::string(path) + " has no triangles");
    return m;
  }();
  return &model;
}

const Model* fine_floor() {
  static const Model model = [] {
    constexpr std::uint32_t n = 201;
    Model m;
    for (std::uint32_t i = 0; i < n * n; ++i) {
      const std::uint32_t row = i / n;
      m.vertices.emplace_back(0.1F * static_cast<float>(i % n) - 10, 0,
                              0.1F * static_cast<float>(row) - 10);
      if (i % n + 1 == n || i / n + 1 == n) continue;
      m.triangles.push_back({i, i + n, i + 1});
      m.triangles.push_back({i + 1, i + n, i + n + 1});
    }
    return m;
  }();
  return &model;
}

}  // namespace choque::bench
