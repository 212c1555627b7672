#include <algorithm>
#include <iterator>
#include <map>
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

  /// Whether a second static body is near enough to a pair to make a seam.
  [[nodiscard]] bool near_seam(Id a, Id b) {
    if (bodies_[a].options.kind == BodyKind::Static) std::swap(a, b);
    if (bodies_[a].options.kind != BodyKind::Dynamic || bodies_[b].options.kind != BodyKind::Static)
      return false;
    const Shape<D, T> ground = bodies_[b].placed();
    const Real gap = tolerance(solids_of(ground), solids_of(bodies_[a].placed()), 1.0 / 64,
                               16 * std::numeric_limits<T>::epsilon());
    return std::ranges::any_of(bodies_, [&](const auto& other) {
      return other.first != b && other.second.options.kind == BodyKind::Static &&
             meet(bodies_[a], other.second) &&
             distance(other.second.placed(), ground).distance <= gap;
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
        body.pose.position += stage_.offset() * dice_.pick<T>({T(0.01), 1});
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
    for (const auto& [id, body] : bodies_) {
      if ((body.options.layer & filter.mask) == 0 || id == filter.ignore) continue;
      if (body.options.kind == BodyKind::Trigger && !filter.triggers) continue;
      if (body.options.user_data % 3 == refused) continue;
      by_distance.emplace(distance(shape, body.placed()).distance, id);
      if (overlaps(shape, body.placed())) overlapping.push_back(id);
      if (contains(body.placed(), ray.origin)) containing.push_back(id);
      if (const auto hit = raycast(body.placed(), ray)) on_ray.emplace(hit->t, id);
      if (const auto hit = sweep(shape, ray.direction, body.placed()))
        in_the_way.emplace(hit->t, id);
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
      require((contact.depth == expected.depth && contact.normal == expected.normal) ||
                  near_seam(contact.a, contact.b),
              "a contact is what collide gives");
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
        require(std::ranges::equal(rest.first(count), expected, same) || near_seam(a, b),
                "the manifolds of a pair");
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
