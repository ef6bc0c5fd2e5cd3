#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <shared_mutex>

namespace hb::blue_red {

/// Which questions some thread is now working on. It only orders moves, so a false answer does no harm.
class Claims {
 public:
  bool is_claimed(std::uint64_t question) const { return slot(question).load(std::memory_order_relaxed) == question; }
  void claim(std::uint64_t question) { slot(question).store(question, std::memory_order_relaxed); }
  void release(std::uint64_t question) {
    if (is_claimed(question)) slot(question).store(0, std::memory_order_relaxed);
  }

 private:
  std::atomic<std::uint64_t>& slot(std::uint64_t question) const { return slots_[question % slots_.size()]; }

  mutable std::array<std::atomic<std::uint64_t>, 4096> slots_{};
};

/// What the threads that answer one question share.
struct Team {
  Claims claims;
  /// Each thread holds this while it searches, and lets go for the table to grow.
  std::shared_mutex table_in_use;
  std::atomic<bool> finished = false;

  /// Runs `work` once every other thread has paused too, or left.
  template <class Work>
  void pause(Work work) {
    struct Resume {
      std::shared_mutex& mutex;
      ~Resume() { mutex.lock_shared(); }
    };
    table_in_use.unlock_shared();
    const Resume resume{table_in_use};
    const std::scoped_lock alone(table_in_use);
    work();
  }
};

}  // namespace hb::blue_red
