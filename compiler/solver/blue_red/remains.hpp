#pragma once

#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <optional>

#include "solver/blue_red/arithmetic.hpp"
#include "solver/blue_red/range.hpp"

namespace hb::blue_red {

/// What a move leaves of a block. By the colon principle every piece but the largest, the core, is replaced by its
/// value at once. The whole is then a strictly rising function of the core's value, so that a question about the whole
/// becomes a few about the core, whose value is seldom needed.
template <class Prover>
class Remains {
 public:
  using Board = typename Prover::BoardType;
  using Number = typename Board::Number;
  using Block = typename Board::Block;
  using Known = Range<Number>;

  /// After cutting an edge of a 2-connected block; or, with no cut, any connected graph.
  Remains(Prover& prover, const Block& block, std::optional<unsigned> cut) : prover_(prover) {
    auto& pieces = pieces_.emplace(prover.board(), block, cut);
    const std::optional<unsigned> core = largest_piece();
    has_core_ = core.has_value();
    unsigned foot = Board::root(block);
    for (unsigned piece = 0; piece < pieces.count(); ++piece) {
      const unsigned root = pieces.root(piece);
      if (piece == core) {
        pieces.copy_block(piece, core_.block);
        prover.survey(core_);
        foot = core_foot_ = root;
      } else if (core && piece > *core && pieces.carries(piece, foot)) {
        carriers_.push_back(piece);
        foot = root;
      } else {
        pieces.set_load(root, pieces.load(root) + value_of(piece));
        // A long stalk would otherwise keep the value of each of its tops.
        if (pieces.is_bridge(piece)) pieces.set_load(pieces.bridge_tip(piece), Number(0));
      }
    }
    beside_ = pieces.load(foot);
  }

  /// After a move that leaves `load` on a vertex.
  Remains(Prover& prover, const Block& block, unsigned vertex, const Number& load) : prover_(prover) {
    core_.block = block;
    Board::set_load(core_.block, vertex, load);
    prover.survey(core_);
  }

  /// Whether no search is left to do.
  bool is_solved() const { return !has_core_; }

  Known known() {
    if (!has_core_) return Known::exactly(beside_);
    const Known& core = core_.known;
    return {{whole(kBlue, core.least[kBlue]), whole(kRed, core.least[kRed])}, core.strict};
  }

  /// Goes to the table, which is seldom in the processor's cache, only if counting does not settle the question.
  Known known_about(Side side, const Number& target) {
    if (!has_core_) return known();
    if (carriers_.empty()) {
      Known counted = known();
      if (counted.reaches(side, target) || counted.misses(side, target)) return counted;
    }
    prover_.recall(core_);
    return known();
  }

  /// `known` is what is known of the whole.
  float guess(const Known& known) const {
    const float lowest = roughly(known.least[kBlue]);
    if (!has_core_) return lowest;
    const float highest = -roughly(known.least[kRed]);
    return carriers_.empty() ? std::clamp(core_.guess + roughly(beside_), lowest, highest) : (lowest + highest) / 2;
  }

  Number value() { return has_core_ ? whole(kBlue, prover_.value(core_)) : beside_; }

  bool reaches(Side side, const Number& target) {
    if (!has_core_) return for_side(side, beside_) >= target;
    prover_.recall(core_);
    if (carriers_.empty()) return prover_.reaches(core_, side, target - for_side(side, beside_));
    Number enough = -core_.known.least[other(side)].floor();
    Number too_little = core_.known.least[side].floor();
    if (whole(side, enough) < target) return false;
    if (whole(side, too_little) >= target) return true;
    // Bisect for the least that the core must be worth. It is asked only once the whole part of that is known.
    for (;;) {
      const Number gap = enough - too_little;
      if (gap <= Number(1)) {
        if (prover_.reaches(core_, side, enough)) return true;
        if (whole(side, enough) == target || prover_.reaches(core_, other(side), -too_little)) return false;
      }
      const Number middle = too_little + (gap > Number(1) ? halved(gap).floor() : halved(gap));
      (whole(side, middle) >= target ? enough : too_little) = middle;
    }
  }

 private:
  std::optional<unsigned> largest_piece() const {
    std::optional<unsigned> largest;
    unsigned most_edges = 1;
    for (unsigned piece = 0; piece < pieces_->count(); ++piece) {
      if (pieces_->is_bridge(piece) || pieces_->size(piece) < most_edges) continue;
      largest = piece;
      most_edges = pieces_->size(piece);
    }
    return largest;
  }

  Number value_of(unsigned piece) {
    if (pieces_->is_bridge(piece)) {
      prover_.poll_if_slow();
      const Side side = pieces_->bridge_side(piece);
      return for_side(side, on_blue_edge(for_side(side, pieces_->load(pieces_->bridge_tip(piece)))));
    }
    typename Prover::Node node;
    pieces_->copy_block(piece, node.block);
    prover_.survey(node);
    return prover_.value(node);
  }

  /// What the whole would be worth to `side` if the core were worth `core` to it.
  Number whole(Side side, const Number& core) {
    Number carried = for_side(side, core);
    unsigned foot = core_foot_;
    for (const unsigned piece : carriers_) {
      const Number own_load = pieces_->load(foot);
      pieces_->set_load(foot, own_load + carried);
      carried = value_of(piece);
      pieces_->set_load(foot, own_load);
      foot = pieces_->root(piece);
    }
    return for_side(side, carried + beside_);
  }

  Prover& prover_;
  std::optional<typename Board::Pieces> pieces_;
  typename Prover::Node core_;
  bool has_core_ = true;
  unsigned core_foot_ = 0;
  absl::InlinedVector<unsigned, 16> carriers_;  ///< The pieces between the core and the root, from the top down.
  Number beside_{0};                            ///< All else that stands on the root.
};

}  // namespace hb::blue_red
