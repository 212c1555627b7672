#include <embree4/rtcore.h>

#include <cstring>

#include "peers/contest.hpp"

namespace choque::bench {
namespace {

/// In its robust mode: the default one lets rays leak between triangles.
std::shared_ptr<RTCSceneTy> build(const Model& model) {
  static RTCDevice device = rtcNewDevice("threads=1");
  std::shared_ptr<RTCSceneTy> scene(rtcNewScene(device), rtcReleaseScene);
  rtcSetSceneFlags(scene.get(), RTC_SCENE_FLAG_ROBUST);
  RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
  const auto fill = [&](RTCBufferType type, RTCFormat format, const auto& items) {
    std::memcpy(rtcSetNewGeometryBuffer(mesh, type, 0, format, sizeof(items[0]), items.size()),
                items.data(), items.size() * sizeof(items[0]));
  };
  fill(RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, model.vertices);
  fill(RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, model.triangles);
  rtcCommitGeometry(mesh);
  rtcAttachGeometry(scene.get(), mesh);
  rtcReleaseGeometry(mesh);
  rtcCommitScene(scene.get());
  return scene;
}

void enter(const MeshRays& work, Entrants& out) {
  if (work.model->grid_side > 0) return;
  const auto rays = converted(work.rays, [](const Segment& s) {
    const Vec<3> d = normalize(s.motion);
    return RTCRay{s.origin.x, s.origin.y, s.origin.z,       0,   d.x, d.y,
                  d.z,        0,          length(s.motion), ~0U, 0,   0};
  });
  out.push_back(answering("Embree", rays, [scene = build(*work.model)](const RTCRay& ray) {
    RTCRayHit query;
    query.ray = ray;
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    rtcIntersect1(scene.get(), &query);
    return query.hit.geomID == RTC_INVALID_GEOMETRY_ID ? miss : query.ray.tfar;
  }));
}

void enter(const auto& /*other*/, Entrants& /*out*/) {}

}  // namespace

void enter_embree(Question /*question*/, const Input& input, Entrants& entrants) {
  std::visit([&](const auto& work) { enter(work, entrants); }, input);
}

}  // namespace choque::bench
