#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "solver/blue_red/search.hpp"
#include "solver/search/search.hpp"
#include "support/digest.hpp"

namespace hb {

/// A hash map that several threads may use.
template <class Key, class Mapped>
class SharedMap {
 public:
  std::optional<Mapped> find(const Key& key) const {
    const Shard& shard = shards_[shard_of(key)];
    const std::scoped_lock lock(shard.mutex);
    const auto found = shard.map.find(key);
    return found == shard.map.end() ? std::nullopt : std::optional(found->second);
  }

  /// Returns what the key maps to, which is `mapped` unless another thread came first.
  Mapped insert(const Key& key, Mapped mapped) {
    Shard& shard = shards_[shard_of(key)];
    const std::scoped_lock lock(shard.mutex);
    return shard.map.try_emplace(key, std::move(mapped)).first->second;
  }

  std::size_t size() const {
    std::size_t total = 0;
    for (const Shard& shard : shards_) {
      const std::scoped_lock lock(shard.mutex);
      total += shard.map.size();
    }
    return total;
  }

 private:
  struct Shard {
    mutable std::mutex mutex;
    absl::flat_hash_map<Key, Mapped> map;
  };
  static constexpr std::size_t kShards = 32;
  static std::size_t shard_of(const Key& key) { return (absl::Hash<Key>{}(key) >> 48) % kShards; }

  std::array<Shard, kShards> shards_;
};

/// A base's term and its load's value.
using GraftKey = std::pair<Digest, Value>;
/// A block's edges, as bytes, and its loads.
using BlockKey = std::pair<std::string, std::vector<Value>>;

BlockKey block_key(const LoadedGraph& block);

/// A blue-red search that outlives the call that began it. One thread at a time searches; any may read the bounds.
struct SharedSearch {
  explicit SharedSearch(NumberBlock block) : edge_count(block.edges.size()), search(std::move(block)) {}

  std::size_t edge_count;
  std::mutex turn;
  BlueRedSearch search;
};

/// All that a Solver has learnt.
class SolverMemory {
 public:
  SharedMap<GraftKey, Value> grafts;
  SharedMap<BlockKey, Value> game_blocks;

  std::shared_ptr<SharedSearch> search_for(const LoadedGraph& block);
  Dyadic solve(const std::shared_ptr<SharedSearch>& shared, Budget& budget);
  int compare(const std::shared_ptr<SharedSearch>& shared, const Dyadic& threshold, Budget& budget);

  void release_tables(std::size_t kept = 0);
  std::size_t size() const { return grafts.size() + game_blocks.size() + searches_.size(); }

 private:
  /// An unfinished search keeps its table for the next question, unless this many others have run since.
  static constexpr std::size_t kKeptTables = 4;

  std::unique_lock<std::mutex> take_turn(const std::shared_ptr<SharedSearch>& shared, Budget& budget);

  SharedMap<BlockKey, std::shared_ptr<SharedSearch>> searches_;
  std::mutex recent_mutex_;
  std::deque<std::shared_ptr<SharedSearch>> recent_;  ///< The searches that may hold a table, oldest first.
};

}  // namespace hb
