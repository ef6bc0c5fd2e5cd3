#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <span>
#include <vector>

#include "game/short/context.hpp"
#include "solver/search/board.hpp"

namespace hb::searching {

/// Whole numbers between which an atomic weight lies, inclusively.
struct WeightRange {
  Dyadic lower;
  Dyadic upper;

  WeightRange& operator+=(const WeightRange& other) { return *this = {lower + other.lower, upper + other.upper}; }
};

/// For an all-small game.
WeightRange weight_range(Context& context, Game game);

/// Bounds the atomic weight of a jungle without valuing it.
///
/// The weight of a parted jungle, where no blue edge touches a red one, is given by the flow rule of Winning Ways. A
/// red edge always costs Left something, so cutting those that touch blue gives an upper bound; and the reverse.
class JungleScales {
 public:
  JungleScales(Context& context, const Board& board);

  /// Only green may touch the ground. Loads on vertices that have fallen must be 0.
  WeightRange weigh(const LinkSet& standing, std::span<const Game> loads);

 private:
  enum class Side : std::uint8_t { Neither, Favoured, Other };

  /// The bound that errs towards the player, counted in that player's favour.
  int generous_weight(const LinkSet& standing, std::span<const Game> loads, bool left);
  /// What a load may be replaced by without harming the player: edges of one side, or only green ones.
  Side side_of(Game load, bool left);
  /// How many green paths with no edge in common lead from one side's vertices to the other's or to the ground.
  int flow(const LinkSet& standing, Side source);
  bool augment(const LinkSet& standing, Side source);

  Context& context_;
  const Board& board_;
  absl::flat_hash_map<std::pair<Game, bool>, Side> load_sides_;
  std::vector<Side> sides_;
  std::vector<Vertex> heads_;  ///< For each link, the vertex that flow enters by it, or kNone.
  std::vector<Incidence::Step> came_by_;
  std::vector<Vertex> queue_;
};

}  // namespace hb::searching
