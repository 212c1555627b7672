#include "shapes.hpp"

#include <numbers>
#include <stdexcept>
#include <vector>

/// src/cpp.ts writes these same calls into the programs that it makes.
namespace playground {
namespace {

using namespace choque;
using emscripten::val;
using Sizes = std::vector<float>;

constexpr float degrees = std::numbers::pi_v<float> / 180;

template <int D>
Rotation<D> rotation(const val& turn) {
  if constexpr (D == 2)
    return Rotation<2>::from_angle(turn[0].as<float>() * degrees);
  else
    return Rotation<3>::from_euler(turn.as<Vec<3>>() * degrees);
}

template <AnyShape S>
Result<Shape<2>> placed(const Result<S>& made, const Pose<2>& pose) {
  if (!made) return made.error();
  return Shape<2>(transformed(*made, pose));
}

Shape<2> measured(const std::string& kind, const Sizes& size, const Pose<2>& pose) {
  if (kind == "point") return Circle{pose.position, 0};
  if (kind == "circle") return Circle{pose.position, size.at(0)};
  if (kind == "aabb") return Aabb<2>::from_center(pose.position, {size.at(0), size.at(1)});
  if (kind == "box") return Box<2>{pose.position, {size.at(0), size.at(1)}, pose.rotation};
  if (kind == "capsule")
    return transformed(Capsule<2>{{0, -size.at(1)}, {0, size.at(1)}, size.at(0)}, pose);
  throw std::invalid_argument("no such kind of shape");
}

Result<Shape<2>> placed(const std::string& kind, const Sizes& size, const Pose<2>& pose) {
  if (kind == "polygon") return placed(Convex<2>::from_outline(size), pose);
  if (kind == "hull") return placed(Convex<2>::hull(size), pose);
  if (kind == "outline") return placed(Compound<2>::from_outline(size), pose);
  return measured(kind, size, pose);
}

Shape<3> placed(const std::string& kind, const Sizes& size, const Pose<3>& pose) {
  if (kind == "sphere") return Sphere<3>{pose.position, size.at(0)};
  if (kind == "aabb3")
    return Aabb<3>::from_center(pose.position, {size.at(0), size.at(1), size.at(2)});
  if (kind == "box3")
    return Box<3>{pose.position, {size.at(0), size.at(1), size.at(2)}, pose.rotation};
  const Vec<3> top(0, size.at(1), 0);
  if (kind == "capsule3") return transformed(Capsule<3>{-top, top, size[0]}, pose);
  if (kind == "cylinder") return transformed(Cylinder<>{-top, top, size[0]}, pose);
  if (kind == "cone") return transformed(Cone<>{-top, top, size[0]}, pose);
  throw std::invalid_argument("no such kind of shape");
}

}  // namespace

template <int D>
Shape<D> shape_of(const val& described, const std::string& name) {
  const Vec<D> position = described["at"].as<Vec<D>>();
  const Pose<D> pose{position, rotation<D>(described["turn"])};
  const Sizes size = emscripten::vecFromJSArray<float>(described["size"]);
  const Result<Shape<D>> made = placed(described["kind"].as<std::string>(), size, pose);
  if (!made) throw Refusal(name, made.error());
  if (const Result<void> valid = validate(*made); !valid) throw Refusal(name, valid.error());
  return *made;
}

template Shape<2> shape_of(const val&, const std::string&);
template Shape<3> shape_of(const val&, const std::string&);

}  // namespace playground
