#include <string>

#include "check.hpp"

using namespace choque;
using namespace released;

static_assert(Space<2, float> && Space<3, double> && !Space<4, float> && !Space<3, int>);
static_assert(std::same_as<Vec<3>, glm::vec<3, float, glm::packed_highp>>);
static_assert(std::same_as<Mat<2, double>, glm::mat<2, 2, double, glm::packed_highp>>);
static_assert(std::derived_from<ResultError, std::runtime_error>);
static_assert(limits::max_coordinate<float> == 1e15F && limits::max_coordinate<double> == 1e30);
static_assert(limits::min_extent<float> == 1 / 1e15F && limits::min_extent<double> == 1 / 1e30);
static_assert(limits::max_points == 4'194'304 && limits::max_elements == 67'108'864);
static_assert(limits::max_batch == 2'147'483'648 && limits::default_max_pairs == 33'554'432);

namespace {

template <int D, class T>
void boxes() {
  const auto box = Aabb<D, T>::from_corner(at<D, T>(1, 2, 3), at<D, T>(2, 2, 2));
  const auto [low, high] = Aabb<D, T>::from_center(at<D, T>(2, 3, 4), at<D, T>(1, 1, 1));
  CHECK(box.min == low && box.max == high && is(high, 3, 4, 5));
  const std::array<Vec<D, T>, (1U << D)> corners = box.vertices();
  CHECK(is(corners[0], 1, 2, 3) && is(corners[1], 3, 2, 3) && is(corners[2], 3, 4, 3));
  const Aabb<D, T> touching{.min = high, .max = at<D, T>(9, 9, 9)};
  CHECK(overlaps(box, touching) && !penetrates(box, touching) && penetrates(box, box));
  CHECK(contains(box, high) && !contains(box, at<D, T>(0, 0)));
}

template <int D, class T>
void poses() {
  const Rotation<D, T> turn = quarter_turn<D, T>();
  CHECK(is(turn * at<D, T>(1, 0), 0, 1) && is(turn.matrix()[1], -1, 0));
  CHECK(is((turn * turn) * at<D, T>(1, 0), -1, 0) && is(inverse(turn) * at<D, T>(1, 0), 0, -1));
  CHECK(Rotation<D, T>() == Rotation<D, T>{} && turn != Rotation<D, T>());
  const Pose<D, T> pose{.position = at<D, T>(5, 0), .rotation = turn};
  const auto [position, rotation] = pose * pose;
  CHECK(is(position, 5, 5) && is(rotation * at<D, T>(1, 0), -1, 0));
  CHECK(is(pose * at<D, T>(1, 0), 5, 1) && is(inverse(pose) * at<D, T>(5, 1), 1, 0));
}

void braces_and_defaults() {
  CHECK(contains(Aabb<2>{{0, 0}, {1, 1}}, {1, 0.5F}));
  CHECK(is(Pose<3>{{1, 2, 3}} * Vec<3>(1, 1, 1), 2, 3, 4));
  CHECK(is(Rotation<3>::from_quat(glm::angleAxis(2.0F, glm::vec3(0, 0, 1)) * 3.0F).matrix()[0],
           std::cos(2.0), std::sin(2.0)));
  CHECK(Rotation<3, double>::from_quat(glm::identity<glm::dquat>()) == Rotation<3, double>());
  const auto [origin, direction, max_t] = Ray<2>{.origin = {1, 2}, .direction = {3, 4}};
  CHECK(is(origin, 1, 2) && is(direction, 3, 4) && max_t == std::numeric_limits<float>::infinity());
  const auto [least, most] = Interval<>{.min = 1, .max = 2};
  CHECK(least == 1 && most == 2 && Ray<3>{.max_t = 4}.max_t == 4);
}

void results() {
  const Error error{.code = ErrorCode::TooFew, .message = "few", .index = 3};
  const auto [code, message, index] = error;
  CHECK(code == ErrorCode::TooFew && message == "few" && index == 3U);
  Result<std::string> good(std::string("yes"));
  const Result<std::string> bad(error);
  CHECK(good && good.has_value() && good.value() == "yes" && good->size() == 3 && *good == "yes");
  CHECK(good.error().message.empty() && !bad && !bad.has_value() && bad.error().index == 3U);
  CHECK(*Result<int>(4) == 4 && Result<int>(5).value() == 5 && Result<int>(error).error().index);
  CHECK(throws(ErrorCode::TooFew, [&] { CHECK(bad.value().empty()); }));
  CHECK(throws(ErrorCode::TooFew, [&] { Result<void>(error).value(); }));
  CHECK(Result<void>() && Result<void>().has_value() && Result<void>(error).error().index == 3U);
  CHECK(std::string(ResultError(error).what()) == "few");
}

void instruction_sets() {
  CHECK(Isa::available().front() == Isa::scalar() && Isa::scalar().name() == "scalar");
  CHECK(Isa::named(Isa::best().name()) == Isa::best() && !Isa::named("mmx"));
}

}  // namespace

int main() {
  IN_EACH_SPACE(boxes);
  IN_EACH_SPACE(poses);
  braces_and_defaults();
  results();
  instruction_sets();
  return exit_code();
}
