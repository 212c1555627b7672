#pragma once

#include "query/composite/piece_pairs.hpp"
#include "world/scene/scene.hpp"

namespace choque::detail {

/// The static bodies around one of them, as one source. Their seams are then hidden by the same
/// code as those of a compound.
template <int D, class T>
  requires Space<D, T>
class StaticBodies final : public Bodies<D, T> {
 public:
  using Filter = Callback<bool, const Body<D, T>&>;

  /// Only the bodies that `counts` are seen. It must outlive this.
  StaticBodies(const Scene<D, T>& scene, const Body<D, T>& focus, Filter counts)
      : scene_(scene), focus_(focus), counts_(counts) {}

  /// The bodies and the parts that a query sees.
  StaticBodies(const Scene<D, T>& scene, const Body<D, T>& focus, const QueryFilter& filter)
      : scene_(scene), focus_(focus), filter_(&filter) {}

  StaticBodies(const StaticBodies&) = delete;
  StaticBodies& operator=(const StaticBodies&) = delete;
  ~StaticBodies() override = default;

  /// Whether the body in focus is static, and may meet another somewhere in `box`.
  [[nodiscard]] bool has_seam_in(const Aabb<D, T>& box) const {
    // A half-space has no edges to hide.
    if (!focus_.is(BodyKind::Static) || !focus_.is_in_tree() ||
        scene_.statics.size() + scene_.half_spaces.size() < 2)
      return false;
    return !search({max_each(focus_.box.min, box.min), min_each(focus_.box.max, box.max)},
                   [&](std::uint32_t body) { return body == focus_.id.index; });
  }

  /// For a query that starts in the box `start`, and goes no farther than `travel` from there.
  [[nodiscard]] Source<D, T> source(const Point<D>& origin, const Aabb<D, T>& start,
                                    double travel = 0) const {
    Aabb<D, T> bounds = focus_.surface_box();
    search(start, [&](std::uint32_t body) {
      if (scene_.bodies[body].is_in_tree())
        bounds = merged(bounds, scene_.bodies[body].surface_box());
    });
    const double reach =
        sum_abs(Point<D>(start.min) - origin) + sum_abs(start.max - start.min) + travel;
    Source<D, T> all({this, focus_.id.index, reach}, origin,
                     {Point<D>(bounds.min), Point<D>(bounds.max)});
    if (filter_ != nullptr && !filter_->accept_part.empty()) all.show_only(shown_);
    return all;
  }

  void overlapping(const Aabb<D, double>& box, Callback<bool, std::uint32_t> visit) const override {
    search(safe_bounds<T>(box), visit);
  }

  [[nodiscard]] ShapeRef<D, T> shape(std::uint32_t body) const override {
    return ref(scene_.bodies[body].placed);
  }

 private:
  struct PartTest {
    const StaticBodies* statics;

    bool operator()(PieceId id) const {
      const BodyStore<D, T> store{statics, std::nullopt, 0};
      return statics->filter_->accept_part(statics->scene_.bodies[store.body_of(id)].hit(),
                                           store.part(id));
    }
  };

  /// False if `visit` ended it.
  bool search(const Aabb<D, T>& box, Callback<bool, std::uint32_t> visit) const {
    bool goes_on = true;
    const auto offer = [&](const Body<D, T>& body) {
      if (goes_on && body.is(BodyKind::Static) &&
          (counts_ ? (*counts_)(body) : body.passes(*filter_)))
        goes_on = visit(body.id.index);
      return goes_on;
    };
    // A box in the tree has room to move, which must not make a seam depend on the past.
    scene_.statics.overlapping(box, every_layer, [&](std::uint32_t index) {
      return !overlaps(box, scene_.bodies[index].box) || offer(scene_.bodies[index]);
    });
    scene_.half_spaces_near(box, every_layer, offer);
    return goes_on;
  }

  static constexpr simd::LayerFilter every_layer{~0U, ~0U, false};

  const Scene<D, T>& scene_;
  const Body<D, T>& focus_;
  std::optional<Filter> counts_;
  const QueryFilter* filter_ = nullptr;
  PartTest is_accepted_{this};
  PieceVisitor shown_{is_accepted_};
};

}  // namespace choque::detail
