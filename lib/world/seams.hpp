#pragma once

#include "world/scene.hpp"

namespace choque::detail {

/// Hides the seams between separate static bodies from a dynamic one.
///
/// Nothing is known of them beforehand, so each contact is judged by the static bodies at its
/// points. It is hidden if at every point one of them rises above its plane. It then takes the
/// shortest push along an open face of its own piece, or along a neighbour's normal.
template <int D, class T>
  requires Space<D, T>
class Seams {
 public:
  /// `a` has the lesser id.
  Seams(const Scene<D, T>& scene, const Body<D, T>& a, const Body<D, T>& b);

  /// False if no other static body is where the two meet.
  [[nodiscard]] bool possible() const;

  /// Mends a manifold, found within `margin`. False if it is only a gap to a hidden edge.
  bool mend(Manifold<D, T>& manifold, double margin) const;

 private:
  class Contact;

  const Scene<D, T>& scene_;
  bool ground_is_a_;
  const Body<D, T>& ground_;
  const Body<D, T>& mover_;
};

}  // namespace choque::detail
