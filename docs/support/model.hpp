#pragma once

#include <numeric>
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

/// The corners of an object's triangles, three for each.
using Object = std::vector<choque::Vec<3>>;

#ifdef CHOQUE_HAS_ASSIMP
/// Assimp can apply the nodes' transforms itself, but then joins objects that share a material.
inline void add_objects(const aiScene& scene, const aiNode& node, const aiMatrix4x4& parent,
                        std::vector<Object>& objects) {
  const aiMatrix4x4 to_world = parent * node.mTransformation;
  Object object;
  for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
    const aiMesh& mesh = *scene.mMeshes[index];
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
      if (face.mNumIndices != 3) continue;  // a line or a point
      for (const unsigned corner : std::span(face.mIndices, 3)) {
        const aiVector3D vertex = to_world * mesh.mVertices[corner];
        object.emplace_back(vertex.x, vertex.y, vertex.z);
      }
    }
  }
  if (!object.empty()) objects.push_back(std::move(object));
  for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
    add_objects(scene, *child, to_world, objects);
}
#endif

/// Each object of a model, where its nodes place it. Throws if the file cannot be read.
inline std::vector<Object> read_objects([[maybe_unused]] const std::string& path) {
#ifdef CHOQUE_HAS_ASSIMP
  Assimp::Importer importer;
  const aiScene* scene =
      importer.ReadFile(path, aiProcess_ValidateDataStructure | aiProcess_Triangulate);
  if (scene == nullptr) throw std::runtime_error(importer.GetErrorString());
  std::vector<Object> objects;
  add_objects(*scene, *scene->mRootNode, {}, objects);
  return objects;
#else
  throw std::runtime_error("reading a model needs a build with Assimp");
#endif
}

/// Every surface of a model as one mesh, with `transform` applied. Throws if the file cannot be
/// read, or holds no valid mesh.
inline choque::Mesh<> read_model(const std::string& path, const choque::Mat<3>& transform) {
  std::vector<choque::Vec<3>> corners;
  for (const Object& object : read_objects(path)) {
    for (const choque::Vec<3>& corner : object) corners.push_back(transform * corner);
  }
  std::vector<std::size_t> indices(corners.size());
  std::iota(indices.begin(), indices.end(), 0U);
  return choque::Mesh<>::create(corners, indices).value();
}

}  // namespace docs
