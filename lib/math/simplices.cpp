#include "choque/shapes/primitives.hpp"
#include "math/exact.hpp"
#include "math/instantiate.hpp"

namespace choque::detail {

template <int D, class T>
  requires Space<D, T>
T Simplices<D, T>::offset_through(const Vec<D, T>& point, const Vec<D, T>& normal) {
  const double offset = glm::dot(Point<D>(normal), Point<D>(point));
  const auto nearest = static_cast<T>(offset);
  return nearest < offset ? std::nextafter(nearest, std::numeric_limits<T>::infinity()) : nearest;
}

template <int D, class T>
  requires Space<D, T>
void Simplices<D, T>::barycentric(const std::array<Vec<D, T>, 3>& corners, const Vec<D, T>& point,
                                  Vec<3, T>& out) {
  const auto corner = [&](int i) { return Point<D>(corners[static_cast<std::size_t>(i % 3)]); };
  const auto edge = [&](int i) { return corner(i + 1) - corner(i); };
  int longest = 0;
  for (int i = 1; i < 3; ++i) {
    if (length_squared(edge(i)) > length_squared(edge(longest))) longest = i;
  }
  const double squared = length_squared(edge(longest));

  // Each weight is the area that the point spans with the opposite edge, over the whole area.
  const auto whole = area_vector(corner(0), corner(1), corner(2));
  Point<3> weights(0);
  if (std::sqrt(glm::dot(whole, whole)) > product_error<T> * squared) {
    for (int i = 0; i < 3; ++i) {
      weights[i] = glm::dot(area_vector(Point<D>(point), corner(i + 1), corner(i + 2)), whole) /
                   glm::dot(whole, whole);
    }
  } else {
    const double along = glm::dot(Point<D>(point) - corner(longest), edge(longest));
    const double t = squared == 0 ? along : along / squared;
    weights[longest] = 1 - t;
    weights[(longest + 1) % 3] = t;
  }
  out = Vec<3, T>(weights);
}

CHOQUE_INSTANTIATE(struct Simplices);

}  // namespace choque::detail
