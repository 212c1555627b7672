#include "examples/platformer.hpp"

#include "support/picture.hpp"
#include "support/show.hpp"

using namespace choque;
using namespace docs;

int main() {
  Platformer game;
  std::vector<Vec<2>> path{game.start};
  // It runs to the right, jumps at walls, and waits on the lift.
  for (int frame = 0; frame < 900 && !game.stands_on(game.shelf_id); ++frame) {
    const bool jump = game.moved.on_floor && game.moved.on_wall && !game.stands_on(game.lift_id);
    if (jump) say("frame ", frame, ": jumps at ", game.moved.position);
    const bool had_coin = game.has_coin();
    game.step(1, jump);
    if (game.has_coin() && !had_coin) say("frame ", frame, ": takes the coin");
    path.push_back(game.moved.position);
  }
  say("stops on the shelf at ", game.moved.position);

  Picture picture("The hero's path: a slope, a pit, stairs, a lift and a one-way shelf",
                  {{0, -2}, {30, 10}});
  picture.shape(game.ground, {colour::first, 1, 0.16});
  for (const Aabb<2>& platform : {game.lift, game.shelf})
    picture.shape(platform, {colour::first, 2, 0.4});
  picture.shape(game.coin, {colour::gap, 2, 0.3});
  for (std::size_t frame = 0; frame < path.size(); frame += 24)
    picture.shape(transformed(game.figure, {path[frame]}), {colour::second, 1, 0.1});
  picture.line(path, {colour::overlap, 2});
  save("platformer.svg", picture.svg());
}
