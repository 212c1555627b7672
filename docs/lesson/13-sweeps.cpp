#include "support/picture.hpp"
#include "support/show.hpp"

using namespace choque;
using namespace docs;

int main() {
  // [step]
  const Circle bullet{{0, 0}, 0.25F};
  const Aabb<2> wall{{4.75F, -1.5F}, {5.25F, 1.5F}};
  const Vec<2> each_frame(3, 0);
  for (const float frame : {1.0F, 2.0F, 3.0F}) {
    const Circle stepped = transformed(bullet, {each_frame * frame});
    say("stepped to ", stepped.center, ": overlaps ", overlaps(stepped, wall));
  }
  const SweepHit<2> hit = *sweep(bullet, each_frame * 3.0F, wall);
  say("swept: free for ", hit.t, " of the way, then touches at ", hit.point);
  // [step]

  Picture picture("Stepped, the bullet jumps the wall; swept, it stops there",
                  {{-2.5F, -1.6F}, {10, 1.6F}});
  picture.shape(wall, {colour::second, 2, 0.16});
  const Vec<2> up(0, 0.7F);
  for (const float frame : {0.0F, 1.0F, 2.0F, 3.0F})
    picture.shape(transformed(bullet, {up + each_frame * frame}), {colour::first, 2, 0.16});
  const Vec<2> stop = each_frame * (3 * hit.t) - up;
  picture.shape(Capsule<2>{-up, stop, bullet.radius}, {colour::first, 1, 0.08, true});
  picture.shape(transformed(bullet, {stop}), {colour::overlap, 2, 0.3});
  picture.label(up - Vec<2>(1.4F, 0), "stepped");
  picture.label(-up - Vec<2>(1.4F, 0), "swept");
  save("sweeps.svg", picture.svg());
}
