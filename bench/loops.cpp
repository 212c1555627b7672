#include "loops.hpp"

#include <bit>
#include <tuple>
#include <utility>

#include "plain_tests.hpp"

namespace choque::bench {
namespace {

template <int D, std::floating_point T>
struct LoopsOf {
  using Tests = PlainTests<D, T, &CHOQUE_LOOPS>;
  using Aabb = typename Tests::Aabb;
  using Plane = typename Tests::Plane;
  using Ray = typename Tests::Ray;

  template <std::size_t Kind>
  using Element = std::tuple_element_t<
      Kind, std::tuple<typename Tests::Sphere, typename Tests::Capsule, Aabb, typename Tests::Box>>;

  template <class Shape>
  struct Columns {
    static constexpr int count = sizeof(Shape) / sizeof(T);

    explicit Columns(const T* const* from) { UNROLLED(i, count) columns[i] = from[i]; }

    Shape operator[](std::size_t index) const {
      return [&]<int... I>(std::integer_sequence<int, I...>) {
        return Shape{columns[I][index]...};
      }(std::make_integer_sequence<int, count>());
    }

    const T* columns[count];
  };

  template <class A, class B, bool Each = false>
  CHOQUE_FLATTEN static void loop(const T* const* a, const T* const* b, std::size_t count,
                                  std::uint8_t* __restrict hits) {
    const Columns<A> first(a);
    const Columns<B> second(b);
    A one = first[0];
    for (std::size_t i = 0; i < count; ++i) {
      if constexpr (Each) one = first[i];
      if constexpr (requires { Tests::meet(one, second[i]); }) {
        hits[i] = Tests::meet(one, second[i]) ? 1 : 0;
      } else {
        hits[i] = Tests::meet(second[i], one) ? 1 : 0;
      }
    }
  }

  /// These three choose the columns of the corners once, before the loop.
  static void plane_aabbs(const T* const* a, const T* const* b, std::size_t count,
                          std::uint8_t* hits) {
    const T* deepest[D];
    for (int i = 0; i < D; ++i) deepest[i] = b[a[i][0] > 0 ? i : D + i];
    loop<Plane, typename Tests::Point>(a, deepest, count, hits);
  }

  CHOQUE_FLATTEN static void frustum_aabbs(const T* const* a, const T* const* b, std::size_t count,
                                           std::uint8_t* __restrict hits) {
    const auto frustum = Columns<typename Tests::Frustum>(a)[0];
    const T* deepest[6][D];
    UNROLLED(k, 6 * D)
    deepest[k / D][k % D] = b[frustum.planes[k / D].normal[k % D] > 0 ? k % D : D + k % D];
    for (std::size_t i = 0; i < count; ++i) {
      int all = 1;
      UNROLLED(k, 6)
      all &= int{Tests::meet(frustum.planes[k], Columns<typename Tests::Point>(deepest[k])[i])};
      hits[i] = static_cast<std::uint8_t>(all);
    }
  }

  template <Loop<T> Inner>
  static void facing_ray(const T* const* a, const T* const* b, std::size_t count,
                         std::uint8_t* hits) {
    const T* facing[2 * D];
    for (int i = 0; i < 2 * D; ++i) facing[i] = b[a[D + i % D][0] < 0 ? (i + D) % (2 * D) : i];
    Inner(a, facing, count, hits);
  }

  /// Distances are not negative, so their bits order as integers, whose minimum does vectorise.
  template <class B>
  CHOQUE_FLATTEN static void nearest(const T* const* a, const T* const* b, std::size_t count,
                                     std::uint8_t* hits) {
    using Bits = std::conditional_t<sizeof(T) == 4, std::int32_t, std::int64_t>;
    constexpr std::size_t block = 64;
    const Ray ray = Columns<Ray>(a)[0];
    const Columns<B> shapes(b);
    auto best = std::bit_cast<Bits>(Tests::miss);
    std::size_t index = count;
    for (std::size_t first = 0; first < count; first += block) {
      Bits distances[block];
      Bits least = best;
      for (std::size_t i = 0; i < block; ++i) {
        distances[i] = std::bit_cast<Bits>(Tests::distance(ray, shapes[first + i]));
        least = distances[i] < least ? distances[i] : least;
      }
      if (least == best) continue;
      best = least;
      for (index = first; distances[index - first] != best;) ++index;
    }
    if (index < count) hits[index] = 1;
  }

  template <std::size_t A, std::size_t B>
  static constexpr void add_pair(Loops<T>& loops) {
    loops.one[A][B] = loop<Element<A>, Element<B>>;
    if constexpr (A <= B) loops.each[A][B] = loop<Element<A>, Element<B>, true>;
    if constexpr (A == B) {
      loops.point[B] = loop<typename Tests::Point, Element<B>>;
      if constexpr (std::same_as<Element<B>, Aabb>) {
        loops.plane[B] = plane_aabbs;
        loops.ray[B] = facing_ray<loop<Ray, Aabb>>;
        if constexpr (D == 3) loops.frustum[B] = frustum_aabbs;
      } else {
        loops.plane[B] = loop<Plane, Element<B>>;
        loops.ray[B] = loop<Ray, Element<B>>;
        if constexpr (D == 3) loops.frustum[B] = loop<typename Tests::Frustum, Element<B>>;
      }
    }
  }

  static consteval Loops<T> all() {
    Loops<T> loops{};
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      (add_pair<I / kinds, I % kinds>(loops), ...);
    }(std::make_index_sequence<kinds * kinds>());
    loops.sphere_bullets = loop<typename Tests::Sphere, typename Tests::Bullet>;
    loops.aabb_bullets = loop<Aabb, typename Tests::Bullet>;
    loops.nearest_sphere = nearest<typename Tests::Sphere>;
    loops.nearest_aabb = facing_ray<nearest<Aabb>>;
    return loops;
  }
};

}  // namespace

constinit const LoopTable CHOQUE_LOOPS{{LoopsOf<2, float>::all(), LoopsOf<3, float>::all()},
                                       {LoopsOf<2, double>::all(), LoopsOf<3, double>::all()}};

}  // namespace choque::bench
