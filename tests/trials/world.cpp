#include <algorithm>
#include <iterator>
#include <map>
#include <ranges>
#include <set>
#include <tuple>

#include "support/oddities.hpp"
#include "trials/scene.hpp"
#include "trials/trials.hpp"

namespace choque::test {
namespace {

/// Two bodies, and whether either is a trigger.
using IdPairs = std::vector<std::tuple<Id, Id, bool>>;

IdPairs ids_of(const std::ranges::range auto& pairs) {
  IdPairs ids;
  for (const BodyPair& pair : pairs) ids.emplace_back(pair.a, pair.b, pair.trigger);
  return ids;
}

IdPairs without(const IdPairs& all, const IdPairs& some) {
  IdPairs rest;
  std::ranges::set_difference(all, some, std::back_inserter(rest));
  return rest;
}

/// Does to a plain map whatever it does to a world, and answers by testing every body.
template <int D, class T>
class Model {
 public:
  explicit Model(Dice& dice) : dice_(dice), stage_(dice) {
    options_.manifolds = dice.one_in(2);
    options_.margin = dice.one_in(2) ? 0 : glm::length(stage_.offset()) / 4;
    options_.mask_rule = dice.pick({MaskRule::Either, MaskRule::Both});
    world_ = World<D, T>::create(options_).value();
  }

  void step() {
    const std::size_t choice = bodies_.empty() ? 0 : dice_.below(16);
    if (choice < 4) {
      add();
    } else if (choice < 9) {
      change(std::next(bodies_.begin(), static_cast<std::ptrdiff_t>(dice_.below(bodies_.size())))
                 ->first);
    } else if (choice < 10) {
      misuse();
    } else if (choice < 13) {
      query();
    } else {
      update();
    }
    require(world_.size() == bodies_.size(), "the count of bodies");
    require(std::ranges::equal(world_.ids(), bodies_, {}, {},
                               [](const auto& entry) { return entry.first; }),
            "the ids");
  }

 private:
  struct Body {
    Shape<D, T> shape;
    Pose<D, T> pose;
    BodyOptions options;

    [[nodiscard]] Shape<D, T> placed() const { return transformed(shape, pose); }
  };

  [[nodiscard]] bool meet(const Body& a, const Body& b) const {
    const bool forwards = (a.options.mask & b.options.layer) != 0;
    const bool backwards = (b.options.mask & a.options.layer) != 0;
    return options_.mask_rule == MaskRule::Both ? forwards && backwards : forwards || backwards;
  }

  /// The static bodies that may hide a seam of `ground`, with itself: empty if there is no other.
  [[nodiscard]] std::vector<Shape<D, T>> statics_around(Id ground,
                                                        const std::predicate<Id> auto& counts) {
    std::vector<Shape<D, T>> found;
    if (bodies_[ground].options.kind != BodyKind::Static) return found;
    for (const auto& [id, body] : bodies_) {
      if (body.options.kind == BodyKind::Static && counts(id)) found.push_back(body.placed());
    }
    return found.size() > 1 ? found : std::vector<Shape<D, T>>();
  }

  /// Where a neighbour may hide a seam, a contact need not be that of the two bodies alone. But it
  /// is no shallower than that, and no deeper than the way past all those bodies along its normal.
  void check_at_seam(Id a, Id b, const Contact<D, T>& contact) {
    const bool ground_is_a = bodies_[a].options.kind == BodyKind::Static;
    const Body& mover = bodies_[ground_is_a ? b : a];
    const auto statics =
        statics_around(ground_is_a ? a : b, [&](Id id) { return meet(mover, bodies_[id]); });
    require(!statics.empty() && mover.options.kind == BodyKind::Dynamic,
            "a contact is what the two shapes give");
    const Scene<D, T> scene(bodies_[ground_is_a ? a : b].placed(), mover.placed());
    const Spot outwards = unit_normal(contact.normal) * (ground_is_a ? 1.0L : -1.0L);
    const auto height = [](const Solids& solids, const Spot& unit) {
      return std::ranges::max(
          solids | std::views::transform([&](const Solid& solid) { return solid.height(unit); }));
    };
    const Solid& piece = scene.solid_a.at(ground_is_a ? contact.part_a : contact.part_b);
    const Solid& moving = scene.solid_b.at(ground_is_a ? contact.part_b : contact.part_a);
    Real top = -endless<Real>;
    for (const Shape<D, T>& shape : statics)
      top = std::max(top, height(solids_of(shape), outwards));
    scene.described("", [&] {
      require_at_most(-gap(piece, moving).length, contact.depth + scene.error,
                      "the depth of the pieces alone");
      require_at_most(contact.depth, top + height(scene.solid_b, -outwards) + scene.error,
                      "the depth at a seam");
    });
  }

