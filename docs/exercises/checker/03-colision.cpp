#include "checker/checker.hpp"

namespace checker {
namespace {

struct Drawn {
  student::Tagged tagged;
  Shape<2> shape;
  std::string words;
};

Drawn draw(Case& drawn) {
  const int kind = static_cast<int>(drawn.size()) % 3;
  if (kind == 0) {
    const student::Polygon polygon = drawn.polygon();
    return {polygon, *Convex<2>::hull(polygon), describe(polygon)};
  }
  const auto plain = [](const auto& shape) { return Drawn{shape, shape, describe(shape)}; };
  return kind == 1 ? plain(drawn.aabb<2>()) : plain(drawn.sphere<2>());
}

}  // namespace

Exercise exercise() {
  const Numbers circles_with_one_centre{1, 0, 0, 0, 1, 0, 0, 0};
  return {20, {circles_with_one_centre}, [](Case& drawn) {
            const Drawn a = draw(drawn);
            const Drawn b = draw(drawn);
            const auto [hit, depth] = student::colision(a.tagged, b.tagged);
            return judge_sat<2>(a.shape, b.shape, pair_text(a.words, b.words), {hit, depth},
                                Asks::Depth);
          }};
}

}  // namespace checker
