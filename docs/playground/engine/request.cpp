#include "request.hpp"

#include <cstdlib>
#include <numbers>
#include <stdexcept>
#include <vector>

/// src/cpp.ts writes these same calls into the programs that it makes.
namespace playground {
namespace {

using namespace choque;
using Sizes = std::vector<float>;

constexpr float degrees = std::numbers::pi_v<float> / 180;

Rotation<2> rotation(Request& request, const Vec<2>& /*position*/) {
  return Rotation<2>::from_angle(request.number() * degrees);
}

/// About x, then y, then z.
Rotation<3> rotation(Request& request, const Vec<3>& /*position*/) {
  const Vec<3> angles = request.vector<3>() * degrees;
  return Rotation<3>::from_axis_angle({0, 0, 1}, angles.z) *
         Rotation<3>::from_axis_angle({0, 1, 0}, angles.y) *
         Rotation<3>::from_axis_angle({1, 0, 0}, angles.x);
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

std::string Request::word() {
  if (rest_.empty()) throw std::invalid_argument("the request ends too soon");
  const std::string_view first = rest_.substr(0, rest_.find(' '));
  rest_.remove_prefix(std::min(first.size() + 1, rest_.size()));
  return std::string(first);
}

float Request::number() { return std::strtof(word().c_str(), nullptr); }

std::size_t Request::count(std::size_t most) {
  const float read = number();
  if (!(read >= 0 && read <= static_cast<float>(most)))
    throw std::invalid_argument("a count is not from 0 to " + std::to_string(most));
  return static_cast<std::size_t>(read);
}

template <int D>
Shape<D> Request::shape(const std::string& name) {
  const std::string kind = word();
  const Vec<D> position = vector<D>();
  const Pose<D> pose{position, rotation(*this, position)};
  Sizes size(count(1024));
  for (float& each : size) each = number();
  const Result<Shape<D>> made = placed(kind, size, pose);
  if (!made) throw Refusal(name, made.error());
  if (const Result<void> valid = validate(*made); !valid) throw Refusal(name, valid.error());
  return *made;
}

template Shape<2> Request::shape(const std::string&);
template Shape<3> Request::shape(const std::string&);

}  // namespace playground