  Pose<D, T> draw_pose() { return {stage_.offset() * T(3), {}}; }

  BodyOptions draw_options() {
    return {dice_.pick({1U, 1U, 2U, 1U << 31U}), dice_.pick({~0U, ~0U, 1U, 0U}),
            dice_.pick({BodyKind::Dynamic, BodyKind::Static, BodyKind::Trigger}),
            dice_.below(1000)};
  }

  void add() {
    Body body{any_shape(stage_), draw_pose(), draw_options()};
    if (dice_.one_in(3)) body.pose.rotation = stage_.rotation();
    const Id id = world_.add(body.shape, body.pose, body.options).value();
    require(!bodies_.contains(id) && std::ranges::count(stale_, id) == 0,
            "an id is never given twice");
    bodies_[id] = body;
  }

  void change(Id id) {
    Body& body = bodies_[id];
    switch (dice_.below(6)) {
      case 0:
        world_.remove(id).value();
        bodies_.erase(id);
        stale_.push_back(id);
        break;
      case 1:
        world_.set_shape(id, body.shape = any_shape(stage_)).value();
        break;
      case 2:
        world_.set_options(id, body.options = draw_options()).value();
        break;
      case 3:
        slide(id, body);
        break;
      default:
        body.pose.position += dice_.times(stage_.offset(), {T(0.01), 1});
        (dice_.one_in(2) ? world_.set_pose(id, body.pose)
                         : world_.set_position(id, body.pose.position))
            .value();
    }
  }

  void slide(Id id, Body& body) {
    if (body.shape.kind() == ShapeKind::HalfSpace)
      return require(!world_.move_and_slide(id, stage_.offset()), "a half-space is no character");
    const Solids at_start = solids_of(body.placed());
    const SlideResult<D, T> moved = world_.move_and_slide(id, stage_.offset() * T(2)).value();
    body.pose.position = moved.position;
    require(world_.pose(id)->position == body.pose.position, "the body is where it slid to");
    if (moved.crushed) return;
    const Solids own = solids_of(body.placed());
    for (const auto& [other_id, other] : bodies_) {
      if (other_id == id || !meet(body, other) || other.options.kind == BodyKind::Trigger) continue;
      const auto contact = collide(body.placed(), other.placed());
      if (!contact) continue;
      // A half-space has no size of its own: the way to it is the pair's size, as in a sweep.
      const bool endless = other.shape.kind() == ShapeKind::HalfSpace;
      const Real allowed = tolerance(own, endless ? at_start : solids_of(other.placed()),
                                     accuracy<T>, 8 * std::numeric_limits<T>::epsilon());
      if (contact->depth <= allowed) continue;
      Scene<D, T>(body.placed(), other.placed()).described("", [&] {
        require_at_most(contact->depth, allowed, "the overlap after a slide");
      });
    }
  }

  /// Later steps would notice if a refused call changed anything.
  void misuse() {
    const Id stale = stale_[dice_.below(stale_.size())];
    require(!world_.contains(stale) && !world_.remove(stale) && !world_.set_pose(stale, {}) &&
                !world_.move_and_slide(stale, {}),
            "a stale id is refused");
    const Id id = bodies_.begin()->first;
    const Vec<D, T> odd = spoiled<T>(dice_, Vec<D, T>(0));
    if (is_within_limits(odd)) return;
    require(!world_.set_pose(id, {odd}) && !world_.move_and_slide(id, odd) &&
                !world_.set_shape(id, Sphere<D, T>{odd, 1}) && !world_.add({}, {odd}),
            "a bad number is refused");
  }

