#pragma once

#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <exception>
#include <optional>
#include <utility>

#include "solver/blue_red/arithmetic.hpp"
#include "solver/blue_red/census.hpp"
#include "solver/blue_red/pivot.hpp"
#include "solver/blue_red/remains.hpp"
#include "solver/blue_red/table.hpp"
#include "solver/blue_red/team.hpp"
#include "support/budget.hpp"
#include "support/deep.hpp"

namespace hb::blue_red {

/// Unwinds a prover that has used its quota, or whose question another thread has answered.
class Recalled : public std::exception {};

/// One thread's search. Its one question is whether a block is worth at least some target to a side. That is so if
/// the block is worth more than the target's own left option, and the other side has no move to the target or below.
template <class Board>
class Prover {
 public:
  using BoardType = Board;
  using Number = typename Board::Number;
  using Block = typename Board::Block;
  using Known = Range<Number>;

  /// A 2-connected block, and what is known of it.
  struct Node {
    Block block;
    typename Board::Key key;
    std::uint64_t hash;
    Known known;
    float guess;
  };

  /// Alone, it throws Recalled after looking at `quota` positions; in a team, once the team has finished.
  Prover(const Board& board, Table<Board>& table, Budget& budget, std::uint64_t quota, Team* team)
      : board_(board), table_(table), budget_(budget), quota_(quota), team_(team) {}
  Prover(const Prover&) = delete;
  Prover& operator=(const Prover&) = delete;
  ~Prover() { report_work(); }

  /// Fills in the node from its block.
  void look_up(Node& node) {
    node.key = board_.key(node.block);
    node.hash = Board::hash(node.key);
    table_.prefetch(node.hash);
    Survey<Number> survey = board_.survey(node.block);
    node.known = std::move(survey.range);
    node.guess = survey.guess;
    if (!node.known.is_exact()) table_.recall(node.key, node.hash, node.known);
  }

  Number value(Node& node) {
    while (!node.known.is_exact()) {
      const Number target = pivot(node.known, node.guess);
      if (reaches(node, kBlue, target)) reaches(node, kRed, -target);
    }
    return node.known.least[kBlue];
  }

  /// Afterwards `node.known` holds the answer too.
  bool reaches(Node& node, Side side, const Number& target) {
    if (node.known.reaches(side, target)) return true;
    if (node.known.misses(side, target)) return false;
    const std::uint64_t start = work_;
    const bool holds = deep([&] { return withstands_all(node, side, target); });
    holds ? node.known.raise(side, target, false) : node.known.raise(other(side), -target, true);
    if (table_.store(node.key, node.hash, node.known, std::bit_width(work_ - start + 1))) ++filled_;
    if (filled_ == kFillBatch) make_room();
    return holds;
  }

  /// Call once for each position looked at.
  void count_position(unsigned edges) {
    ++positions_;
    work_ += edges;
    if (work_ < next_poll_) return;
    next_poll_ = work_ + Board::kWorkBetweenPolls;
    make_room();
    budget_.poll();
    if (team_ != nullptr ? team_->finished.load(std::memory_order_relaxed) : work_ > quota_) throw Recalled();
  }

  const Board& board() const { return board_; }

 private:
  static constexpr std::size_t kFillBatch = 16;
  /// Smaller blocks are over too soon to be worth keeping other threads away from.
  static constexpr unsigned kLeastClaimedEdges = 16;

  /// A cut of an edge, or a move in the load on a vertex.
  struct Move {
    unsigned place;
    bool in_load;
    float promise;
  };
  using Moves = absl::InlinedVector<Move, 32>;

  bool withstands_all(Node& node, Side side, const Number& target) {
    const Side mover = other(side);
    const std::optional<Number> below = left_option(target);
    if (!target.is_integer() && reaches(node, mover, -*below)) return false;
    if (node.known.reaches(side, target)) return true;
    if (node.known.misses(side, target)) return false;
    Moves moves;
    bool has_load_move = false;
    if (list_moves(node, mover, -target, moves, has_load_move) || try_moves(node, mover, -target, moves)) return false;
    // A move in a load costs at most 1, so if that failed, so does the move in a whole target.
    return !below || has_load_move || !reaches(node, mover, -*below);
  }

  /// Lists the moves that may reach `goal` for the mover, the likeliest first. True if one is known to reach it.
  bool list_moves(Node& node, Side mover, const Number& goal, Moves& moves, bool& has_load_move) {
    bool found = false;
    const auto consider = [&](unsigned place, bool in_load) {
      if (found) return;
      Remains<Prover> remains = play(node.block, mover, {place, in_load, 0});
      const Known known = remains.known();
      node.known.raise(mover, known.least[mover], true);
      found = known.reaches(mover, goal) && !remains.is_solved();
      if (!known.misses(mover, goal)) moves.push_back({place, in_load, for_side(mover, remains.guess(known))});
    };
    board_.for_each_edge(node.block, mover, [&](unsigned edge) { consider(edge, false); });
    found = node.known.exceeds(mover, goal);
    Board::for_each_load(node.block, [&](unsigned vertex, const Number& load) {
      if (!left_option(for_side(mover, load))) return;
      has_load_move = true;
      consider(vertex, true);
    });
    if (node.known.exceeds(mover, goal)) return true;
    std::sort(moves.begin(), moves.end(), [](const Move& a, const Move& b) { return a.promise > b.promise; });
    return false;
  }

  /// In a team, a move that another thread is trying is put off to the end, by when the table may have its answer.
  bool try_moves(Node& node, Side mover, const Number& goal, Moves& moves) {
    const std::size_t listed = moves.size();
    const bool shared = team_ != nullptr && Board::size(node.block) >= kLeastClaimedEdges;
    for (std::size_t index = 0; index < moves.size(); ++index) {
      const Move move = moves[index];
      const std::uint64_t question = node.hash + 2 * move.place + (move.in_load ? 1 : 0);
      if (shared && index > 0 && index < listed && team_->claims.is_claimed(question)) {
        moves.push_back(move);
        continue;
      }
      if (shared) team_->claims.claim(question);
      const bool works = play(node.block, mover, move).reaches(mover, goal);
      if (shared) team_->claims.release(question);
      if (works) return true;
    }
    return false;
  }

  Remains<Prover> play(const Block& block, Side mover, Move move) {
    count_position(Board::size(block));
    if (!move.in_load) return Remains<Prover>(*this, block, move.place);
    const Number load = for_side(mover, *left_option(for_side(mover, block.loads[move.place])));
    return Remains<Prover>(*this, block, move.place, load);
  }

  void report_work() {
    budget_.count_positions(std::exchange(positions_, 0));
    table_.count_filled(std::exchange(filled_, 0));
  }

  void make_room() {
    if (team_ == nullptr || positions_ >= 256) report_work();
    if (!table_.wants_to_grow()) return;
    if (team_ == nullptr) return table_.grow(budget_);
    team_->pause([&] {
      if (table_.wants_to_grow()) table_.grow(budget_);
    });
  }

  const Board& board_;
  Table<Board>& table_;
  Budget& budget_;
  std::uint64_t quota_;
  Team* team_;
  std::uint64_t work_ = 0;  ///< Positions looked at, each counted by its edges.
  std::uint64_t next_poll_ = 0;
  std::uint64_t positions_ = 0;  ///< Not yet reported, like `filled_`.
  std::size_t filled_ = 0;
};

}  // namespace hb::blue_red
