#pragma once

#include <vector>

#include "choque/choque.hpp"

namespace docs {

/// A walled yard, with stairs up to a terrace and a ramp down from it.
inline choque::Mesh<> yard() {
  std::vector<choque::Vec<3>> vertices;
  std::vector<std::size_t> indices;
  const auto add = [&](const choque::Box<3>& box) {
    for (const std::size_t corner :
         {0U, 2U, 1U, 0U, 3U, 2U, 4U, 5U, 6U, 4U, 6U, 7U, 0U, 1U, 5U, 0U, 5U, 4U,
          1U, 2U, 6U, 1U, 6U, 5U, 2U, 3U, 7U, 2U, 7U, 6U, 3U, 0U, 4U, 3U, 4U, 7U})
      indices.push_back(vertices.size() + corner);
    for (const choque::Vec<3>& vertex : box.vertices()) vertices.push_back(vertex);
  };
  add({{0, -0.5F, 0}, {12, 0.5F, 8}});
  for (const float side : {-1.0F, 1.0F}) {
    add({{12 * side, 2, 0}, {0.25F, 2, 8}});
    add({{0, 2, 8 * side}, {12, 2, 0.25F}});
  }
  for (int step = 0; step < 6; ++step)
    add({choque::Vec<3>(-1 + 0.25 * step, 0.125 + 0.25 * step, -5),
         choque::Vec<3>(4 - 0.25 * step, 0.125, 3)});
  add({{5.2F, 0.35F, -5},
       {2.6F, 0.4F, 3},
       choque::Rotation<3>::from_quat(glm::quat(1, 0, 0, -0.15F))});
  return *choque::Mesh<>::create(vertices, indices);
}

}  // namespace docs