  /// An impact is on the body. A shape that starts clear of all the bodies goes into none.
  static void check_sweep_at_seam(const Shape<D, T>& shape, const Vec<D, T>& motion,
                                  const Shape<D, T>& body, const std::vector<Shape<D, T>>& statics,
                                  const std::optional<SweepHit<D, T>>& hit) {
    const auto alone = sweep(shape, motion, body);
    if (hit ? alone && alone->t == hit->t : !alone) return;
    const Scene<D, T> scene(shape, body);
    const Solids path = test::swept(scene.solid_a, spot(motion) * Real{hit ? hit->t : 1});
    const Real error = tolerance(test::swept(scene.solid_a, spot(motion)), scene.solid_b,
                                 accuracy<T>, std::numeric_limits<T>::epsilon());
    scene.described("\n  motion " + text(motion), [&] {
      const Real least = gap(path, scene.solid_b).length;
      if (hit) require_at_most(least, error, "the gap at an impact");
      if (std::ranges::none_of(statics,
                               [&](const Shape<D, T>& each) { return overlaps(shape, each); }))
        require_at_most(-least, error, "the depth of the free path");
    });
  }

  void query() {
    const std::uint64_t refused = dice_.below(6);
    const QueryFilter filter{
        dice_.pick({~0U, ~0U, 1U}), dice_.pick({Id{}, bodies_.begin()->first}), dice_.one_in(2),
        [refused](const BodyHit& body) { return body.user_data % 3 != refused; }};
    const Shape<D, T> shape = any_shape(stage_);
    const Ray<D, T> ray{stage_.place(), stage_.offset(), 4};
    std::vector<Id> overlapping;
    std::vector<Id> containing;
    std::set<std::pair<T, Id>> on_ray;
    std::set<std::pair<T, Id>> in_the_way;
    std::set<std::pair<T, Id>> by_distance;
    const auto passes = [&](Id id) {
      const BodyOptions& body = bodies_[id].options;
      return (body.layer & filter.mask) != 0 && id != filter.ignore &&
             body.user_data % 3 != refused && (body.kind != BodyKind::Trigger || filter.triggers);
    };
    const std::vector<BodySweepHit<D, T>> swept = world_.sweep_all(shape, ray.direction, filter);
    for (const auto& [id, body] : bodies_) {
      if (!passes(id)) continue;
      by_distance.emplace(distance(shape, body.placed()).distance, id);
      if (overlaps(shape, body.placed())) overlapping.push_back(id);
      if (contains(body.placed(), ray.origin)) containing.push_back(id);
      if (const auto hit = raycast(body.placed(), ray)) on_ray.emplace(hit->t, id);
      std::optional<SweepHit<D, T>> hit = sweep(shape, ray.direction, body.placed());
      if (const auto statics = statics_around(id, passes); !statics.empty()) {
        const auto listed = std::ranges::find(swept, id, &BodyHit::id);
        hit = listed != swept.end() ? std::optional<SweepHit<D, T>>(*listed) : std::nullopt;
        check_sweep_at_seam(shape, ray.direction, body.placed(), statics, hit);
      }
      if (hit) in_the_way.emplace(hit->t, id);
    }
    const auto when = [](const auto& hit) { return std::pair(hit.t, hit.id); };
    const auto is_first = [&](const auto& hit, const auto& all) {
      return hit ? !all.empty() && when(*hit) == *all.begin() : all.empty();
    };
    require(std::ranges::equal(world_.overlapping(shape, filter), overlapping, {}, &BodyHit::id),
            "the bodies on a shape");
    require(
        std::ranges::equal(world_.overlapping(ray.origin, filter), containing, {}, &BodyHit::id),
        "the bodies on a point");
    require(std::ranges::equal(world_.raycast_all(ray, filter), on_ray, {}, when),
            "the bodies on a ray");
    require(is_first(world_.raycast(ray, filter), on_ray), "the first body on a ray");
    require(is_first(world_.sweep(shape, ray.direction, filter), in_the_way),
            "the first body in the way");
    require(
        std::ranges::equal(world_.sweep_all(shape, ray.direction, filter), in_the_way, {}, when),
        "the bodies in the way");
    const auto nearest = world_.nearest(shape, filter);
    require(nearest ? std::pair(nearest->distance, nearest->id) == *by_distance.begin()
                    : by_distance.empty(),
            "the nearest body");
    const auto any = world_.raycast_any(ray, filter);
    require(any ? on_ray.contains(when(*any)) : on_ray.empty(), "some body on a ray");
  }

