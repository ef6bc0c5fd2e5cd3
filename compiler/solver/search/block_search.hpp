#pragma once

#include <absl/container/inlined_vector.h>

#include <cstddef>

#include "game/short/sharded_map.hpp"
#include "solver/search/outline.hpp"
#include "solver/search/search.hpp"

namespace hb::searching {

/// A game for each vertex.
using Loads = absl::InlinedVector<Game, 14>;

/// The loads of `graph`, which belong to `source`, as games of `context.store`.
Loads copy_loads(Context& context, GameStore& source, const LoadedGraph& graph);

/// Finds canonical forms of loaded graphs, in one store. After OutOfBudget it can be asked again, and keeps its work.
class BlockSearch {
 public:
  explicit BlockSearch(GameStore& store) : store_(store) {}

  /// Uses all the budget's threads once the search proves long.
  Game value(const Links& links, const Loads& loads, Budget& budget);

 private:
  class Worker;

  GameStore& store_;
  Outlines outlines_;
  /// A block's key is its loads, with its outline's id in the place of the root's.
  ShardedMap<Loads, Game> values_;
};

/// `work(slice)`, or nothing if it needs more than `seconds`.
template <class Work>
auto within(Budget& budget, double seconds, Work&& work) -> std::optional<decltype(work(budget))> {
  try {
    Budget slice(budget, seconds);
    return work(slice);
  } catch (const OutOfBudget& spent) {
    if (spent.shortage() != Shortage::Time) throw;
  }
  budget.poll();
  return std::nullopt;
}

}  // namespace hb::searching
