#include "loops.hpp"
#include "suite.hpp"

/// Named kernel/<test>/<dimension and scalar>/<path>/<size>.
namespace choque::bench {
namespace {

bool can_run_vectorised_loops() {
#ifdef CHOQUE_VECTORISED_NEEDS_AVX2
  return Isa::named("avx2").has_value();
#else
  return true;
#endif
}

template <int D, class T>
  requires Space<D, T>
class KernelBenchmarks {
 public:
  static void add_all() {
    using S = Sphere<D, T>;
    using A = Aabb<D, T>;
    using B = Box<D, T>;
    const auto one = [](const auto& first, const auto&, const auto& b, HitMask& hits, Isa isa) {
      return overlaps(first, b, hits, isa);
    };
    const auto each = [](const auto&, const auto& a, const auto& b, HitMask& hits, Isa isa) {
      return *overlaps_each(a, b, hits, isa);
    };
    const auto point = [](const S& first, const auto&, const auto& b, HitMask& hits, Isa isa) {
      return contains(b, first.center, hits, isa);
    };
    // It starts outside, and passes by enough shapes that none ends the search early.
    const auto ray = [](const S& first, const auto&, const auto& b, HitMask&, Isa isa) {
      return std::size_t{raycast(b, ray_from(first.center), isa).has_value()};
    };
    // A batch of boxes serves as the columns of spheres and their motions.
    const auto swept = [](const auto& first, const auto&, const Batch<B>& b, HitMask& hits,
                          Isa isa) {
      SphereView<D, T> spheres{{}, b.column(D)};
      VecView<D, T> motions;
      for (std::size_t axis = 0; axis < D; ++axis) {
        spheres.center[axis] = b.column(axis);
        motions[axis] = b.column(D + 1 + axis);
      }
      return *overlaps_swept(first, spheres, motions, hits, isa);
    };
    add_kernel<S, S>({"sphere-spheres", &Loops<T>::sphere_spheres}, one);
    add_kernel<S, A>({"sphere-aabbs", &Loops<T>::sphere_aabbs}, one);
    add_kernel<A, S>({"aabb-spheres", &Loops<T>::aabb_spheres}, one);
    add_kernel<A, A>({"aabb-aabbs", &Loops<T>::aabb_aabbs}, one);
    add_kernel<S, B>({"sphere-boxes", &Loops<T>::sphere_boxes}, one);
    add_kernel<B, B>({"box-boxes", &Loops<T>::box_boxes}, one);
    add_kernel<S, S>({"spheres-spheres", &Loops<T>::spheres_spheres, true}, each);
    add_kernel<S, A>({"spheres-aabbs", &Loops<T>::spheres_aabbs, true}, each);
    add_kernel<A, A>({"aabbs-aabbs", &Loops<T>::aabbs_aabbs, true}, each);
    add_kernel<B, B>({"boxes-boxes", &Loops<T>::boxes_boxes, true}, each);
    add_kernel<S, S>({"point-spheres", &Loops<T>::point_spheres}, point);
    add_kernel<S, A>({"point-aabbs", &Loops<T>::point_aabbs}, point);
    add_kernel<S, B>({"point-boxes", &Loops<T>::point_boxes}, point);
    add_kernel<S, B>({"sphere-bullets", &Loops<T>::sphere_paths, false, 2 * D + 1}, swept);
    add_kernel<A, B>({"aabb-bullets", &Loops<T>::aabb_paths, false, 2 * D + 1}, swept);
    add_kernel<S, S>({"ray-spheres", &Loops<T>::ray_spheres}, ray);
    add_kernel<S, A>({"ray-aabbs", &Loops<T>::ray_aabbs}, ray);
    add_kernel<S, B>({"ray-boxes", &Loops<T>::ray_boxes}, ray);
  }

 private:
  struct Kernel {
    std::string name;
    Loop<T> Loops<T>::* loop;
    bool each = false;        ///< Whether both sides are batches.
    std::size_t columns = 0;  ///< How many it reads, if not all.
  };

