#include "solver/search/win_search.hpp"

#include <algorithm>

#include "game/short/arithmetic.hpp"
#include "support/deep.hpp"

namespace hb::searching {

Outcome WinSearch::outcome(Garden garden) {
  tidy(garden.games);
  const Move start = weighed(std::move(garden));
  return outcome_of_first_moves(wins(start, true), wins(start, false));
}

bool WinSearch::wins(const Move& position, bool left) {
  if (const std::optional<bool> answer = wins_by_weight(position.weight, left)) return *answer;
  const Garden& garden = position.after;
  if (garden.games.size() <= 2 && garden.standing.size() == 0) {
    const Game first = garden.games.empty() ? Game() : garden.games[0];
    const Game second = garden.games.size() < 2 ? Game() : negate(context_, garden.games[1]);
    return !(left ? less_or_equal(context_, first, second) : less_or_equal(context_, second, first));
  }
  if (const auto known = memo_[left].find(garden); known != memo_[left].end()) return known->second;
  const bool answer = deep([&] { return search_moves(garden, left); });
  reserve_growth(context_.budget, memo_[left]);
  return memo_[left][garden] = answer;
}

bool WinSearch::search_moves(const Garden& garden, bool left) {
  context_.budget.count_positions(1);
  std::vector<Move> open;
  for (Garden& after : moves(garden, left)) {
    context_.budget.poll();
    if (const auto known = memo_[!left].find(after); known != memo_[!left].end()) {
      if (!known->second) return true;
      continue;
    }
    Move move = weighed(std::move(after));
    const std::optional<bool> answer = wins_by_weight(move.weight, !left);
    if (answer == false) return true;
    if (!answer) open.push_back(std::move(move));
  }
  const auto demerit = [&](const Move& move) {
    const Dyadic middle = move.weight.lower + move.weight.upper;
    return std::pair(left ? -middle : middle, move.after.standing.size());
  };
  std::stable_sort(open.begin(), open.end(), [&](const Move& a, const Move& b) { return demerit(a) < demerit(b); });
  return std::any_of(open.begin(), open.end(), [&](const Move& move) { return !wins(move, !left); });
}

std::vector<Garden> WinSearch::moves(const Garden& garden, bool left) {
  std::vector<Garden> results;
  const auto another = [&]() -> Garden& {
    context_.budget.poll();
    reserve_growth(context_.budget, results);
    return results.emplace_back(garden);
  };
  for (const std::uint32_t link : garden.standing.members()) {
    if (!board_.links()[link].belongs_to(left)) continue;
    Garden& after = another();
    after.standing = *board_.cut(garden.standing, link);
    for (Vertex vertex = 0; vertex < after.loads.size(); ++vertex) {
      if (!board_.stands(vertex)) after.loads[vertex] = Game();
    }
  }
  for (Vertex vertex = 0; vertex < garden.loads.size(); ++vertex) {
    for (const Game option : unordered_options(context_, garden.loads[vertex], left)) another().loads[vertex] = option;
  }
  for (std::size_t index = 0; index < garden.games.size(); ++index) {
    if (index > 0 && garden.games[index] == garden.games[index - 1]) continue;
    for (const Game option : unordered_options(context_, garden.games[index], left)) {
      Loads& games = another().games;
      games[index] = option;
      tidy(games);
    }
  }
  return results;
}

void WinSearch::tidy(Loads& games) {
  Game closed;
  absl::flat_hash_map<Game, std::size_t> counts;
  for (const Game game : games) {
    if (context_.store.as_number_up_star(game)) {
      closed = add(context_, closed, game);
    } else if (std::size_t& opposites = counts[negate(context_, game)]; opposites > 0) {
      --opposites;
    } else {
      ++counts[game];
    }
  }
  games.assign(closed.is_zero() ? 0 : 1, closed);
  for (const auto& [game, count] : counts) games.insert(games.end(), count, game);
  std::sort(games.begin(), games.end(), [](Game a, Game b) { return a.id() < b.id(); });
}

WinSearch::Move WinSearch::weighed(Garden garden) {
  WeightRange weight = scales_.weigh(board_, garden.standing, garden.loads);
  for (const Game game : garden.games) weight += scales_.weigh(game);
  return {std::move(garden), std::move(weight)};
}

}  // namespace hb::searching
