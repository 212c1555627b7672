#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "choque/choque.hpp"

#ifdef CHOQUE_HAS_ASSIMP
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/Importer.hpp>
#endif

namespace docs {

/// Every surface of a model as one mesh, with its nodes' transforms and then `transform` applied.
/// Throws if the file cannot be read, or holds no valid mesh.
inline choque::Mesh<> read_model([[maybe_unused]] const std::string& path,
                                 [[maybe_unused]] const choque::Mat<3>& transform) {
#ifdef CHOQUE_HAS_ASSIMP
  Assimp::Importer importer;
  const aiScene* scene =
      importer.ReadFile(path, aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                  aiProcess_PreTransformVertices);
  if (scene == nullptr) throw std::runtime_error(importer.GetErrorString());
  std::vector<choque::Vec<3>> vertices;
  std::vector<std::size_t> indices;
  for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) {
    for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) {
      if (face.mNumIndices != 3) continue;  // a line or a point
      for (const unsigned corner : std::span(face.mIndices, 3))
        indices.push_back(vertices.size() + corner);
    }
    for (const aiVector3D& vertex : std::span(mesh->mVertices, mesh->mNumVertices))
      vertices.push_back(transform * choque::Vec<3>(vertex.x, vertex.y, vertex.z));
  }
  return choque::Mesh<>::create(vertices, indices).value();
#else
  throw std::runtime_error("reading a model needs a build with Assimp");
#endif
}

}  // namespace docs
