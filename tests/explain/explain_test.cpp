#include <sstream>

#include "support/testing.hpp"

/// That `explain` agrees with `collide` is tested on every pair, in trials/pair.cpp.
namespace choque::test {
namespace {

template <int D, class T>
std::ptrdiff_t count_of(const Explanation<D, T>& told, AxisSource source) {
  return std::ranges::count(told.axes, source, &AxisTrial<D, T>::source);
}

TEST_EACH_SCALAR(Explain, ListsFifteenAxesForTwoBoxes) {
  const Explanation<3, T> told = explain(cube<3, T>(0, 0, 1), cube<3, T>(2, 0, 1, 0.5));
  EXPECT_EQ(count_of(told, AxisSource::FaceOfA), 3);
  EXPECT_EQ(count_of(told, AxisSource::FaceOfB), 3);
  EXPECT_EQ(count_of(told, AxisSource::EdgeByEdge), 8);
  EXPECT_EQ(count_of(told, AxisSource::ParallelEdges), 1);
  EXPECT_EQ(told.axes[told.deciding].label, "face 0 of a");
}

TEST_EACH_SPACE(Explain, ABallAtACornerIsDecidedByTheClosestPoints) {
  const Explanation<D, T> told = explain(cube<D, T>(0, 0, 1), ball<D, T>(4, 5, 4.5));
  EXPECT_EQ(told.axes[told.deciding].source, AxisSource::ClosestPoints);
  EXPECT_NEAR(told.axes[told.deciding].overlap, -0.5, 10 * accuracy<T>);
}

TEST(Explain, PrintsATable) {
  std::ostringstream out;
  out << explain(Aabb<2>{{0, 0}, {4, 4}}, Aabb<2>{{3, 2}, {7, 6}});
  EXPECT_EQ(out.str(),
            "source       axis    a       b       overlap\n"
            "face 0 of a  (1, 0)  [0, 4]  [3, 7]  1        <- decides\n"
            "face 1 of a  (0, 1)  [0, 4]  [2, 6]  2\n"
            "face 0 of b  (1, 0)  [0, 4]  [3, 7]  1\n"
            "face 1 of b  (0, 1)  [0, 4]  [2, 6]  2\n"
            "overlapping: depth 1 on face 0 of a\n");
}

TEST_EACH_SPACE(Explain, ThePictureEscapesItsLabels) {
  Explanation<D, T> told = explain(cube<D, T>(0, 0, 1), cube<D, T>(3, 0, 1));
  told.axes[0].label = "<script>";
  const std::string svg = to_svg(told, "a < b & \"c\"");
  EXPECT_TRUE(svg.starts_with("<svg ") && svg.ends_with("</svg>\n"));
  EXPECT_NE(svg.find("a &lt; b &amp; &quot;c&quot;"), std::string::npos);
  EXPECT_NE(svg.find("gap 1"), std::string::npos);
  EXPECT_EQ(svg.find("<script>"), std::string::npos);
}

TEST(Explain, ATitleThatIsNotUtf8StillMakesXml) {
  const auto title_of = [](std::string_view title) {
    const std::string svg = to_svg(explain(Circle{}, Circle{}), title);
    const std::size_t start = svg.find("<title>") + 7;
    return svg.substr(start, svg.find("</title>") - start);
  };
  const std::string valid = "colisi\xc3\xb3n \xe2\x82\xac \xf0\x9f\x92\xa5";
  EXPECT_EQ(title_of(valid), valid);
  EXPECT_EQ(title_of("colisi\xf3n"), "colisi\xef\xbf\xbdn");
  // Cut short, a stray tail, overlong, a surrogate, forbidden by XML, and past Unicode's end.
  for (const std::string_view bad :
       {"\xe2\x82", "\x80", "\xc0\xaf", "\xed\xa0\x80", "\xef\xbf\xbf", "\xf4\x90\x80\x80"}) {
    std::string replaced;
    for (std::size_t i = 0; i < bad.size(); ++i) replaced += "\xef\xbf\xbd";
    EXPECT_EQ(title_of(bad), replaced);
  }
}

}  // namespace
}  // namespace choque::test
