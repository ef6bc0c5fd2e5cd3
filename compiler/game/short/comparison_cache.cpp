#include "game/short/comparison_cache.hpp"

namespace hb {
namespace {

constexpr unsigned kFirstCacheBits = 5;
constexpr unsigned kCacheGrowthBits = 2;
constexpr unsigned kAlwaysAffordableBits = 12;

}  // namespace

bool ComparisonCache::Level::add(std::uint64_t entry) const {
  for (std::atomic<std::uint64_t>& slot : bucket(entry).slots) {
    if (slot.load(std::memory_order_relaxed) != 0) continue;
    slot.store(entry, std::memory_order_relaxed);
    return true;
  }
  return false;
}

void ComparisonCache::insert(Game a, Game b, bool answer, const Budget& budget) {
  const Level* level = current_.load(std::memory_order_acquire);
  if (level == nullptr) return grow(level, budget);
  const std::uint64_t entry = key(a, b) | static_cast<std::uint64_t>(answer);
  if (level->add(entry)) return;
  const std::size_t evictions = evictions_.fetch_add(1, std::memory_order_relaxed) + 1;
  auto& slots = level->bucket(entry).slots;
  slots[evictions % slots.size()].store(entry, std::memory_order_relaxed);
  if (evictions % (level->buckets.size() / 4) == 0) grow(level, budget);
}

void ComparisonCache::grow(const Level* full, const Budget& budget) {
  const std::unique_lock lock(growth_, std::try_to_lock);
  if (!lock || current_.load(std::memory_order_relaxed) != full) return;
  const unsigned bits = full == nullptr ? kFirstCacheBits : full->bits + kCacheGrowthBits;
  if (bits > kAlwaysAffordableBits && 3 * (sizeof(Bucket) << bits) > budget.spare_bytes()) return;
  levels_.push_back(std::make_unique<Level>(Level{bits, std::vector<Bucket>(std::size_t{1} << bits)}));
  const Level* larger = levels_.back().get();
  for (std::size_t index = 0; full != nullptr && index < full->buckets.size(); ++index) {
    for (const std::atomic<std::uint64_t>& slot : full->buckets[index].slots) {
      if (const std::uint64_t entry = slot.load(std::memory_order_relaxed)) larger->add(entry);
    }
  }
  current_.store(larger, std::memory_order_release);
}

std::size_t ComparisonCache::bytes() const {
  const Level* level = current_.load(std::memory_order_acquire);
  return level == nullptr ? 0 : level->buckets.size() * sizeof(Bucket) * 4 / 3;
}

}  // namespace hb
