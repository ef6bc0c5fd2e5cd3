#pragma once

#include <absl/container/node_hash_map.h>

#include <compare>
#include <span>
#include <vector>

#include "game/short/table.hpp"

namespace hb {

/// A total order on values that owes nothing to handles, and puts simple games first. The encoding relies on it.
class StructuralOrder {
 public:
  explicit StructuralOrder(Context& context) : context_(context), table_(context.store.table()) {}

  std::vector<Game> sorted(std::span<const Game> games);
  /// The result lasts as long as this object.
  Options sorted_options(Game game);

 private:
  std::strong_ordering order(Game a, Game b);
  std::strong_ordering order_forms(Game a, Game b);

  Context& context_;
  const GameTable& table_;
  absl::node_hash_map<Game, std::pair<std::vector<Game>, std::vector<Game>>> options_;
};

}  // namespace hb
