#include <algorithm>
#include <array>

#include "game/short/arithmetic.hpp"
#include "solver/search/searcher.hpp"
#include "support/deep.hpp"

namespace hb::searching {
namespace {

/// Older facts are found only by their own threshold, since each costs a comparison.
constexpr std::size_t kMostFactsCompared = 12;

}  // namespace

Game Searcher::value(Block& block) {
  if (const std::optional<Game> known = block.value()) return *known;
  budget_.count_positions(1);
  const Game worth =
      deep([&] { return block.outline.has_mountain ? value_from_all_moves(block) : value_from_few_moves(block); });
  block.value_id.store(worth.id(), std::memory_order_release);
  return worth;
}

Game Searcher::value_from_all_moves(const Block& block) {
  std::array<std::vector<Game>, 2> sides;
  for (const bool left : {true, false}) {
    for (const Move& move : moves(block, left)) sides[left].push_back(value(after(block, move)));
  }
  return make_game(context_, sides[1], sides[0]);
}

// By the gift horse principle, a game H <| G may be added to Left's options in G and leave its value as it was. So 0
// may be added if Left wins moving first, and the guess is right once no option that is left out is at least the guess.
Game Searcher::value_from_few_moves(Block& block) {
  std::array<std::vector<Game>, 2> sides;
  std::array<Moves, 2> left_out;
  for (const bool left : {true, false}) {
    left_out[left] = moves(block, left);
    if (!holds(block, Game(), !left)) sides[left].emplace_back();
  }
  Game guess = make_game(context_, sides[1], sides[0]);
  // A new option moves the guess its player's way, so only the other's options have to be checked again.
  std::array<std::size_t, 2> checked{};
  for (bool left = true; checked[0] < left_out[0].size() || checked[1] < left_out[1].size(); left = !left) {
    if (const std::optional<Game> known = block.value()) return *known;
    if (checked[left] == left_out[left].size()) continue;
    const auto move = left_out[left].begin() + checked[left];
    const OpenValue option = after(block, *move);
    if (!holds(option, guess, left)) {
      ++checked[left];
      continue;
    }
    sides[left].push_back(value(option));
    left_out[left].erase(move);
    guess = make_game(context_, sides[1], sides[0]);
    checked[!left] = 0;
  }
  return guess;
}

/// Cuts at the root come first, since they win most often and end the game soonest.
Searcher::Moves Searcher::moves(const Block& block, bool left) {
  const Links& links = block.outline.links;
  Moves all;
  std::size_t at_root = 0;
  for (std::uint32_t place = 0; place < links.size(); ++place) {
    if (!links[place].belongs_to(left) || (place > 0 && links[place] == links[place - 1])) continue;
    all.push_back({place, std::nullopt, links[place].colour != Colour::Green});
    if (links[place].touches_ground()) at_root = all.size();
  }
  for (Vertex vertex = 1; vertex < block.loads.size(); ++vertex) {
    const Game load = block.loads[vertex];
    for (const Game option : unordered_options(context_, load, left)) {
      all.push_back({vertex, option, meets(context_, load, option, left)});
    }
  }
  const std::span<Move> others = std::span(all).subspan(at_root);
  if (index_ % 2 != 0) std::reverse(others.begin(), others.end());
  if (index_ > 1 && !others.empty()) {
    std::rotate(others.begin(), others.begin() + absl::HashOf(index_, block.outline.id) % others.size(), others.end());
  }
  return all;
}

bool Searcher::holds(Block& jungle, Game threshold, bool left) {
  if (const std::optional<Game> known = jungle.value()) return meets(context_, *known, threshold, left);
  const int lead = left ? -store_.left_stop(threshold).sign() : store_.right_stop(threshold).sign();
  if (lead != 0) return lead > 0;
  if (const std::optional<bool> answer = holds_by_facts(jungle, threshold, left)) return *answer;
  budget_.count_positions(1);
  const bool met = deep([&] { return holds_by_moves(jungle, threshold, left); });
  const std::scoped_lock lock(jungle.mutex);
  jungle.facts.push_back({threshold, left, met});
  return met;
}

std::optional<bool> Searcher::holds_by_facts(Block& jungle, Game threshold, bool left) {
  std::unique_lock lock(jungle.mutex);
  for (const Block::Fact& fact : jungle.facts) {
    if (fact.threshold == threshold && fact.left == left) return fact.met;
  }
  if (!jungle.weight) {
    const WeightRange weight = scales_.weigh(jungle.outline.board, jungle.outline.board.whole(), jungle.loads);
    jungle.weight.emplace(*weight.lower.to_int64(), *weight.upper.to_int64());
  }
  const auto [lower, upper] = *jungle.weight;
  const Block::Facts facts(jungle.facts.end() - std::min(jungle.facts.size(), kMostFactsCompared), jungle.facts.end());
  lock.unlock();
  if (store_.is_all_small(threshold)) {
    const WeightRange other = scales_.weigh(threshold);
    if (const auto wins = wins_by_weight({lower - other.upper, upper - other.lower}, !left)) return !*wins;
  }
  for (const Block::Fact& fact : facts) {
    if (fact.left != left) {
      if (fact.met && !meets(context_, fact.threshold, threshold, left)) return false;
    } else if (meets(context_, fact.threshold, threshold, fact.met == left)) {
      return fact.met;
    }
  }
  return std::nullopt;
}

/// A player holds if the other cannot win by moving first.
bool Searcher::holds_by_moves(Block& jungle, Game threshold, bool left) {
  if (wins_in_threshold(jungle, threshold, !left)) return false;
  if (!store_.is_infinitesimal(threshold)) return true;
  const Moves attacks = moves(jungle, !left);
  if (wins_by(jungle, attacks, false, threshold, !left)) return false;
  // A costly move wins only if passing would, and so only if the defender has no winning first move.
  if (wins_in_threshold(jungle, threshold, left)) return true;
  if (wins_by(jungle, moves(jungle, left), false, threshold, left)) return true;
  return !wins_by(jungle, attacks, true, threshold, !left);
}

bool Searcher::wins_in_threshold(Block& jungle, Game threshold, bool left) {
  const std::span<const Game> options = unordered_options(context_, threshold, !left);
  return std::any_of(options.begin(), options.end(), [&](Game option) { return holds(jungle, option, left); });
}

bool Searcher::wins_by(const Block& jungle, const Moves& moves, bool costly, Game threshold, bool left) {
  return std::any_of(moves.begin(), moves.end(), [&](const Move& move) {
    return move.costs_mover == costly && holds(after(jungle, move), threshold, left);
  });
}

}  // namespace hb::searching
