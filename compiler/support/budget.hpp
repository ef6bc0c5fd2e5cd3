#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>

namespace hb {

enum class Shortage : std::uint8_t { Time, Memory, Cancelled };

/// Unwinds work whose budget has run out. Nothing unfinished may be cached on the way.
class OutOfBudget : public std::exception {
 public:
  explicit OutOfBudget(Shortage shortage) : shortage_(shortage) {}
  Shortage shortage() const { return shortage_; }
  const char* what() const noexcept override;

 private:
  Shortage shortage_;
};

struct BudgetLimits {
  std::optional<double> seconds;
  std::size_t memory_bytes = 0;  ///< For the whole process; 0 is half of the machine's.
  unsigned threads = 0;          ///< 0 is every core.
};

/// The time, memory and threads that a piece of work may use. Every method is safe from any thread.
class Budget {
 public:
  explicit Budget(const BudgetLimits& limits = {});
  /// A part of `parent`, which ends when the parent does and can be cancelled alone. 0 threads keeps the parent's.
  Budget(Budget& parent, std::optional<double> seconds, unsigned threads = 0);

  /// Throws OutOfBudget once the budget is spent. Costs about ten nanoseconds.
  void poll();
  /// Call before a large allocation: throws OutOfBudget unless `bytes` more would fit.
  void reserve(std::size_t bytes) const;
  std::size_t spare_bytes() const;

  /// Safe in a signal handler.
  void cancel() noexcept { cancelled_.store(true, std::memory_order_relaxed); }
  bool cancelled() const;
  std::optional<double> seconds_left() const;
  unsigned threads() const { return threads_; }

  /// Searches count the positions that they visit, in batches, for progress displays. Parents count them too.
  void count_positions(std::uint64_t count);
  std::uint64_t positions() const { return positions_.load(std::memory_order_relaxed); }

 private:
  Budget* parent_ = nullptr;
  std::int64_t deadline_;
  std::size_t memory_bytes_;
  unsigned threads_;
  std::atomic<bool> cancelled_ = false;
  std::atomic<std::int64_t> next_memory_check_;
  std::atomic<std::uint64_t> positions_ = 0;
};

}  // namespace hb
