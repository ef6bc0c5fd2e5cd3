#pragma once

#include <absl/container/inlined_vector.h>

#include <optional>

#include "solver/search/block_search.hpp"
#include "solver/search/thresholds.hpp"

namespace hb::searching {

/// A value with one jungle block left unsolved: outer + ∗ : (inner[n] + ... ∗ : (inner[0] + core)).
struct OpenValue {
  Game outer;
  Block* core = nullptr;  ///< If null, `outer` is all.
  absl::InlinedVector<Game, 4> inner;
};

/// One thread's part in a BlockSearch.
///
/// Few of a jungle's options shape its value, and proving that one does not is far cheaper than valuing it. So a value
/// is guessed from some options, and the others are only compared with the guess.
class Searcher {
 public:
  Searcher(BlockSearch& search, Budget& budget, std::size_t index);

  // Taking graphs apart: searcher.cpp.
  OpenValue follow(const Plan& plan, Loads loads);
  Game value(const OpenValue& open);
  bool holds(const OpenValue& open, Game threshold, bool left);

 private:
  /// A cut, or a move in a load.
  struct Move {
    std::uint32_t place;       ///< The link, or else the vertex.
    std::optional<Game> load;  ///< What the load becomes.
    bool costs_mover;          ///< It is known to leave the mover worse off than a pass would.
  };
  using Moves = absl::InlinedVector<Move, 24>;

  Block& block_of(const Outline& outline, const Loads& loads);
  OpenValue open(const Outline& outline, const Loads& loads);
  std::optional<Game> value_by_rule(const Outline& outline, const Loads& loads);
  OpenValue mountain_and_jungle(const Outline& outline, const Loads& loads);
  Game pass_edge(Colour colour, Game load, OpenValue* carried);
  bool is_tame(Game load) const;
  OpenValue after(const Block& block, const Move& move);

  // Searching a block's moves: searcher_moves.cpp.
  Game value(Block& block);
  Game value_from_all_moves(const Block& block);
  Game value_from_few_moves(Block& block);
  Moves moves(const Block& block, bool left);
  bool holds(Block& jungle, Game threshold, bool left);
  std::optional<bool> holds_by_facts(Block& jungle, Game threshold, bool left);
  bool holds_by_moves(Block& jungle, Game threshold, bool left);
  bool wins_in_threshold(Block& jungle, Game threshold, bool left);
  bool wins_by(const Block& jungle, const Moves& moves, bool costly, Game threshold, bool left);

  BlockSearch& search_;
  GameStore& store_;
  Budget budget_;
  Context context_;
  std::size_t index_;
  ThresholdLift lift_;
  JungleScales scales_;
  Game blue_;
  Game red_;
};

}  // namespace hb::searching
