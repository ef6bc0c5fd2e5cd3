#include "support/budget.hpp"

#include <algorithm>
#include <limits>

#include "support/platform.hpp"

namespace hb {
namespace {

constexpr std::int64_t kNever = std::numeric_limits<std::int64_t>::max();
constexpr std::int64_t kMemoryCheckNanoseconds = 4'000'000;
constexpr std::size_t kSmallAllocation = std::size_t{1} << 18;

std::int64_t deadline_after(std::optional<double> seconds) {
  constexpr double kLongestSeconds = 1e9;
  if (!seconds || *seconds > kLongestSeconds) return kNever;
  return platform::coarse_nanoseconds() + static_cast<std::int64_t>(std::max(*seconds, 0.0) * 1e9);
}

}  // namespace

const char* OutOfBudget::what() const noexcept {
  if (shortage_ == Shortage::Time) return "time ran out";
  return shortage_ == Shortage::Memory ? "memory ran out" : "interrupted";
}

Budget::Budget(const BudgetLimits& limits)
    : deadline_(deadline_after(limits.seconds)),
      memory_bytes_(limits.memory_bytes != 0 ? limits.memory_bytes : platform::machine_memory_bytes() / 2),
      threads_(limits.threads != 0 ? limits.threads : platform::core_count()),
      next_memory_check_(platform::coarse_nanoseconds() + kMemoryCheckNanoseconds) {}

Budget::Budget(Budget& parent, std::optional<double> seconds, unsigned threads)
    : parent_(&parent),
      deadline_(std::min(parent.deadline_, deadline_after(seconds))),
      memory_bytes_(parent.memory_bytes_),
      threads_(threads != 0 ? threads : parent.threads_),
      next_memory_check_(platform::coarse_nanoseconds() + kMemoryCheckNanoseconds) {}

void Budget::poll() {
  if (cancelled()) throw OutOfBudget(Shortage::Cancelled);
  const std::int64_t now = platform::coarse_nanoseconds();
  if (now >= deadline_) throw OutOfBudget(Shortage::Time);
  if (now < next_memory_check_.load(std::memory_order_relaxed)) return;
  next_memory_check_.store(now + kMemoryCheckNanoseconds, std::memory_order_relaxed);
  reserve(kSmallAllocation);
}

void Budget::reserve(std::size_t bytes) const {
  if (bytes < kSmallAllocation || bytes <= spare_bytes()) return;
  platform::return_free_memory();
  if (bytes > spare_bytes()) throw OutOfBudget(Shortage::Memory);
}

std::size_t Budget::spare_bytes() const {
  const platform::MemoryUse use = platform::memory_use();
  return std::min(memory_bytes_ - std::min(memory_bytes_, use.resident_bytes), use.spare_address_bytes);
}

bool Budget::cancelled() const {
  for (const Budget* budget = this; budget != nullptr; budget = budget->parent_) {
    if (budget->cancelled_.load(std::memory_order_relaxed)) return true;
  }
  return false;
}

std::optional<double> Budget::seconds_left() const {
  if (deadline_ == kNever) return std::nullopt;
  return std::max(0.0, static_cast<double>(deadline_ - platform::coarse_nanoseconds()) / 1e9);
}

void Budget::count_positions(std::uint64_t count) {
  for (Budget* budget = this; budget != nullptr; budget = budget->parent_) {
    budget->positions_.fetch_add(count, std::memory_order_relaxed);
  }
}

}  // namespace hb
