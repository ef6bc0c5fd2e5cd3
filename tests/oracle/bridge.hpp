#pragma once

#include <unordered_map>
#include <vector>

#include "game/short/arithmetic.hpp"
#include "game/value.hpp"
#include "tests/oracle/oracle.hpp"

namespace oracle {

inline hb::Outcome outcome_of(Winner winner) {
  if (winner == Winner::Left) return hb::Outcome::Left;
  if (winner == Winner::Right) return hb::Outcome::Right;
  return winner == Winner::First ? hb::Outcome::First : hb::Outcome::Second;
}

/// Checks the engine's values. It asks the engine for nothing but a value's options; the oracle does the comparing.
class Referee {
 public:
  explicit Referee(hb::Context context) : context_(context) {}

  Trees& trees() { return trees_; }

  /// The game's canonical form, as a tree.
  Tree tree_of(hb::Game game) {
    if (const auto found = known_.find(game.id()); found != known_.end()) return found->second;
    std::vector<Tree> left;
    std::vector<Tree> right;
    for (const hb::Game option : hb::left_options(context_, game)) left.push_back(tree_of(option));
    for (const hb::Game option : hb::right_options(context_, game)) right.push_back(tree_of(option));
    return known_[game.id()] = trees_.make(left, right);
  }

  bool agrees(hb::Game game, Tree tree) { return trees_.equal(tree_of(game), tree); }
  bool agrees(hb::Game game, const Edges& edges) { return agrees(game, trees_.of(edges)); }
  bool agrees(const hb::Value& value, const Edges& edges) {
    return value.is_short() && agrees(context_.store.translated(value.rest(), value.dyadic_part()), edges);
  }

 private:
  hb::Context context_;
  Trees trees_;
  std::unordered_map<std::uint32_t, Tree> known_;
};

}  // namespace oracle
