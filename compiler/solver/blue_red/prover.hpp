#pragma once

#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <exception>
#include <optional>
#include <utility>

#include "solver/blue_red/arithmetic.hpp"
#include "solver/blue_red/census.hpp"
#include "solver/blue_red/habits.hpp"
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

  /// Alone, it throws Recalled once its work passes `quota`; in a team, once the team has finished.
  Prover(const Board& board, Table<Board>& table, Habits& habits, Budget& budget, std::uint64_t quota, Team* team)
      : board_(board), table_(table), habits_(habits), budget_(budget), quota_(quota), team_(team) {}
  Prover(const Prover&) = delete;
  Prover& operator=(const Prover&) = delete;
  ~Prover() { report_work(); }

  /// Fills in the node from its block alone.
  void survey(Node& node) {
    node.key = board_.key(node.block);
    node.hash = Board::hash(node.key);
    table_.prefetch(node.hash);
    Survey<Number> found = board_.survey(node.block);
    node.known = std::move(found.range);
    node.guess = found.guess;
  }
  void recall(Node& node) {
    if (!node.known.is_exact()) table_.recall(node.key, node.hash, node.known);
  }

  Number value(Node& node) {
    recall(node);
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

  /// Call between operations on numbers, which can be slow on the board that polls at every position.
  void poll_if_slow() {
    if constexpr (Board::kWorkBetweenPolls == 1) budget_.poll();
  }

  const Board& board() const { return board_; }

 private:
  static constexpr std::size_t kFillBatch = 16;
  /// Smaller blocks are over too soon to be worth keeping other threads away from.
  static constexpr unsigned kLeastClaimedEdges = 16;

  /// A target with a finer fraction is first compared with its own left option, which is a simpler question.
  static constexpr unsigned kFinestPlainTarget = 4;
  /// Each look at a longer cycle is so slow that all its cuts are best valued in one pass.
  static constexpr unsigned kLongCycle = 32;

  using Moves = absl::InlinedVector<Move, 32>;

  bool withstands_all(Node& node, Side side, const Number& target) {
    const Side mover = other(side);
    const std::optional<Number> below = left_option(target);
    if (static_cast<unsigned>(target.exponent()) > kFinestPlainTarget) {
      if (reaches(node, mover, -*below) || node.known.misses(side, target)) return false;
      if (node.known.reaches(side, target)) return true;
    }
    Moves moves;
    board_.for_each_cut(node.block, mover, [&](unsigned edge) { moves.push_back({edge, false}); });
    // A move in a load costs the block no more than it costs the load. So if one is as cheap as the move in the
    // target, and fails, then the move in the target fails too.
    bool has_cheaper_move = false;
    Board::for_each_load(node.block, [&](unsigned vertex, const Number& load) {
      if (!left_option(for_side(mover, load))) return;
      has_cheaper_move |= load.exponent() >= target.exponent();
      moves.push_back({vertex, true});
    });
    for (Move& move : moves) move.promise = habits_.odds(mover, move);
    put_best_first(moves);
    if (const std::optional<Move> winner = find_move(node, mover, -target, moves)) {
      habits_.reward(mover, *winner, moves);
      return false;
    }
    return !below || has_cheaper_move || !reaches(node, mover, -*below);
  }

  static void put_best_first(Moves& moves) {
    std::sort(moves.begin(), moves.end(), [](const Move& a, const Move& b) { return a.promise > b.promise; });
  }

  /// A move to `goal` or better. Every move gets a look, which the bounds or the table often settle, before any is
  /// searched.
  std::optional<Move> find_move(Node& node, Side mover, const Number& goal, const Moves& moves) {
    Moves open;
    std::optional<Move> winner;
    for (const Move& move : moves) {
      Remains<Prover> remains = play(node.block, mover, move);
      const Known known = remains.known_about(mover, goal);
      node.known.raise(mover, known.least[mover], true);
      if (known.reaches(mover, goal)) {
        winner = move;
        if (!remains.is_solved() || Board::size(node.block) <= kLongCycle) break;
      } else if (!known.misses(mover, goal)) {
        open.push_back({move.place, move.in_load, std::log(move.promise) + for_side(mover, remains.guess(known))});
      }
    }
    if (winner) return winner;
    put_best_first(open);
    return search_moves(node, mover, goal, open);
  }

  /// In a team, a move that another thread is trying is put off to the end, by when the table may have its answer.
  std::optional<Move> search_moves(const Node& node, Side mover, const Number& goal, Moves& moves) {
    const std::size_t listed = moves.size();
    const bool shared = team_ != nullptr && Board::size(node.block) >= kLeastClaimedEdges;
    for (std::size_t index = 0; index < moves.size(); ++index) {
      const Move move = moves[index];
      const std::uint64_t question = node.hash + move.name();
      if (shared && index > 0 && index < listed && team_->claims.is_claimed(question)) {
        moves.push_back(move);
        continue;
      }
      if (shared) team_->claims.claim(question);
      const bool works = play(node.block, mover, move).reaches(mover, goal);
      if (shared) team_->claims.release(question);
      if (works) return move;
    }
    return std::nullopt;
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
    team_->pause([&] { return table_.wants_to_grow(); }, [&] { table_.grow(budget_); });
  }

  const Board& board_;
  Table<Board>& table_;
  Habits& habits_;
  Budget& budget_;
  std::uint64_t quota_;
  Team* team_;
  std::uint64_t work_ = 0;  ///< Positions looked at, each counted by its edges.
  std::uint64_t next_poll_ = 0;
  std::uint64_t positions_ = 0;  ///< Not yet reported, like `filled_`.
  std::size_t filled_ = 0;
};

}  // namespace hb::blue_red
