#include <algorithm>

#include "checker/checker.hpp"

namespace checker {
namespace {

using student::Points;

constexpr float close = 1e-3F;

Points face(Case& drawn) {
  const Vec<3> centre = drawn.point<3>() * Vec<3>(0.5F, 0.05F, 0.5F) - Vec<3>(0, 0.125F, 0);
  const Vec<3> half{drawn.size() / 2, 0, drawn.size() / 2};
  const auto turn = Rotation<3>::from_axis_angle({0, 1, 0}, drawn.number() * 15 * docs::degrees);
  const auto tilt = Rotation<3>::from_axis_angle({1, 0, 0}, drawn.number() * 2 * docs::degrees);
  const auto corners = Box<3>{centre, half, tilt * turn}.vertices();
  return {corners[0], corners[1], corners[5], corners[4]};
}

/// The corners of the part of a face that is over the table, found with rays and no clipping.
Points corners_over(const Points& face, const Aabb<3>& table) {
  const Aabb<3> column{{table.min.x, -9, table.min.z}, {table.max.x, 9, table.max.z}};
  const Mesh<> surface = *Mesh<>::create(face, {0, 1, 2, 0, 2, 3});
  Points corners;
  const auto add = [&](const std::optional<RayHit<3>>& hit) {
    if (hit && std::ranges::count(corners, hit->point) == 0) corners.push_back(hit->point);
  };
  for (std::size_t i = 0; i < 4; ++i) {
    for (const std::size_t next : {(i + 1) % 4, (i + 3) % 4})
      add(raycast(column, {face[i], face[next] - face[i], 1}));
  }
  for (const Vec<3>& corner : column.vertices()) {
    if (corner.y > 0) add(raycast(surface, {corner, {0, -1, 0}}));
  }
  return corners;
}

bool includes(const Points& all, const Points& some) {
  return std::ranges::all_of(some, [&](const Vec<3>& point) {
    return std::ranges::any_of(
        all, [&](const Vec<3>& other) { return glm::distance(point, other) < close; });
  });
}

const char* hint_for(const Points& incident, const Aabb<3>& table, const Points& got) {
  for (const Vec<3>& point : got) {
    if (point.y > close)
      return "A point above the table's top does not press on it. Drop it after clipping.";
    if (!contains(Aabb<3>{table.min - close, table.max + close}, point))
      return "A point is beside the table. Clip to all four sides, each time starting from the "
             "last result.";
  }
  return includes(incident, got)
             ? "Keep the corners that are inside, and add one wherever an edge crosses a side."
             : "A corner is missing or misplaced. The last corner has an edge to the first, and an "
               "edge may cross inwards or outwards.";
}

Outcome judge(Case& drawn) {
  const Points incident = face(drawn);
  // Odd sizes, so that no corner of the face lies exactly on a side.
  const Vec<3> half{drawn.size() / 2 + 0.13F, 0, drawn.size() / 2 + 0.07F};
  const Aabb<3> table{-half - Vec<3>(0, 4, 0), half};
  Points expected = corners_over(incident, table);
  if (std::ranges::any_of(expected, [](const Vec<3>& point) { return std::abs(point.y) < close; }))
    return std::nullopt;
  std::erase_if(expected, [](const Vec<3>& point) { return point.y > 0; });
  const Points got = student::contact_points(incident, table);
  if (includes(got, expected) && includes(expected, got)) return std::nullopt;
  return Failure{"face with " + describe(incident) + "\n            table: " + describe(table),
                 describe(expected), describe(got), hint_for(incident, table, got)};
}

}  // namespace

Exercise exercise() {
  const Numbers wholly_on_it;
  const Numbers eight_corners{0, 0, 0, 1, 1, 3, 0, 1, 1};
  return {9, {wholly_on_it, eight_corners}, judge};
}

}  // namespace checker
