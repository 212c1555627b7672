#include <glm/gtc/matrix_transform.hpp>
#include <set>

#include "batch/batches.hpp"

namespace choque::test {
namespace {

using Matrix = glm::dmat4;

/// A camera, and what it sees in its own terms: it looks down -z of `view`.
struct Camera {
  Matrix projection;
  Matrix view;
  ClipDepth depth;
  bool perspective;
  double far;

  static constexpr double near = 0.5;

  /// How far a point is inside; negative outside.
  [[nodiscard]] double clearance(const Vec<3, double>& point) const {
    const glm::dvec4 seen = view * glm::dvec4(point, 1);
    const double half_height = perspective ? -seen.z * std::tan(0.5) : 4;
    return std::min({-seen.z - near, far + seen.z, half_height - std::abs(seen.y),
                     1.5 * half_height - std::abs(seen.x)});
  }

  template <std::floating_point T>
  [[nodiscard]] Frustum<T> frustum() const {
    return Frustum<T>::from_matrix(glm::mat<4, 4, T>(projection) * glm::mat<4, 4, T>(view), depth)
        .value();
  }
};

/// Each range of depth, finite and infinite, forwards and reversed, in either hand.
std::vector<Camera> cameras(Dice& dice) {
  const Vec<3, double> eye = dice.point<3, double>(-5, 5);
  const Matrix view = glm::lookAtRH(eye, dice.point<3, double>(), Vec<3, double>(0, 1, 0));
  std::vector<Camera> all;
  for (const ClipDepth depth : {ClipDepth::ZeroToOne, ClipDepth::MinusOneToOne}) {
    const double least = depth == ClipDepth::ZeroToOne ? 0 : -1;
    for (const double far : {12.0, endless<double>}) {
      for (const auto& [at_near, at_far] : {std::pair(least, 1.0), std::pair(1.0, least)}) {
        Matrix projection = glm::perspectiveRH_ZO(1.0, 1.5, 1.0, 2.0);
        projection[3][2] = (at_near - at_far) / (1 / Camera::near - 1 / far);
        projection[2][2] = projection[3][2] / far - at_far;
        all.push_back({projection, view, depth, true, far});
        projection[1][1] *= -1;
        all.push_back({projection, view, depth, true, far});
      }
    }
    all.push_back({least == 0 ? glm::orthoRH_ZO(-6.0, 6.0, -4.0, 4.0, 0.5, 12.0)
                              : glm::orthoRH_NO(-6.0, 6.0, -4.0, 4.0, 0.5, 12.0),
                   view, depth, false, 12});
  }
  return all;
}

TEST_EACH_SCALAR(Frustum, KeepsThePointsThatTheCameraSees) {
  for_seeds(10, [](Dice& dice) {
    SphereBatch<3, T> points;
    while (points.size() < 300) {
      const double range = dice.pick({10.0, 10.0, 1e5});
      points.push_back({dice.point<3, T>(-range, range), 0});
    }
    for (const Camera& camera : cameras(dice)) {
      const Frustum<T> frustum = camera.frustum<T>();
      for (const HalfSpace<3, T>& plane : frustum.planes) validate(plane).value();
      HitMask kept;
      require(cull(frustum, points, kept) > 0, "some are seen");
      for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec<3, double> point(points[i].center);
        if (std::abs(camera.clearance(point)) > 1e-4 * (1 + glm::length(point)))
          require(kept[i] == (camera.clearance(point) > 0), "the verdict");
      }
    }
  });
}

TEST_EACH_SCALAR(Frustum, ARayRunsFromNearToFarThroughItsPointOfTheScreen) {
  for_seeds(10, [](Dice& dice) {
    for (const Camera& camera : cameras(dice)) {
      const Vec<2, T> ndc = dice.point<2, T>();
      const auto [origin, direction, length] = camera.frustum<T>().ray(ndc);
      const auto seen = [&](T t, const Vec<3, T>& from, const Vec<3, T>& along) {
        return camera.view * glm::dvec4(from + along * t, 1);
      };
      require_near(glm::length(direction), 1, 1e-6, "the length of the direction");
      require_near(-seen(0, origin, direction).z, Camera::near, 1e-4, "the start");
      require(std::isinf(length) == std::isinf(camera.far), "only an infinite frustum has no end");
      if (std::isfinite(length))
        require_near(-seen(length, origin, direction).z, camera.far, 1e-3, "the end");
      for (const T t : {T(0), T(7)}) {
        const glm::dvec4 clip = camera.projection * seen(t, origin, direction);
        require(clip.w > 0, "it runs forwards");
        require_at_most(glm::distance(glm::dvec2(clip) / clip.w, glm::dvec2(ndc)), 1e-4,
                        "the miss");
      }
    }
  });
}

TEST_EACH_SCALAR(Frustum, CullsAsItsSixHalfSpacesDo) {
  for_seeds(60, [](Dice& dice) {
    Stage<3, T> stage(dice);
    const std::vector<Camera> all = cameras(dice);
    const Frustum<T> frustum = all[dice.below(all.size())].frustum<T>();
    const auto is_kept = [&](const auto& shape) {
      return std::ranges::all_of(frustum.planes,
                                 [&](const auto& plane) { return overlaps(plane, shape); });
    };
    const HalfSpace<3, T>& side = frustum.planes[dice.below(5)];
    for_each_element_type<3, T>([&]<class S>(const S&) {
      const Batch<S> batch = draw_near<S>(side, stage, 75);
      check_mask(
          batch.size(), [&](HitMask& hits, Isa isa) { return cull(frustum, batch, hits, isa); },
          [&](std::size_t i) { return is_kept(batch[i]); });
    });

    std::vector<Aabb<3, T>> boxes(dice.below(300));
    std::multiset<std::uint32_t> expected;
    for (std::uint32_t i = 0; i < boxes.size(); ++i) {
      const Vec<3, T> center = dice.point<3, T>(-12, 12);
      boxes[i] = Aabb<3, T>::from_center(center, dice.point<3, T>(0, 1));
      if (dice.one_in(2)) boxes[i] = nearly_touching(boxes[i], side, dice);
      if (is_kept(boxes[i])) expected.insert(i);
    }
    const Bvh<3, T> tree = *Bvh<3, T>::create(boxes);
    std::multiset<std::uint32_t> visited;
    tree.overlapping(frustum, [&](std::uint32_t index) { visited.insert(index); });
    require(visited == expected, "the boxes of a tree");
    std::size_t visits = 0;
    tree.overlapping(frustum, [&](std::uint32_t) { return ++visits == 0; });
    require(visits == std::min<std::size_t>(expected.size(), 1), "a visitor can stop");
  });
}

TEST(Frustum, RefusesAMatrixThatIsSingularOrNotFinite) {
  const auto from = [](const glm::mat4& matrix) {
    return Frustum<>::from_matrix(matrix, ClipDepth::ZeroToOne);
  };
  const glm::mat4 view = glm::lookAtRH(Vec<3>(1, 2, 9), Vec<3>(0), Vec<3>(0, 1, 0));
  const glm::mat4 usual = glm::perspectiveRH_ZO(1.0F, 1.5F, 0.1F, 100.0F);
  EXPECT_TRUE(refused(from(glm::mat4(0)), ErrorCode::Flat, "singular"));
  EXPECT_TRUE(refused(from(glm::perspectiveRH_ZO(1.0F, 1.5F, 0.0F, 9.0F) * view), ErrorCode::Flat,
                      "singular"));
  EXPECT_TRUE(refused(from(usual * glm::scale(view, {1, 0, 1})), ErrorCode::Flat, "singular"));
  EXPECT_TRUE(refused(from(usual * glm::scale(glm::mat4(1), {1, 0, 1}) * view), ErrorCode::Flat,
                      "singular"));
  EXPECT_TRUE(refused(from(usual * not_a_number<float>), ErrorCode::NotFinite, "the matrix"));
  // None of these is: a camera far from the origin, other units, and a map in pixels.
  EXPECT_TRUE(from(usual * glm::translate(view, Vec<3>(1e4F))));
  EXPECT_TRUE(from(usual * glm::scale(view, Vec<3>(1e-6F))));
  EXPECT_TRUE(from(glm::orthoRH_ZO(0.0F, 4e5F, 0.0F, 2e5F, -1.0F, 1.0F)));
}

}  // namespace
}  // namespace choque::test
