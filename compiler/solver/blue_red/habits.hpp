#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "solver/blue_red/range.hpp"

namespace hb::blue_red {

/// A cut of an edge, or a move in the load on a vertex.
struct Move {
  unsigned place;
  bool in_load;
  float promise = 0;

  unsigned name() const { return 2 * place + (in_load ? 1 : 0); }
};

/// Which moves have been working, learnt during the search. Preferring them finds refutations sooner, and since like
/// positions then get like replies, more lines of play meet in the table.
class Habits {
 public:
  Habits() {
    for (auto& side : odds_) side.fill(1);
  }

  /// The move's odds against other moves.
  float odds(Side mover, const Move& move) const { return odds_[mover][move.name() % kNames]; }

  /// About one step of softmax regression: each move loses its expected share of the success, and the winner gains it.
  void reward(Side mover, const Move& winner, std::span<const Move> moves) {
    float total = 0;
    for (const Move& move : moves) total += odds(mover, move);
    for (const Move& move : moves) {
      float& own = odds_[mover][move.name() % kNames];
      const float surprise = (move.name() == winner.name() ? 1.F : 0.F) - own / total;
      own = std::clamp(own * (surprise > 0 ? 1 + kRate * surprise : 1 / (1 - kRate * surprise)), 1 / kMost, kMost);
    }
  }

 private:
  /// Enough for a bit board. In larger graphs moves share their odds, which only blurs them.
  static constexpr unsigned kNames = 256;
  static constexpr float kRate = 0.15F;
  static constexpr float kMost = 1e12F;

  std::array<std::array<float, kNames>, 2> odds_;
};

}  // namespace hb::blue_red
