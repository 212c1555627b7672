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
    requires std::convertible_to<std::ranges::range_reference_t<const R>, E>
  ListArg(const R& range) {
    if constexpr (std::constructible_from<std::span<const E>, const R&>) {
      borrowed_ = std::span<const E>(range);
    } else {
      for (const auto& element : range) {
        E& added = converted_.emplace_back(element);
        // A view may make each inner list on the fly, and free it before the next.
        if constexpr (requires { added.take_copy(); }) added.take_copy();
      }
    }
  }

  /// The elements.
  [[nodiscard]] std::span<const E> span() const {
    return converted_.empty() ? borrowed_ : std::span<const E>(converted_);
  }

 private:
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
