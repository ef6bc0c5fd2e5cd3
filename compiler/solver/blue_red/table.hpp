#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <thread>
#include <vector>

#include "solver/blue_red/range.hpp"
#include "support/budget.hpp"

namespace hb::blue_red {

/// What has been proved of each block searched, under its whole key. A full bucket forgets its cheapest entry.
/// Any number of threads may call `recall` and `store`, but none while `grow` runs.
template <class Board>
class Table {
 public:
  using Key = typename Board::Key;
  using Known = Range<typename Board::Number>;

  explicit Table(std::size_t key_heap_bytes)
      : bucket_bytes_(sizeof(Bucket) + kWays * key_heap_bytes), buckets_(kFirstBuckets) {}

  void prefetch(std::uint64_t hash) {
    __builtin_prefetch(&bucket_of(hash));
    __builtin_prefetch(&bucket_of(hash).entries.back());
  }

  /// Narrows `known` by what the table holds.
  void recall(const Key& key, std::uint64_t hash, Known& known) {
    Bucket& bucket = bucket_of(hash);
    const Lock lock(bucket);
    const unsigned way = bucket.find(key);
    if (way != kWays) known.narrow(bucket.range(way));
  }

  /// `effort` is from 1 up, and rises with the work that the entry would cost to find again.
  /// Returns whether an empty place was filled.
  bool store(const Key& key, std::uint64_t hash, Known known, std::uint8_t effort) {
    Bucket& bucket = bucket_of(hash);
    const Lock lock(bucket);
    const unsigned way = bucket.find(key);
    if (way == kWays) return bucket.insert(key, known, effort);
    known.narrow(bucket.range(way));
    bucket.set(way, known, std::max(effort, bucket.efforts[way]));
    return false;
  }

  void count_filled(std::size_t count) { filled_.fetch_add(count, std::memory_order_relaxed); }
  bool wants_to_grow() const {
    return may_grow_ && filled_.load(std::memory_order_relaxed) > buckets_.size() * kWays / 2;
  }

  /// Takes more room if the budget has plenty left. If the budget ends meanwhile, the table stays as it was.
  void grow(Budget& budget) {
    const std::size_t size = buckets_.size() * (buckets_.size() * bucket_bytes_ < kSmallBytes ? 4 : 2);
    const std::size_t bytes = size * bucket_bytes_;
    // Half is left for whatever else runs under the budget.
    may_grow_ = bytes < kSmallBytes || bytes < budget.spare_bytes() / 2;
    if (!may_grow_) return;
    std::vector<Bucket> larger;
    larger.reserve(size);
    while (larger.size() < size) {
      budget.poll();
      larger.resize(std::min(size, larger.size() + kBucketsBetweenPolls));
    }
    for (std::size_t index = 0; index < buckets_.size(); ++index) {
      if (index % kBucketsBetweenPolls == 0) budget.poll();
      const Bucket& bucket = buckets_[index];
      for (unsigned way = 0; way < kWays && bucket.efforts[way] != 0; ++way) {
        const Key& key = bucket.entries[way].key;
        larger[Board::hash(key) & (size - 1)].insert(key, bucket.range(way), bucket.efforts[way]);
      }
    }
    buckets_ = std::move(larger);
  }
  /// A new budget may have more room than the last.
  void allow_growth() { may_grow_ = true; }

 private:
  static constexpr unsigned kWays = 3;
  static constexpr std::size_t kFirstBuckets = 16;
  static constexpr std::size_t kBucketsBetweenPolls = 256;
  static constexpr std::size_t kSmallBytes = std::size_t{1} << 20;

  struct Entry {
    Key key;
    std::array<typename Board::Number, 2> least;
  };

  struct alignas(64) Bucket {
    bool locked = false;
    std::array<std::uint8_t, kWays> efforts{};  ///< 0 marks an empty way, and those come last.
    std::array<std::uint8_t, kWays> strict{};   ///< A bit for each side.
    std::array<Entry, kWays> entries;

    unsigned find(const Key& key) const {
      for (unsigned way = 0; way < kWays && efforts[way] != 0; ++way) {
        if (entries[way].key == key) return way;
      }
      return kWays;
    }
    Known range(unsigned way) const { return {entries[way].least, {(strict[way] & 1) != 0, (strict[way] & 2) != 0}}; }
    void set(unsigned way, const Known& known, std::uint8_t effort) {
      entries[way].least = known.least;
      strict[way] = (known.strict[kBlue] ? 1 : 0) | (known.strict[kRed] ? 2 : 0);
      efforts[way] = effort;
    }
    bool insert(const Key& key, const Known& known, std::uint8_t effort) {
      const unsigned way = std::min_element(efforts.begin(), efforts.end()) - efforts.begin();
      const bool was_empty = efforts[way] == 0;
      // The copy can fail, and must not leave half a key behind.
      entries[way].key = Key(key);
      set(way, known, effort);
      return was_empty;
    }
  };

  class Lock {
   public:
    explicit Lock(Bucket& bucket) : locked_(bucket.locked) {
      while (locked_.exchange(true, std::memory_order_acquire)) std::this_thread::yield();
    }
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock() { locked_.store(false, std::memory_order_release); }

   private:
    std::atomic_ref<bool> locked_;
  };

  Bucket& bucket_of(std::uint64_t hash) { return buckets_[hash & (buckets_.size() - 1)]; }

  std::size_t bucket_bytes_;
  bool may_grow_ = true;
  std::vector<Bucket> buckets_;  ///< A power of two of them.
  alignas(64) std::atomic<std::size_t> filled_ = 0;
};

}  // namespace hb::blue_red