  template <BatchShape A, BatchShape B>
  using Query = std::size_t (*)(const A&, const Batch<A>&, const Batch<B>&, HitMask&, Isa);

  static Ray<D, T> ray_from(const Vec<D, T>& place) { return {place + T(20), -place - T(19)}; }

  static const Loops<T>& loops_of(const LoopTable& table) {
    if constexpr (std::same_as<T, float>) return table.floats[D - 2];
    if constexpr (std::same_as<T, double>) return table.doubles[D - 2];
  }

  template <BatchShape A, BatchShape B>
  static void add_kernel(const Kernel& kernel, Query<A, B> query) {
    const std::string name = "kernel/" + kernel.name + '/' + std::to_string(D) +
                             (sizeof(T) == 4 ? "D float/" : "D double/");
    for (std::size_t size = 64; size <= 1U << 22U; size *= 16) {
      const auto add_path = [&](std::string_view path, Isa isa, const LoopTable* loops) {
        add(name + std::string(path) + '/' + std::to_string(size), [=](benchmark::State& state) {
          const auto& [a, b] = input(name + std::to_string(size), [&] {
            return std::pair(draw_batch<A>(kernel.each ? size : 1, 1), draw_batch<B>(size, 2));
          });
          run(state, a, b, query, isa, loops != nullptr ? loops_of(*loops).*kernel.loop : nullptr,
              kernel.name.starts_with("ray"));
          const std::size_t columns =
              kernel.columns > 0
                  ? kernel.columns
                  : Batch<B>::column_count + (kernel.each ? Batch<A>::column_count : 0);
          state.SetBytesProcessed(state.items_processed() *
                                  static_cast<std::int64_t>(columns * sizeof(T)));
        });
      };
      add_path("loop", Isa::scalar(), &plain_loops);
      if (can_run_vectorised_loops()) add_path("auto", Isa::scalar(), &vectorised_loops);
      for (const Isa isa : Isa::available()) add_path(isa.name(), isa, nullptr);
    }
  }

  template <BatchShape S>
  static std::vector<const T*> columns_of(const Batch<S>& batch) {
    std::vector<const T*> columns(Batch<S>::column_count);
    for (std::size_t i = 0; i < columns.size(); ++i) columns[i] = batch.column(i).data();
    return columns;
  }

  template <BatchShape A, BatchShape B>
  static void run(benchmark::State& state, const Batch<A>& a, const Batch<B>& b, Query<A, B> query,
                  Isa isa, Loop<T> loop, bool for_ray) {
    const A first = a[0];
    HitMask hits;
    if (loop == nullptr) {
      time_whole(state, b.size(), [&] { return query(first, a, b, hits, isa); });
      return;
    }
    const Ray<D, T> ray = ray_from(bounds(first).min / T(2) + bounds(first).max / T(2));
    const AabbBatch<D, T> ray_columns{{ray.origin, glm::normalize(ray.direction)}};
    const std::vector<const T*> of_a = for_ray ? columns_of(ray_columns) : columns_of(a);
    const std::vector<const T*> of_b = columns_of(b);
    std::vector<std::uint8_t> bytes(b.size());
    time_whole(state, b.size(), [&] {
      loop(of_a.data(), of_b.data(), bytes.size(), bytes.data());
      return bytes[0];
    });
    const auto count = static_cast<std::size_t>(std::ranges::count(bytes, 1));
    if ((for_ray ? std::min<std::size_t>(count, 1) : count) !=
        query(first, a, b, hits, Isa::best()))
      state.SkipWithError("the baseline and the library count different hits");
  }
};

}  // namespace

void register_kernels() {
  KernelBenchmarks<3, float>::add_all();
  KernelBenchmarks<2, float>::add_all();
  KernelBenchmarks<3, double>::add_all();
  KernelBenchmarks<2, double>::add_all();
}

}  // namespace choque::bench
