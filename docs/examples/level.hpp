#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "choque/choque.hpp"

#ifdef CHOQUE_HAS_TINYOBJ
#include <tiny_obj_loader.h>
#endif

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

/// Throws if the file cannot be read, or holds no valid mesh.
inline choque::Mesh<> read_obj(const std::string& path) {
#ifdef CHOQUE_HAS_TINYOBJ
  tinyobj::ObjReaderConfig config;
  config.triangulate = true;
  tinyobj::ObjReader reader;
  if (!reader.ParseFromFile(path, config)) throw std::runtime_error(reader.Error());
  const std::vector<tinyobj::real_t>& numbers = reader.GetAttrib().vertices;
  std::vector<choque::Vec<3>> vertices;
  for (std::size_t i = 0; i + 2 < numbers.size(); i += 3)
    vertices.emplace_back(numbers[i], numbers[i + 1], numbers[i + 2]);
  std::vector<int> indices;
  for (const tinyobj::shape_t& shape : reader.GetShapes()) {
    for (const tinyobj::index_t& index : shape.mesh.indices) indices.push_back(index.vertex_index);
  }
  // The reader only warns of a polygon with a bad index, and leaves it out.
  if (reader.Warning().find("nvalid vertex index") != std::string::npos)
    throw std::runtime_error("a face names a vertex that is not there");
  return choque::Mesh<>::create(vertices, indices).value();
#else
  throw std::runtime_error("reading " + path + " needs a build with tinyobjloader");
#endif
}

}  // namespace docs
