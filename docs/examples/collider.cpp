#include "support/model.hpp"
#include "support/picture.hpp"
#include "support/show.hpp"

using namespace choque;
using namespace docs;

namespace {

using Fits = std::vector<std::pair<std::string, Shape<3>>>;

/// A table that has fallen over, with one object for its top and one for each leg.
std::vector<Object> table() {
  std::vector<Shape<3>> parts{Box<3>{{0, 1, 0}, {1, 0.06F, 0.6F}}};
  for (const Vec<2>& foot : Aabb<2>{{-0.85F, -0.45F}, {0.85F, 0.45F}}.vertices())
    parts.emplace_back(Cylinder<>{{foot.x, 0, foot.y}, {foot.x, 0.94F, foot.y}, 0.07F});
  const Pose<3> fallen{.rotation = Rotation<3>::from_euler({0.3F, 0.2F, 0.25F})};
  std::vector<Object> objects;
  for (const Shape<3>& part : parts) {
    Object& object = objects.emplace_back();
    for (const auto& [a, b, c] : *triangulated(transformed(part, fallen), 0.01F))
      object.insert(object.end(), {a, b, c});
  }
  return objects;
}

// [hull]
/// Flat points have no hull, and get a flat box.
Shape<3> simple_hull(const std::vector<Vec<3>>& points) {
  const Result<Convex<3>> hull = Convex<3>::hull(points);
  if (hull) return *simplified(*hull, 32);
  return *Box<3>::around(points);
}

Compound<3> one_hull_each(const std::vector<Object>& objects) {
  std::vector<Shape<3>> parts(objects.size());
  std::ranges::transform(objects, parts.begin(), simple_hull);
  return *Compound<3>::create(parts);
}
// [hull]

Fits fit(const std::vector<Object>& objects, const std::vector<Vec<3>>& points) {
  Fits fits{{"Aabb", *Aabb<3>::around(points)},
            {"Sphere", *Sphere<3>::around(points)},
            {"Box", *Box<3>::around(points)},
            {"Capsule", *Capsule<3>::around(points)},
            {"Simplified hull", simple_hull(points)}};
  if (objects.size() > 1)
    fits.emplace_back("Compound of " + text(objects.size()), one_hull_each(objects));
  return fits;
}

/// To three significant digits, since a model may be in any unit.
std::string volume_of(const Shape<3>& shape) {
  std::ostringstream out;
  out.precision(3);
  out << "volume " << measure(shape);
  return out.str();
}

/// Each fit has a panel, in which it lies over the model.
void draw(const Fits& fits, const std::vector<Vec<3>>& points) {
  const Sphere<3> ball = *Sphere<3>::around(points);
  const float size = ball.radius > 0 ? ball.radius : 1;
  const Rotation<3> view = inverse(Rotation<3>::from_euler({-0.4F, 0.6F, 0}));
  Picture picture("Each fit over the model", {{-1.6F, -5}, {8, 1.6F}});
  for (std::size_t i = 0; i < fits.size(); ++i) {
    const std::size_t row = i / 3;
    const Vec<2> middle = Vec<2>(i % 3, row) * Vec<2>(3.2F, -3.2F);
    const auto seen = [&](const Vec<3>& point) {
      return middle + Vec<2>(view * (point - ball.center)) / size;
    };
    for (std::size_t corner = 0; corner < points.size(); corner += 3) {
      picture.shape(
          Triangle<2>{seen(points[corner]), seen(points[corner + 1]), seen(points[corner + 2])},
          {colour::first, 0.15, 0.08});
    }
    const auto& [name, shape] = fits[i];
    const auto* compound = shape.get_if<Compound<3>>();
    for (std::size_t part = 0; part < (compound != nullptr ? compound->part_count() : 1); ++part) {
      std::vector<Vec<2>> shadow;
      for (const auto& [a, b, c] :
           *triangulated(compound != nullptr ? compound->part(part) : shape, size / 200))
        shadow.insert(shadow.end(), {seen(a), seen(b), seen(c)});
      if (const auto outline = Convex<2>::hull(shadow))
        picture.shape(*outline, {colour::overlap, 1.2, 0.08});
    }
    picture.label(middle - Vec<2>(0, 1.55F), name + ", " + volume_of(shape));
  }
  save("collider.svg", picture.svg());
}

}  // namespace

int main(int count, char** arguments) {
  const std::string file = count > 1 ? arguments[1] : "collider";
  try {
    if (count > 2) throw std::runtime_error("give one FILE");
    const std::vector<Object> objects = count > 1 ? read_objects(file) : table();
    std::vector<Vec<3>> points;
    for (const Object& object : objects) points.insert(points.end(), object.begin(), object.end());
    const Fits fits = fit(objects, points);
    say("objects: ", objects.size(), ", triangles: ", points.size() / 3);
    for (const auto& [name, shape] : fits) say(name, ": ", volume_of(shape));
    if (objects.size() == 1)
      say("For a compound, cut the model into convex objects with CoACD or V-HACD.");
    draw(fits, points);
  } catch (const std::runtime_error& error) {
    std::cerr << file << ": " << error.what() << '\n';
    return 1;
  }
}
