#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <exception>
#include <string>

#include "choque/world/types.hpp"

namespace choque::detail {

/// Each phase of an update is cut into at most this many shares.
inline constexpr std::size_t max_shares = 16;

/// Null if it returns.
std::exception_ptr thrown_by(const std::invocable auto& call) {
#if defined(__EMSCRIPTEN__) && !defined(__cpp_exceptions)
  call();
#else
  try {
    call();
  } catch (...) {
    return std::current_exception();
  }
#endif
  return nullptr;
}

/// One phase after another on the user's job system.
class Workers {
 public:
  using Jobs = Callback<bool, std::size_t, WorldTask>;

  explicit Workers(Jobs jobs) : jobs_(jobs) {}

  /// Calls `work(share, worker)` for each share. No two calls under way have the same worker, and
  /// it is the lowest that is free, so that one thread needs only one set of buffers.
  ///
  /// What `work` throws is thrown from here, on the caller's thread.
  Result<void> run(std::size_t count, Callback<bool, std::size_t, std::size_t> work) const {
    if (count == 1) {
      work(0, 0);
      return {};
    }
    std::array<std::exception_ptr, max_shares> thrown;
    std::array<std::atomic<bool>, max_shares> started{};
    std::array<std::atomic<bool>, max_shares> busy{};
    std::atomic<std::size_t> done = 0;
    const auto task = [&](std::size_t share) {
      if (share >= count || started[share].exchange(true)) return;
      std::size_t worker = 0;
      while (busy[worker].exchange(true)) worker = (worker + 1) % max_shares;
      thrown[share] = thrown_by([&] { work(share, worker); });
      busy[worker] = false;
      ++done;
    };
    jobs_(count, WorldTask(task));
    if (done != count)
      return Error{ErrorCode::InvalidOption, "the job system ran " + std::to_string(done) + " of " +
                                                 std::to_string(count) +
                                                 " tasks before it returned"};
    for (const std::exception_ptr& exception : thrown) {
      if (exception) std::rethrow_exception(exception);
    }
    return {};
  }

 private:
  Jobs jobs_;
};

/// Counts across threads, up to a limit.
class Quota {
 public:
  explicit Quota(std::size_t limit) : limit_(limit) {}

  /// False once the limit is passed.
  bool take(std::size_t count) {
    return used_.fetch_add(count, std::memory_order_relaxed) + count <= limit_;
  }
  /// Once it is exceeded it stays so, since other threads may have stopped because of that.
  void give_back(std::size_t count) {
    std::size_t used = used_;
    while (used <= limit_ && !used_.compare_exchange_weak(used, used - count)) continue;
  }
  [[nodiscard]] bool exceeded() const { return used_ > limit_; }

 private:
  std::size_t limit_;
  std::atomic<std::size_t> used_ = 0;
};

}  // namespace choque::detail