  void update() {
    IdPairs touching;
    for (const auto& [a, first] : bodies_) {
      for (const auto& [b, second] : bodies_) {
        const bool both_static =
            first.options.kind == BodyKind::Static && second.options.kind == BodyKind::Static;
        if (a < b && !both_static && meet(first, second) &&
            overlaps(first.placed(), second.placed()))
          touching.emplace_back(
              a, b,
              first.options.kind == BodyKind::Trigger || second.options.kind == BodyKind::Trigger);
      }
    }
    world_.update();
    require(ids_of(world_.contacts()) == touching, "the contacts");
    require(ids_of(world_.entered()) == without(touching, touched_), "the entries");
    require(ids_of(world_.exited()) == without(touched_, touching), "the exits");
    for (const BodyContact<D, T>& contact : world_.contacts()) {
      const Body& a = bodies_[contact.a];
      const Body& b = bodies_[contact.b];
      const Contact<D, T> expected = collide(a.placed(), b.placed()).value();
      if (contact.depth != expected.depth || contact.normal != expected.normal)
        check_at_seam(contact.a, contact.b, contact);
      require(
          contact.user_data_a == a.options.user_data && contact.user_data_b == b.options.user_data,
          "the user data");
      require(contact.trigger ==
                  (a.options.kind == BodyKind::Trigger || b.options.kind == BodyKind::Trigger),
              "the trigger flag");
    }
    touched_ = touching;
    check_manifolds();
  }

  void check_manifolds() {
    std::span<const BodyManifold<D, T>> rest = world_.manifolds();
    std::vector<Manifold<D, T>> expected;
    for (const auto& [a, first] : bodies_) {
      for (const auto& [b, second] : bodies_) {
        const std::set kinds{first.options.kind, second.options.kind};
        if (!(options_.manifolds || options_.margin > 0) || !(a < b) || !meet(first, second) ||
            kinds.contains(BodyKind::Trigger) || !kinds.contains(BodyKind::Dynamic))
          continue;
        std::size_t count = 0;
        while (count < rest.size() && rest[count].a == a && rest[count].b == b) ++count;
        merged_manifolds(first.placed(), second.placed(), expected, options_.margin);
        const auto same = [](const Manifold<D, T>& x, const Manifold<D, T>& y) {
          return x.normal == y.normal && x.depth == y.depth && x.points.size() == y.points.size();
        };
        if (!std::ranges::equal(rest.first(count), expected, same)) {
          require(count > 0 || std::ranges::max(expected, {}, &Manifold<D, T>::depth).depth < 0,
                  "only a gap is left out");
          for (const BodyManifold<D, T>& each : rest.first(count)) check_at_seam(a, b, each);
        }
        rest = rest.subspan(count);
      }
    }
    require(rest.empty(), "no other manifolds");
  }

  Dice& dice_;
  Stage<D, T> stage_;
  WorldOptions<T> options_;
  World<D, T> world_;
  std::map<Id, Body> bodies_;
  std::vector<Id> stale_{Id{}, Id{1U << 30U, 1}};
  IdPairs touched_;
};

}  // namespace

template <int D, class T>
  requires Space<D, T>
void Trials<D, T>::world(Dice& dice) {
  Model<D, T> model(dice);
  for (std::size_t steps = dice.pick<std::size_t>({30, 30, 150}); steps > 0; --steps) model.step();
}

CHOQUE_TRIAL(world, Dice&);

}  // namespace choque::test
