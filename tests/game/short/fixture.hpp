#pragma once

#include <string>
#include <vector>

#include "game/short/arithmetic.hpp"
#include "game/short/measures.hpp"
#include "game/short/notation.hpp"
#include "tests/oracle/bridge.hpp"

namespace hb {

/// A store, with seeded random games of every shape and an oracle to check them.
struct ShortGames {
  GameStore store;
  Budget budget;
  Context context{store, budget};
  oracle::Referee referee{context};
  oracle::Trees& trees = referee.trees();
  oracle::Random random{1};

  const Game zero{};
  const Game star = store.nimber(1);
  const Game up = store.number_up_star({0, 1, 0});

  Game number(std::int64_t numerator, std::int64_t exponent = 0) {
    return store.number(Dyadic(numerator).scaled(-exponent));
  }
  Game braces(const std::vector<Game>& left, const std::vector<Game>& right) { return make_game(context, left, right); }
  Game plus(Game a, Game b) { return add(context, a, b); }
  Game minus(Game a, Game b) { return subtract(context, a, b); }
  bool at_most(Game a, Game b) { return less_or_equal(context, a, b); }
  std::string text(Game game, Notation notation = Notation::Plain, std::size_t max_bytes = kMaxTextBytes) {
    return game_text(context, 0, game, notation, max_bytes).text;
  }

  std::vector<Game> random_side(int depth, bool all_small) {
    std::vector<Game> side(random.between(all_small || random.between(0, 5) > 0 ? 1 : 0, 3));
    for (Game& option : side) option = random_game(random.between(0, depth), all_small);
    return side;
  }

  Game random_game(int depth, bool all_small = false) {
    if (depth == 0) {
      const Dyadic offset = all_small ? 0 : Dyadic(random.between(-4, 4)).scaled(-random.between(0, 2));
      if (random.between(0, 1) == 0) return store.number(offset);
      return store.number_up_star({offset, random.between(-2, 2) * random.between(0, 1), random.between(0, 3)});
    }
    if (random.between(0, 4) == 0) {
      const int height = random.between(1, 2);
      return store.flower(height, random_game(depth - 1));
    }
    const bool small = all_small || random.between(0, 3) == 0;
    const std::vector<Game> left = random_side(depth - 1, small);
    return braces(left, random_side(depth - 1, small));
  }
};

}  // namespace hb
