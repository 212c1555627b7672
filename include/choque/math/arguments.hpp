#pragma once

#include <concepts>
#include <initializer_list>
#include <memory>
#include <ranges>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace choque {

template <class E>
  requires std::is_object_v<E>
class ListArg;

namespace detail {

template <class E>
inline constexpr bool is_list_arg = false;

template <class E>
inline constexpr bool is_list_arg<ListArg<E>> = true;

}  // namespace detail

/// A parameter that takes a braced list or any range of `E`, or of what converts to `E`.
/// It refers to the caller's elements, so do not keep one beyond the call.
template <class E>
  requires std::is_object_v<E>
class ListArg {
 public:
  /// No elements.
  ListArg() = default;

  /// From a braced list.
  ListArg(std::initializer_list<E> list) : borrowed_(list.begin(), list.size()) {}

  /// From a range. A contiguous range of `E` is read in place; any other is copied, and so are the
  /// lists in it.
  template <std::ranges::input_range R>
    requires std::constructible_from<E, std::ranges::range_reference_t<const R>>
  ListArg(const R& range) {
    if constexpr (std::constructible_from<std::span<const E>, const R&>) {
      borrowed_ = std::span<const E>(range);
    } else {
      for (const auto& element : range) {
        converted_.emplace_back(element);
        // A view may make each inner list on the fly, and free it before the next.
        if constexpr (detail::is_list_arg<E>) converted_.back().take_copy();
      }
    }
  }

  /// The elements.
  [[nodiscard]] std::span<const E> span() const {
    return converted_.empty() ? borrowed_ : std::span<const E>(converted_);
  }

 private:
  template <class Other>
    requires std::is_object_v<Other>
  friend class ListArg;

  void take_copy() {
    if (converted_.empty()) converted_.assign(borrowed_.begin(), borrowed_.end());
    borrowed_ = {};
    if constexpr (detail::is_list_arg<E>) {
      for (E& inner : converted_) inner.take_copy();
    }
  }

  std::span<const E> borrowed_;
  std::vector<E> converted_;
};

/// A parameter that takes any callable, without allocating.
/// It refers to the caller's callable, so do not keep one beyond the call.
template <class R, class... Args>
  requires std::is_arithmetic_v<R>
class Callback {
 public:
  /// From a callable. Where `R` is `bool`, one that returns nothing counts as returning `true`.
  template <std::invocable<Args...> F>
    requires(!std::same_as<std::remove_cvref_t<F>, Callback> &&
             std::is_object_v<std::remove_reference_t<F>>)
  Callback(F&& callable)
      : target_(const_cast<std::remove_cvref_t<F>*>(std::addressof(callable))),
        call_(&call<std::remove_reference_t<F>>) {}

  /// Calls the callable.
  R operator()(Args... args) const { return call_(target_, args...); }

 private:
  template <std::invocable<Args...> F>
  static R call(void* target, Args... args) {
    F& callable = *static_cast<F*>(target);
    if constexpr (std::same_as<R, bool> && std::is_void_v<std::invoke_result_t<F&, Args...>>) {
      callable(args...);
      return true;
    } else {
      return callable(args...);
    }
  }

  void* target_;
  R (*call_)(void*, Args...);
};

}  // namespace choque
