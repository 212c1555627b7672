#include <numbers>

#include "support/testing.hpp"

namespace choque::test {
namespace {

using Spot = Vec<3, double>;
using Corners = std::array<Spot, 3>;
using Soup = std::vector<Corners>;

Soup operator+(Soup first, const Soup& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Soup inside_out(Soup soup) {
  for (Corners& corners : soup) std::swap(corners[1], corners[2]);
  return soup;
}

/// A box's surface, wound outwards. With `cuts`, each face has its own grid, so T-junctions run
/// along every edge.
Soup block_of(const Spot& low, const Spot& high, bool cuts = false) {
  Soup soup;
  for (int face = 0; face < 6; ++face) {
    const int axis = face / 2;
    const int count = cuts ? 1 + face : 1;
    const auto at = [&](int i, int j) {
      Spot share(face % 2);
      share[(axis + 1) % 3] = static_cast<double>(face % 2 == 1 ? i : j) / count;
      share[(axis + 2) % 3] = static_cast<double>(face % 2 == 1 ? j : i) / count;
      return glm::mix(low, high, share);
    };
    for (int cell = 0; cell < count * count; ++cell) {
      const int i = cell % count;
      const int j = cell / count;
      soup.push_back({at(i, j), at(i + 1, j), at(i + 1, j + 1)});
      soup.push_back({at(i, j), at(i + 1, j + 1), at(i, j + 1)});
    }
  }
  return soup;
}

Soup cube_of(double low, double high) { return block_of(Spot(low), Spot(high)); }

template <std::floating_point T>
Mesh<T> mesh_of(const Soup& soup, const Pose<3, double>& pose = {}) {
  std::vector<Spot> vertices;
  std::vector<std::size_t> indices;
  for (const Corners& corners : soup) {
    for (const Spot& corner : corners) {
      indices.push_back(vertices.size());
      vertices.push_back(pose * corner);
    }
  }
  return Mesh<T>::create(vertices, indices).value();
}

bool in_block(const Spot& point, const Spot& low, const Spot& high) {
  return glm::all(glm::lessThan(low, point)) && glm::all(glm::lessThan(point, high));
}

bool in_cube(const Spot& point, double low, double high) {
  return in_block(point, Spot(low), Spot(high));
}

/// For a solid made of whole cells of the grid from 0 to 6. Their centres line up with the
/// diagonals of the faces, as points in real levels do.
template <std::floating_point T>
void expect_in_pose(const Soup& soup, const Pose<3, double>& pose,
                    const std::predicate<Spot> auto& is_solid, bool has_mass) {
  const Mesh<T> mesh = mesh_of<T>(soup, pose);
  std::vector<Spot> cells;
  for (int cell = 0; cell < 216; ++cell) {
    const Spot centre = Spot(glm::ivec3(cell % 6, cell / 6 % 6, cell / 36)) + 0.5;
    if (is_solid(centre)) cells.push_back(pose * centre);
    ASSERT_EQ(contains(mesh, Vec<3, T>(pose * centre)), is_solid(centre)) << text(centre);
    ASSERT_EQ(signed_distance(mesh, Vec<3, T>(pose * centre)) < 0, is_solid(centre));
  }
  const auto volume = static_cast<double>(cells.size());
  EXPECT_NEAR(measure(mesh), volume, 216 * accuracy<T>);
  if (!has_mass) {
    EXPECT_TRUE(refused(mass_properties(mesh), ErrorCode::NotClosed, "open"));
    return;
  }
  Spot centroid(0);
  for (const Spot& cell : cells) centroid += cell / volume;
  double about_x = 0;
  for (const Spot& cell : cells)
    about_x += std::pow(cell.y - centroid.y, 2) + std::pow(cell.z - centroid.z, 2) + 1.0 / 6;
  const MassProperties<3, T> mass = mass_properties(mesh).value();
  EXPECT_NEAR(mass.measure, volume, 216 * accuracy<T>);
  EXPECT_TRUE(near(mass.centroid, Vec<3, T>(centroid), 20));
  EXPECT_NEAR(mass.inertia[0][0], about_x, 1296 * accuracy<T>);
}

/// As it is, inside out, turned, and with its triangles in other orders.
template <std::floating_point T>
void expect_solid(Soup soup, const std::predicate<Spot> auto& is_solid, bool has_mass = true) {
  expect_in_pose<T>(soup, {}, is_solid, has_mass);
  expect_in_pose<T>(inside_out(soup), {}, is_solid, has_mass);
  for_seeds(6, [&](Dice& dice) {
    dice.shuffle(soup);
    const Spot position = dice.point<3, double>(-9, 9);
    expect_in_pose<T>(soup, {position, dice.rotation<3, double>()}, is_solid, has_mass);
  });
}

TEST_EACH_SCALAR(Shells, AMirroredCopyIsASolidToo) {
  for (const Spot& low :
       {Spot(4, 0, 0), Spot(2, 0, 0), Spot(2, 2, 0), Spot(2, 2, 2), Spot(2, 1, 0)}) {
    SCOPED_TRACE(text(low));
    const auto is_solid = [&](const Spot& p) {
      return in_cube(p, 0, 2) || in_block(p, low, low + 2.0);
    };
    expect_solid<T>(cube_of(0, 2) + block_of(low, low + 2.0), is_solid);
    Soup mirrored = block_of(low, low + 2.0);
    for (Corners& corners : mirrored) {
      for (Spot& corner : corners) corner.x = 2 * low.x + 2 - corner.x;
    }
    expect_in_pose<T>(cube_of(0, 2) + mirrored, {}, is_solid, true);
  }
}

TEST_EACH_SCALAR(Shells, OneInsideAnotherAndWoundAgainstItIsACavity) {
  const Soup hollow = cube_of(0, 6) + inside_out(cube_of(1, 5));
  const auto in_wall = [](const Spot& p) { return !in_cube(p, 1, 5); };
  expect_solid<T>(hollow, in_wall);
  for (const Soup& island : {cube_of(2, 4), inside_out(cube_of(2, 4))})
    expect_solid<T>(hollow + island, [&](const Spot& p) { return in_wall(p) || in_cube(p, 2, 4); });
  expect_solid<T>(cube_of(0, 6) + cube_of(1, 5), [](const Spot&) { return true; });
  expect_solid<T>(cube_of(0, 6) + inside_out(block_of({1, 0, 1}, {3, 2, 3})),
                  [](const Spot& p) { return !in_block(p, {1, 0, 1}, {3, 2, 3}); });
}

TEST_EACH_SCALAR(Shells, ThatOverlapAreAUnionInWhichEachCounts) {
  for (const Soup& arm :
       {block_of({3, 1, 1}, {6, 2, 2}), inside_out(block_of({3, 1, 1}, {6, 2, 2}))}) {
    const Mesh<T> mesh = mesh_of<T>(cube_of(0, 4) + arm);
    for (const double x : {0.5, 3.5, 5.5}) EXPECT_TRUE(contains(mesh, vec<3, T>(x, 1.5, 1.5)));
    EXPECT_NEAR(measure(mesh), 64 + 3, 64 * accuracy<T>);
  }
}

TEST_EACH_SCALAR(Shells, RepeatedAndReversedTrianglesChangeNothing) {
  const auto is_solid = [](const Spot& p) { return in_cube(p, 1, 4); };
  for (const bool cuts : {false, true}) {
    const Soup cube = block_of(Spot(1), Spot(4), cuts);
    expect_solid<T>(cube, is_solid);
    expect_solid<T>(cube + cube, is_solid);
    expect_solid<T>(cube + inside_out(cube), is_solid);
    for_seeds(8, [&](Dice& dice) {
      Soup repeats;
      for (std::size_t i = dice.below(5); i < 5; ++i)
        repeats.push_back(cube[dice.below(cube.size())]);
      expect_solid<T>(cube + repeats, is_solid);
      expect_solid<T>(cube + inside_out(repeats), is_solid);
      expect_solid<T>(cube + repeats + inside_out(repeats), is_solid);
      Soup mixed = cube;
      for (Corners& corners : mixed) {
        if (dice.one_in(3)) std::swap(corners[0], corners[1]);
      }
      expect_solid<T>(mixed, is_solid);
    });
  }
  const Spot corner(1);
  const Soup slivers{{corner, corner, Spot(4, 1, 1)}, {corner, Spot(2, 1, 1), Spot(4, 1, 1)}};
  expect_solid<T>(slivers + cube_of(1, 4), is_solid);
}

TEST_EACH_SCALAR(Shells, AnOpenSurfaceEnclosesNothing) {
  const auto nothing = [](const Spot&) { return false; };
  Soup panels = cube_of(1, 5);
  for (std::size_t i = 0; i < panels.size(); ++i) {
    for (Spot& corner : panels[i]) corner[static_cast<int>(i / 4)] += i / 2 % 2 == 0 ? -1 : 1;
  }
  expect_solid<T>(panels, nothing, false);
  Soup holed = cube_of(1, 5);
  holed.pop_back();
  expect_solid<T>(holed, nothing, false);

  const Soup flap{{Spot(1, 1, 1), Spot(1, 1, 5), Spot(0, 1, 1)}};
  expect_solid<T>(flap + cube_of(1, 5), [](const Spot& p) { return in_cube(p, 1, 5); }, false);
  EXPECT_EQ(mass_properties(mesh_of<T>(cube_of(1, 5) + flap)).error().index, 12U);
}

TEST_EACH_SCALAR(Shells, AHeapOfVoxelsIsItsCells) {
  for_seeds(6, [](Dice& dice) {
    std::vector<Spot> centres;
    Soup soup;
    for (int cell = 0; cell < 64; ++cell) {
      if (dice.one_in(3)) continue;
      const Spot low(glm::ivec3(cell % 4, cell / 4 % 4, cell / 16));
      centres.push_back(low + 0.5);
      soup = soup + block_of(low, low + 1.0);
    }
    expect_solid<T>(soup, [&](const Spot& p) { return std::ranges::count(centres, p) > 0; });
  });
}

TEST_EACH_SCALAR(Shells, AGlobeIsClosedThoughItsSeamAndPolesAreRounded) {
  constexpr int steps = 24;
  const auto at = [](int ring, int meridian) {
    const float down = std::numbers::pi_v<float> * static_cast<float>(ring) / steps;
    const float round = 2 * std::numbers::pi_v<float> * static_cast<float>(meridian) / steps;
    return Spot(std::sin(down) * std::cos(round), std::cos(down), std::sin(down) * std::sin(round));
  };
  Soup soup;
  double volume = 0;
  for (int cell = 0; cell < steps * steps; ++cell) {
    const int i = cell / steps;
    const int j = cell % steps;
    soup.push_back({at(i, j), at(i + 1, j + 1), at(i + 1, j)});
    soup.push_back({at(i, j), at(i, j + 1), at(i + 1, j + 1)});
  }
  for (const auto& [a, b, c] : soup) volume += glm::dot(a, glm::cross(b, c)) / 6;
  const Mesh<T> globe = mesh_of<T>(soup);
  EXPECT_NEAR(mass_properties(globe)->measure, volume, 1e-5);
  EXPECT_NEAR(measure(*scaled(globe, vec<3, T>(-2, 1, 3))), 6 * volume, 1e-4);
  for (const double x : {-0.5, 0.0, 0.5}) EXPECT_TRUE(contains(globe, vec<3, T>(x, 0, 0)));
  EXPECT_FALSE(contains(globe, vec<3, T>(0.9, 0.9, 0)));
}

}  // namespace
}  // namespace choque::test
