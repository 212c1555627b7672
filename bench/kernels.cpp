#include <glm/gtc/matrix_transform.hpp>

#include "loops.hpp"
#include "math/inlining.hpp"
#include "suite.hpp"

/// Named kernel/<test>/<dimension and scalar>/<path>/<size>.
namespace choque::bench {
namespace {

constexpr std::array<const char*, kinds> singular{"sphere", "capsule", "aabb", "box"};
constexpr std::array<const char*, kinds> plural{"spheres", "capsules", "aabbs", "boxes"};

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
    add_for_elements<0, Sphere<D, T>>();
    add_for_elements<1, Capsule<D, T>>();
    add_for_elements<2, Aabb<D, T>>();
    add_for_elements<3, Box<D, T>>();
    add_bullets<Sphere<D, T>>("sphere-bullets", &Loops<T>::sphere_bullets);
    add_bullets<Aabb<D, T>>("aabb-bullets", &Loops<T>::aabb_bullets);
  }

 private:
  using Columns = std::vector<const T*>;

  /// The inputs of one row at one size, as its rival reads them, and the library's call on them.
  struct Work {
    Columns a;
    Columns b;
    std::function<std::size_t(HitMask&, Isa)> query;
    std::size_t bytes_each = 0;
    std::vector<std::shared_ptr<const void>> kept{};

    /// Keeps a value alive as long as the work.
    template <std::movable Value>
    const Value& keep(Value value) {
      const auto held = std::make_shared<const Value>(std::move(value));
      kept.push_back(held);
      return *held;
    }

    template <BatchShape S>
    const Batch<S>& draw(std::size_t size, std::uint64_t seed, Columns& columns) {
      const Batch<S>& batch = keep(draw_batch<S>(size, seed));
      for (std::size_t i = 0; i < Batch<S>::column_count; ++i)
        columns.push_back(batch.column(i).data());
      bytes_each += sizeof(S);
      return batch;
    }

    /// A query is columns of one number each.
    template <std::copyable Query>
    void set_query(const Query& query_value) {
      for (const T& number :
           keep(std::bit_cast<std::array<T, sizeof(Query) / sizeof(T)>>(query_value)))
        a.push_back(&number);
    }
  };

  using MakeWork = std::function<Work(std::size_t size)>;
  using PickLoop = std::function<Loop<T>(const Loops<T>&)>;

  template <BatchShape S>
  static S draw_one() {
    return draw_batch<S>(1, 1)[0];
  }

  /// `call(batch, hits, isa)` tests `numbers` against a batch of `B`.
  template <BatchShape B>
  static MakeWork one_against(const std::copyable auto& numbers, const auto& call) {
    return [=](std::size_t size) {
      Work work;
      work.set_query(numbers);
      const Batch<B>* batch = &work.template draw<B>(size, 2, work.b);
      work.query = [=](HitMask& hits, Isa isa) { return call(*batch, hits, isa); };
      return work;
    };
  }

  template <BatchShape B>
  static MakeWork overlapping(const AnyShape auto& shape) {
    return one_against<B>(shape, [=](const Batch<B>& batch, HitMask& hits, Isa isa) {
      return overlaps(shape, batch, hits, isa);
    });
  }

  template <std::size_t KindA, BatchShape A, std::size_t KindB, BatchShape B>
  static void add_pair() {
    add_row(std::string(singular[KindA]) + '-' + plural[KindB], overlapping<B>(draw_one<A>()),
            [](const Loops<T>& loops) { return loops.one[KindA][KindB]; });
    if constexpr (KindA <= KindB) {
      const auto each = [](std::size_t size) {
        Work work;
        const Batch<A>* a = &work.template draw<A>(size, 1, work.a);
        const Batch<B>* b = &work.template draw<B>(size, 2, work.b);
        work.query = [=](HitMask& hits, Isa isa) { return *overlaps_each(*a, *b, hits, isa); };
        return work;
      };
      add_row(std::string(plural[KindA]) + '-' + plural[KindB], each,
              [](const Loops<T>& loops) { return loops.each[KindA][KindB]; });
    }
  }

