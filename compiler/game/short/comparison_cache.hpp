#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "game/short/store.hpp"
#include "support/budget.hpp"

namespace hb {

/// Remembers whether a <= b, without locks. It may forget, but each entry holds its whole key, so it is never wrong.
class ComparisonCache {
 public:
  std::optional<bool> find(Game a, Game b) const {
    const Level* level = current_.load(std::memory_order_acquire);
    if (level == nullptr) return std::nullopt;
    const std::uint64_t wanted = key(a, b);
    for (const std::atomic<std::uint64_t>& slot : level->bucket(wanted).slots) {
      const std::uint64_t entry = slot.load(std::memory_order_relaxed);
      if (entry == 0) break;
      if ((entry ^ wanted) <= 1) return entry != wanted;
    }
    return std::nullopt;
  }

  /// The cache grows while the budget has room to spare.
  void insert(Game a, Game b, bool answer, const Budget& budget);
  std::size_t bytes() const;

 private:
  struct alignas(64) Bucket {
    std::array<std::atomic<std::uint64_t>, 8> slots{};
  };
  struct Level {
    unsigned bits;
    mutable std::vector<Bucket> buckets;

    Bucket& bucket(std::uint64_t key) const { return buckets[((key >> 1) * 0x9E3779B97F4A7C15U) >> (64 - bits)]; }
    /// False if the bucket is full.
    bool add(std::uint64_t entry) const;
  };

  /// Handles have 31 bits, which leaves the lowest bit for the answer.
  static std::uint64_t key(Game a, Game b) { return (std::uint64_t{a.id()} << 32) | (b.id() << 1); }
  void grow(const Level* full, const Budget& budget);

  std::atomic<const Level*> current_ = nullptr;
  alignas(64) std::atomic<std::size_t> evictions_ = 0;
  std::mutex growth_;
  std::vector<std::unique_ptr<Level>> levels_;  ///< Outgrown ones stay, as other threads may be reading them.
};

}  // namespace hb
