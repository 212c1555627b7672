#pragma once

#include <numbers>
#include <string>
#include <vector>

#include "support/build.hpp"
#include "support/dice.hpp"

/// Small levels around the origin, with room above it. Their triangles face that room.
namespace choque::test {

/// Collects triangles, each with vertices of its own.
template <std::floating_point T>
class Soup {
 public:
  using Corner = Vec<3, double>;

  void triangle(const Corner& a, const Corner& b, const Corner& c) {
    for (const Corner& corner : {a, b, c}) {
      indices_.push_back(vertices_.size());
      vertices_.emplace_back(corner);
    }
  }

  /// `place(i, j)` for `i` up to `columns` and `j` up to `rows`.
  void sheet(int columns, int rows, const std::invocable<int, int> auto& place) {
    for (int i = 0; i < columns; ++i) {
      for (int j = 0; j < rows; ++j) {
        triangle(place(i, j), place(i + 1, j), place(i, j + 1));
        triangle(place(i + 1, j), place(i + 1, j + 1), place(i, j + 1));
      }
    }
  }

  /// Faces along `cross(u, v)`.
  void panel(const Corner& start, const Corner& u, const Corner& v, int cells = 1) {
    sheet(cells, cells,
          [&](int i, int j) { return start + (u * double(i) + v * double(j)) / double(cells); });
  }

  [[nodiscard]] Mesh<T> mesh(const MeshOptions& options = {}) const {
    return Mesh<T>::create(vertices_, indices_, options).value();
  }

 private:
  std::vector<Vec<3, T>> vertices_;
  std::vector<std::size_t> indices_;
};

/// Flat at y = 0: panels of different grids, so with T-junctions, and one of them twice.
template <std::floating_point T>
Soup<T> patchwork() {
  Soup<T> soup;
  soup.panel({-6, 0, -6}, {0, 0, 12}, {6, 0, 0}, 1);
  soup.panel({0, 0, -6}, {0, 0, 6}, {6, 0, 0}, 7);
  soup.panel({0, 0, 0}, {0, 0, 6}, {6, 0, 0}, 4);
  soup.panel({0, 0, 0}, {0, 0, 6}, {6, 0, 0}, 4);
  return soup;
}

template <std::floating_point T>
Soup<T> fan(int sides, double rise) {
  const auto rim = [&](int i) {
    const double angle = 2 * std::numbers::pi * (i % sides) / sides;
    return Vec<3, double>(6 * std::sin(angle), rise, 6 * std::cos(angle));
  };
  Soup<T> soup;
  for (int i = 0; i < sides; ++i) soup.triangle({0, 0, 0}, rim(i), rim(i + 1));
  return soup;
}

/// Flat at y = 0: tiles of different widths and thicknesses.
template <int D, class T>
Compound<D, T> tiles() {
  std::vector<Shape<D, T>> parts{Aabb<D, T>{vec<D, T>(-6, -3, -6), vec<D, T>(-1, 0, 6)}};
  for (int x = -1; x < 6; ++x) {
    const double split = x % 2 == 0 ? 0.5 : 0;
    parts.emplace_back(Aabb<D, T>{vec<D, T>(x, -1, -6), vec<D, T>(x + 1, 0, split)});
    if (D == 3) parts.emplace_back(Aabb<D, T>{vec<D, T>(x, -2, split), vec<D, T>(x + 1, 0, 6)});
  }
  return Compound<D, T>::create(parts).value();
}

template <int D, class T>
struct Level {
  std::string name;
  Shape<D, T> shape;
};

template <std::floating_point T>
void add_meshes(std::vector<Level<3, T>>& levels) {
  using Corner = Vec<3, double>;
  Dice dice(7);
  const Mesh<T> rough = terrain<T>(12, [&](double, double) { return dice.uniform(-0.7, 0); });
  levels.push_back({"rough terrain", shifted(rough, {-6, 0, -6})});
  std::vector<T> heights(169);
  for (T& height : heights) height = static_cast<T>(dice.uniform(-0.7, 0));
  levels.push_back(
      {"rough field", shifted(*HeightField<T>::create(heights, 13, {1, 1}), {-6, 0, -6})});
  levels.push_back({"patchwork", patchwork<T>().mesh()});
  for (const double rise : {0.0, 2.0, -4.0})
    levels.push_back({"fan", fan<T>(rise == 0 ? 90 : 12, rise).mesh()});

  Soup<T> room;
  room.panel({-6, 0, -6}, {0, 0, 12}, {12, 0, 0}, 3);
  room.panel({-1.5, 0, -1.5}, {3, 0, 0}, {0, 6, 0}, 2);
  room.panel({1.5, 0, 1.5}, {-3, 0, 0}, {0, 6, 0}, 3);
  room.panel({-1.5, 0, 1.5}, {0, 0, -3}, {0, 6, 0}, 1);
  room.panel({1.5, 0, -1.5}, {0, 0, 3}, {0, 6, 0}, 4);
  levels.push_back({"room", room.mesh()});

  Soup<T> stairs;
  for (int step = -6; step < 6; ++step) {
    stairs.panel({step, step * 0.5 - 1, -6}, {0, 0, 12}, {1, 0, 0}, 2 + (step & 1));
    stairs.panel({step + 1, step * 0.5 - 1, -6}, {0, 0, 12}, {0, 0.5, 0}, 2);
  }
  levels.push_back({"stairs", stairs.mesh()});

  Soup<T> ring;
  ring.sheet(16, 8, [](int i, int j) {
    const double around = std::numbers::pi * (i % 16) / 8;
    const double over = std::numbers::pi * (j % 8) / 4;
    const double radius = 1.7 + std::cos(over);
    return Corner(radius * std::sin(around), std::sin(over) - 1, radius * std::cos(around));
  });
  levels.push_back({"ring", ring.mesh()});
}

template <int D, class T>
std::vector<Level<D, T>> levels() {
  std::vector<Shape<D, T>> steps;
  for (int step = -6; step < 6; ++step)
    steps.emplace_back(block<D, T>(step, -6, step + 1, step * 0.5 - 1));
  std::vector<Level<D, T>> all{{"tiles", tiles<D, T>()},
                               {"stairs", Compound<D, T>::create(steps).value()}};
  if constexpr (D == 3) {
    add_meshes(all);
  } else {
    Dice dice(7);
    std::vector<Vec<2, T>> outline{{6, -4}, {0, -2}, {-6, -4}};
    for (int x = -6; x <= 6; ++x) outline.push_back(vec<2, T>(x, dice.uniform(-0.7, 0)));
    all.push_back({"rough terrain", Compound<2, T>::from_outline(outline).value()});
  }
  return all;
}

}  // namespace choque::test