  template <std::size_t Kind, BatchShape B>
  static void add_for_elements() {
    add_pair<0, Sphere<D, T>, Kind, B>();
    add_pair<1, Capsule<D, T>, Kind, B>();
    add_pair<2, Aabb<D, T>, Kind, B>();
    add_pair<3, Box<D, T>, Kind, B>();
    const std::string many = std::string("-") + plural[Kind];
    const Vec<D, T> place = draw_one<Sphere<D, T>>().center;
    const auto holding = [=](const Batch<B>& batch, HitMask& hits, Isa isa) {
      return contains(batch, place, hits, isa);
    };
    add_row("point" + many, one_against<B>(place, holding),
            [](const Loops<T>& loops) { return loops.point[Kind]; });
    add_row("plane" + many, overlapping<B>(HalfSpace<D, T>{glm::normalize(place), T(0.2)}),
            [](const Loops<T>& loops) { return loops.plane[Kind]; });

    // It starts outside, and passes by enough shapes that none ends the search early.
    const Ray<D, T> ray{place + T(20), -place - T(19)};
    const auto first = [=](const Batch<B>& batch, HitMask&, Isa isa) {
      return std::size_t{raycast(batch, ray, isa).has_value()};
    };
    const MakeWork cast =
        one_against<B>(std::array{ray.origin, glm::normalize(ray.direction)}, first);
    add_row("ray" + many, cast, [](const Loops<T>& loops) { return loops.ray[Kind]; });
    if constexpr (Kind == 0) add_row("ray-nearest sphere", cast, &Loops<T>::nearest_sphere);
    if constexpr (Kind == 2) add_row("ray-nearest aabb", cast, &Loops<T>::nearest_aabb);

    if constexpr (D == 3) {
      const glm::mat4 view =
          glm::lookAtRH(glm::vec3(0.2F, 0.4F, 1.5F), glm::vec3(0), glm::vec3(0, 1, 0));
      const Frustum<T> frustum = *Frustum<T>::from_matrix(
          glm::perspectiveRH_ZO(1.0F, 1.6F, 0.1F, 5.0F) * view, ClipDepth::ZeroToOne);
      const auto seen = [=](const Batch<B>& batch, HitMask& hits, Isa isa) {
        return cull(frustum, batch, hits, isa);
      };
      add_row("frustum" + many, one_against<B>(frustum.planes, seen),
              [](const Loops<T>& loops) { return loops.frustum[Kind]; });
    }
  }

  /// A batch of boxes serves as the columns of the spheres and their motions.
  template <BatchShape Target>
  static void add_bullets(const std::string& name, Loop<T> Loops<T>::* loop) {
    const auto make = [](std::size_t size) {
      Work work;
      const auto target = draw_one<Target>();
      work.set_query(target);
      Columns all;
      const BoxBatch<D, T>& boxes = work.template draw<Box<D, T>>(size, 2, all);
      SphereView<D, T> spheres{{}, boxes.column(D)};
      VecView<D, T> motions;
      work.b.assign(2 * D + 1, all[D]);
      for (std::size_t axis = 0; axis < D; ++axis) {
        work.b[axis] = (spheres.center[axis] = boxes.column(axis)).data();
        work.b[D + axis] = (motions[axis] = boxes.column(D + 1 + axis)).data();
      }
      work.bytes_each = work.b.size() * sizeof(T);
      work.query = [=](HitMask& hits, Isa isa) {
        return *overlaps_swept(target, spheres, motions, hits, isa);
      };
      return work;
    };
    add_row(name, make, loop);
  }

  static const Loops<T>& loops_of(const LoopTable& table) {
    if constexpr (std::same_as<T, float>) return table.floats[D - 2];
    if constexpr (std::same_as<T, double>) return table.doubles[D - 2];
  }

  CHOQUE_NOINLINE static void add_row(const std::string& test, const MakeWork& make,
                                      const PickLoop& pick) {
    const std::string name =
        "kernel/" + test + '/' + std::to_string(D) + (sizeof(T) == 4 ? "D float/" : "D double/");
    for (std::size_t size = 64; size <= 1U << 22U; size *= 16) {
      const auto add_path = [&](std::string_view path, Isa isa, Loop<T> loop) {
        add(name + std::string(path) + '/' + std::to_string(size), [=](benchmark::State& state) {
          const Work& work = input(name + std::to_string(size), [&] { return make(size); });
          if (loop != nullptr) {
            run_loop(state, work, size, loop, test.starts_with("ray"));
          } else {
            HitMask hits;
            time_whole(state, size, [&] { return work.query(hits, isa); });
          }
          state.SetBytesProcessed(state.items_processed() *
                                  static_cast<std::int64_t>(work.bytes_each));
        });
      };
      add_path("loop", Isa::scalar(), pick(loops_of(plain_loops)));
      if (can_run_vectorised_loops())
        add_path("auto", Isa::scalar(), pick(loops_of(vectorised_loops)));
      for (const Isa isa : Isa::available()) add_path(isa.name(), isa, nullptr);
    }
  }

  static void run_loop(benchmark::State& state, const Work& work, std::size_t size, Loop<T> loop,
                       bool for_ray) {
    std::vector<std::uint8_t> bytes(size);
    time_whole(state, size, [&] {
      loop(work.a.data(), work.b.data(), size, bytes.data());
      return bytes[0];
    });
    HitMask hits;
    const std::size_t count = work.query(hits, Isa::best());
    std::size_t differences = 0;
    for (std::size_t i = 0; i < size; ++i) differences += (bytes[i] != 0) != hits[i] ? 1 : 0;
    // The loops round in their own way, so a rare near touch may differ.
    if (for_ray ? (differences > 0) != (count > 0) : differences > size / 16384)
      state.SkipWithError("the loop and the library mark different elements");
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
