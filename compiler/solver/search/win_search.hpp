#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <optional>
#include <vector>

#include "solver/search/block_search.hpp"
#include "solver/search/board.hpp"
#include "solver/search/weight_bounds.hpp"

namespace hb::searching {

/// A jungle, with all-small games beside it.
struct Garden {
  LinkSet standing;
  Loads loads;
  Loads games;

  friend bool operator==(const Garden&, const Garden&) = default;
  template <class Hash>
  friend Hash AbslHashValue(Hash hash, const Garden& garden) {
    return Hash::combine(std::move(hash), garden.standing, garden.loads, garden.games);
  }
};

using WinMemo = std::array<absl::flat_hash_map<Garden, bool>, 2>;  ///< By whether Left is to move.

/// Finds who wins by trying moves, and stops wherever atomic weights decide. It adds no games up.
class WinSearch {
 public:
  WinSearch(Context context, Board& board, WinMemo& memo)
      : context_(context), board_(board), scales_(context_), memo_(memo) {}

  Outcome outcome(Garden garden);

 private:
  struct Move {
    Garden after;
    WeightRange weight;
  };

  bool wins(const Move& position, bool left);
  bool search_moves(const Garden& garden, bool left);
  std::vector<Garden> moves(const Garden& garden, bool left);
  /// Cancels opposite games, adds up those that are closed forms, and sorts the rest.
  void tidy(Loads& games);
  Move weighed(Garden garden);

  Context context_;
  Board& board_;
  JungleScales scales_;
  WinMemo& memo_;
};

}  // namespace hb::searching
