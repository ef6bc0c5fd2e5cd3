#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <utility>

namespace hb::lsp {

/// Wakes one sleeping thread early. A ring while it is awake cuts its next sleep short.
class Alarm {
 public:
  void ring() {
    const std::lock_guard lock(mutex_);
    rung_ = true;
    rings_.notify_one();
  }

  /// Whether it was rung.
  bool sleep_for(std::chrono::milliseconds longest) {
    std::unique_lock lock(mutex_);
    rings_.wait_for(lock, longest, [this] { return rung_; });
    return std::exchange(rung_, false);
  }

 private:
  std::mutex mutex_;
  std::condition_variable rings_;
  bool rung_ = false;
};

}  // namespace hb::lsp
