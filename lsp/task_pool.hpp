#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace hb::lsp {

/// Slow work runs at a low priority, so that it takes no time from a keystroke.
enum class Pace : std::uint8_t { Quick, Slow };

/// Starts a thread whenever none is free, up to a limit, so that no task waits for a long one.
class TaskPool {
 public:
  TaskPool(std::size_t max_threads, Pace pace) : max_threads_(max_threads), pace_(pace) {}
  /// Waits for the tasks that have started, and drops the others.
  ~TaskPool();

  void post(std::function<void()> task);

 private:
  void work();

  std::size_t max_threads_;
  Pace pace_;
  std::mutex mutex_;
  std::condition_variable posted_;
  std::deque<std::function<void()>> tasks_;
  std::vector<std::thread> threads_;
  std::size_t free_threads_ = 0;
  bool closing_ = false;
};

/// Runs work that has nobody to report to. Its exception goes to the log, and the server lives on.
void run_logging_errors(const std::function<void()>& work);

}  // namespace hb::lsp
