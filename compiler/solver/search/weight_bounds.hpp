#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <optional>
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

/// Whether the player wins by moving first, if the weight tells: two ahead wins, and so does one ahead with the move.
inline std::optional<bool> wins_by_weight(const WeightRange& weight, bool left) {
  if (left ? weight.lower >= 1 : weight.upper <= -1) return true;
  if (left ? weight.upper <= -2 : weight.lower >= 2) return false;
  return std::nullopt;
}

/// Bounds the atomic weight of a jungle without valuing it.
///
/// The weight of a parted jungle, where no blue edge touches a red one, is given by the flow rule of Winning Ways. A
/// red edge always costs Left something, so cutting those that touch blue gives an upper bound; and the reverse.
class JungleScales {
 public:
  explicit JungleScales(Context& context) : context_(context) {}

  /// Only green may touch the ground. Loads on vertices that have fallen must be 0.
  WeightRange weigh(const Board& board, const LinkSet& standing, std::span<const Game> loads);
  /// For an all-small game.
  WeightRange weigh(Game game);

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
  const Board* board_ = nullptr;
  absl::flat_hash_map<std::pair<Game, bool>, Side> load_sides_;
  absl::flat_hash_map<Game, WeightRange> game_weights_;
  std::vector<Side> sides_;
  std::vector<Vertex> heads_;  ///< For each link, the vertex that flow enters by it, or kNone.
  std::vector<Incidence::Step> came_by_;
  std::vector<Vertex> queue_;
};

}  // namespace hb::searching
