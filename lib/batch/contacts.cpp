#include "batch/marking.hpp"
#include "choque/batch/queries.hpp"
#include "math/instantiate.hpp"

/// The overlap kernels give the verdicts. A contact kernel then measures each group that has a hit,
/// and the single query takes the hits that it is not sure of.
namespace choque::detail {
namespace {

/// The verdicts of so many elements are held on the stack.
constexpr std::size_t block_size = 4096;

template <int D, class T>
BatchRef<D, T> block_of(const BatchRef<D, T>& batch, std::size_t first) {
  BatchRef<D, T> block{batch.kind, std::min(block_size, batch.size - first), {}};
  for (std::size_t i = 0; i < column_count<D>(*element_kind(batch.kind)); ++i)
    block.columns[i] = batch.columns[i] + first;
  return block;
}

/// Where a kernel reads one group.
template <std::floating_point T>
struct Place {
  const T* const* columns;
  std::size_t first;
};

/// The groups of a block, whose last may be partial.
template <int D, class T>
class Groups {
 public:
  explicit Groups(const BatchRef<D, T>& block) : block_(block) {
    if (block.size % simd::group_size != 0) last_.emplace(block);
  }

  [[nodiscard]] Place<T> at(std::size_t first) const {
    if (first + simd::group_size > block_.size) return {last_->columns(), 0};
    return {block_.columns.data(), first};
  }

 private:
  const BatchRef<D, T>& block_;
  std::optional<Group<D, T>> last_;
};

template <int D, class T>
class Collector {
 public:
  /// `first` is nothing for a shape that has no kernel.
  Collector(std::optional<simd::Element> first, simd::Element second, Isa isa,
            std::vector<BatchContact<D, T>>& out)
      : swapped_(first && *first > second), out_(out) {
    const auto& pairs = simd::kernels_of<simd::ContactKernels<D, T>>(isa).pairs;
    if (first) kernel_ = swapped_ ? pairs[second][*first] : pairs[*first][second];
    out.clear();
  }

  [[nodiscard]] std::uint8_t* marks() { return marks_.data(); }

  /// Adds the contacts of a block whose verdicts are in `marks()`. `first_at(i)` gives the place of
  /// the first shapes from element `i` on, and `collide(i, out)` is the single query.
  void add(const BatchRef<D, T>& block, std::size_t first_index,
           const std::invocable<std::size_t> auto& first_at,
           const std::invocable<std::size_t, std::optional<Contact<D, T>>&> auto& collide) {
    const Groups<D, T> groups(block);
    const T sign = swapped_ ? -1 : 1;
    for (std::size_t first = 0; first < block.size; first += simd::group_size) {
      unsigned hits = marks_[first / simd::group_size];
      if (hits == 0) continue;
      simd::GroupContacts<D, T> found;
      const unsigned sure =
          kernel_ != nullptr ? measure(first_at(first), groups.at(first), found) : 0;
      for (; hits != 0; hits &= hits - 1) {
        const auto lane = static_cast<std::size_t>(std::countr_zero(hits));
        if ((sure >> lane & 1U) != 0) {
          BatchContact<D, T>& contact = out_.emplace_back();
          for (int axis = 0; axis < D; ++axis)
            contact.normal[axis] = found.normal[axis][lane] * sign;
          contact.depth = found.depth[lane];
          contact.index = first_index + first + lane;
        } else {
          std::optional<Contact<D, T>> contact;
          collide(first + lane, contact);
          if (contact) out_.push_back({*contact, first_index + first + lane});
        }
      }
    }
  }

 private:
  unsigned measure(Place<T> a, Place<T> b, simd::GroupContacts<D, T>& found) const {
    if (swapped_) std::swap(a, b);
    return kernel_(a.columns, a.first, b.columns, b.first, found);
  }

  typename simd::ContactKernels<D, T>::Kernel kernel_ = nullptr;
  bool swapped_;
  std::vector<BatchContact<D, T>>& out_;
  std::array<std::uint8_t, block_size / simd::group_size> marks_;
};

}  // namespace

template <int D, class T>
  requires Space<D, T>
std::size_t BatchContacts<D, T>::collide(ShapeRef<D, T> query, const Ref& batch, List& out,
                                         Isa isa) {
  const std::optional<simd::Element> kind = element_kind(query.kind);
  std::optional<Group<D, T>> repeated;
  if (kind) repeated.emplace(*kind, query.shape);
  Collector<D, T> collector(kind, *element_kind(batch.kind), isa, out);
  for (std::size_t first = 0; first < batch.size; first += block_size) {
    const Ref block = block_of(batch, first);
    if (Verdicts<D, T>::of_one(query, block, collector.marks(), isa) == 0) continue;
    collector.add(
        block, first, [&](std::size_t) { return Place<T>{repeated->columns(), 0}; },
        [&](std::size_t i, std::optional<Contact<D, T>>& contact) {
          ContactQueries<D, T>::collide(query, Element<D, T>(block, i).ref(), 0, contact);
        });
  }
  return out.size();
}

template <int D, class T>
  requires Space<D, T>
Result<std::size_t> BatchContacts<D, T>::collide_each(const Ref& a, const Ref& b, List& out,
                                                      Isa isa) {
  if (a.size != b.size) return size_mismatch("the first batch", a.size, "the second", b.size);
  Collector<D, T> collector(element_kind(a.kind), *element_kind(b.kind), isa, out);
  for (std::size_t first = 0; first < a.size; first += block_size) {
    const Ref of_a = block_of(a, first);
    const Ref of_b = block_of(b, first);
    if (Verdicts<D, T>::of_each(of_a, of_b, collector.marks(), isa) == 0) continue;
    const Groups<D, T> groups(of_a);
    collector.add(
        of_b, first, [&](std::size_t i) { return groups.at(i); },
        [&](std::size_t i, std::optional<Contact<D, T>>& contact) {
          ContactQueries<D, T>::collide(Element<D, T>(of_a, i).ref(), Element<D, T>(of_b, i).ref(),
                                        0, contact);
        });
  }
  return out.size();
}

CHOQUE_INSTANTIATE(struct BatchContacts);

}  // namespace choque::detail
