#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/hash/hash.h>

#include <array>
#include <cstddef>
#include <mutex>
#include <optional>
#include <utility>

namespace hb {

/// A memo that several threads share. It grows a part at a time, so that memory never jumps.
template <class Key, class Mapped>
class ShardedMap {
 public:
  std::optional<Mapped> find(const Key& key) {
    return with_entries(key, [&](Entries& entries) {
      const auto found = entries.find(key);
      return found == entries.end() ? std::nullopt : std::optional(found->second);
    });
  }

  /// The value for `key`. `compute` runs under no lock, so two threads may both run it.
  template <class Compute>
  Mapped remember(const Key& key, Compute&& compute) {
    if (std::optional<Mapped> known = find(key)) return *std::move(known);
    Mapped value = compute();
    with_entries(key, [&](Entries& entries) { entries.try_emplace(key, value); });
    return value;
  }

  using Entries = absl::flat_hash_map<Key, Mapped>;

  /// Calls `use` with the part of the map where `key` belongs, locked.
  template <class Use>
  auto with_entries(const Key& key, Use&& use) {
    Shard& shard = shards_[(absl::Hash<Key>{}(key) >> (4 * sizeof(std::size_t))) % shards_.size()];
    const std::scoped_lock lock(shard.mutex);
    return use(shard.entries);
  }

  std::size_t bytes() {
    std::size_t total = 0;
    for (Shard& shard : shards_) {
      const std::scoped_lock lock(shard.mutex);
      total += shard.entries.capacity() * sizeof(typename Entries::value_type);
    }
    return total;
  }

 private:
  struct Shard {
    std::mutex mutex;
    Entries entries;
  };
  std::array<Shard, 32> shards_;
};

}  // namespace hb
