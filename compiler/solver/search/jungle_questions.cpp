#include <algorithm>

#include "game/short/arithmetic.hpp"
#include "solver/search/search.hpp"
#include "solver/search/win_search.hpp"

namespace hb::searching {
namespace {

/// The graphs side by side, as one.
LoadedGraph joined(std::span<const LoadedGraph> graphs) {
  LoadedGraph whole{{}, {Value()}};
  for (const LoadedGraph& graph : graphs) {
    const auto shifted = [&](Vertex vertex) {
      return vertex == kGround ? kGround : static_cast<Vertex>(whole.loads.size()) - 1 + vertex;
    };
    for (const auto [from, to, colour] : graph.edges) whole.edges.push_back({shifted(from), shifted(to), colour});
    whole.loads.insert(whole.loads.end(), graph.loads.begin() + 1, graph.loads.end());
  }
  return whole;
}

/// Two methods, either of which can be far quicker than the other. They take turns, and each keeps its work.
class OutcomeRace {
 public:
  OutcomeRace(Context& context, std::span<const Value> games, const LoadedGraph& jungle)
      : inner_{scratch_, context.budget},
        board_(links_of(jungle.edges), jungle.loads.size()),
        garden_{board_.whole(), copy_loads(inner_, context.store, jungle), {}},
        values_(inner_, board_.links(), garden_.loads) {
    for (const Value& game : games) garden_.games.push_back(copy_game(inner_, context.store, game.rest()));
  }

  Outcome outcome() {
    constexpr double kFirstTurnSeconds = 0.02;
    for (double seconds = kFirstTurnSeconds;; seconds *= 2) {
      if (const auto found = within(inner_.budget, 2 * seconds, [&](Budget& turn) { return by_moves(turn); }))
        return *found;
      if (const auto found = within(inner_.budget, seconds, [&](Budget& turn) { return by_value(turn); }))
        return *found;
    }
  }

 private:
  Outcome by_moves(Budget& turn) { return WinSearch({scratch_, turn}, board_, wins_).outcome(garden_); }

  Outcome by_value(Budget& turn) {
    Context context{scratch_, turn};
    const Game others = negate(context, add_all(context, garden_.games));
    return outcome_of_first_moves(!values_.holds(others, false, turn), !values_.holds(others, true, turn));
  }

  GameStore scratch_;
  Context inner_;
  Board board_;
  Garden garden_;
  WinMemo wins_;
  BlockSearch values_;
};

}  // namespace
}  // namespace hb::searching

namespace hb {

Outcome all_small_outcome(Context& context, std::span<const Value> games, std::span<const LoadedGraph> jungles) {
  if (jungles.empty() && games.size() <= 2) {
    const Value second = games.size() < 2 ? Value() : negate(context, games[1]);
    return outcome_of(compare(context, games.empty() ? Value() : games[0], second));
  }
  return searching::OutcomeRace(context, games, searching::joined(jungles)).outcome();
}

}  // namespace hb
