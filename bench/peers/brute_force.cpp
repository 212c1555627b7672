#include "peers/brute_force.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <limits>
#include <set>

namespace choque::bench {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

std::pair<double, double> shadow(const Solid& solid, const Spot& unit) {
  double least = endless;
  double most = -endless;
  for (const Spot& point : solid.points) {
    least = std::min(least, glm::dot(point, unit));
    most = std::max(most, glm::dot(point, unit));
  }
  return {least - solid.radius, most + solid.radius};
}

struct Gap {
  double length = -endless;
  Spot normal{0};
};

Gap widest_gap(const Solid& a, const Solid& b) {
  Gap widest;
  const auto consider = [&](const Spot& axis) {
    if (axis == Spot(0)) return;
    const Spot unit = glm::normalize(axis);
    const auto [least_a, most_a] = shadow(a, unit);
    const auto [least_b, most_b] = shadow(b, unit);
    if (least_b - most_a > widest.length) widest = {least_b - most_a, unit};
    if (least_a - most_b > widest.length) widest = {least_a - most_b, -unit};
  };
  for (const Spot& p : a.points) {
    for (const Spot& q : b.points) consider(q - p);
  }
  for (const auto& [own, other] : {std::pair(&a, &b), {&b, &a}}) {
    for (const Spot& normal : own->normals) consider(normal);
    for (const auto [from, to] : own->edges) {
      const Spot edge = own->points[to] - own->points[from];
      for (const Spot& point : other->points)
        consider(glm::cross(edge, glm::cross(edge, point - own->points[from])));
      if (own == &b || a.dimension == 2) continue;
      for (const auto [start, end] : b.edges)
        consider(glm::cross(edge, b.points[end] - b.points[start]));
    }
  }
  return widest;
}

}  // namespace

Solid::Solid(int dimensions, std::vector<Spot> corners, double rounding)
    : dimension(dimensions), points(std::move(corners)), radius(rounding) {
  std::set<std::array<std::size_t, 2>> found;
  for (std::size_t i = 0; i < points.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (dimension == 2 || points.size() == 2) found.insert({j, i});
      for (std::size_t k = 0; k < j && dimension == 3; ++k) {
        const Spot normal = glm::cross(points[j] - points[i], points[k] - points[i]);
        const auto [least, most] = shadow(*this, normal);
        const double level = glm::dot(points[i], normal);
        if (std::min(level - least, most - level) - radius > 1e-9) continue;
        normals.push_back(normal);
        found.insert({{j, i}, {k, i}, {k, j}});
      }
    }
  }
  edges.assign(found.begin(), found.end());
}

Solid Solid::placed(const Mat<3, double>& rotation, const Spot& position) const {
  Solid solid = *this;
  for (Spot& point : solid.points) point = rotation * point + position;
  for (Spot& normal : solid.normals) normal = rotation * normal;
  return solid;
}

double gap(const Solid& a, const Solid& b) { return widest_gap(a, b).length; }

double free_length(const Solid& a, const Spot& motion, const Solid& b) {
  for (double t = 0; t <= 1;) {
    const Gap apart = widest_gap(a.placed(Mat<3, double>(1), motion * t), b);
    if (apart.length < 1e-9) return t * glm::length(motion);
    const double closing = glm::dot(apart.normal, motion);
    t = closing > 0 ? t + apart.length / closing : endless;
  }
  return endless;
}

}  // namespace choque::bench
