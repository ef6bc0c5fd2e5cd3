#include "solver/search/thresholds.hpp"

#include <vector>

#include "game/short/arithmetic.hpp"
#include "support/deep.hpp"

namespace hb::searching {

bool meets(Context& context, Game game, Game threshold, bool left) {
  return left ? less_or_equal(context, threshold, game) : less_or_equal(context, game, threshold);
}

ThresholdLift::ThresholdLift(Context& context, const Dyadic& bound)
    : context_(context), highest_(context.store.number(bound)), lowest_(context.store.number(-bound)) {}

Game ThresholdLift::above_green(Game threshold, bool left) {
  if (const auto known = known_.find({threshold, left}); known != known_.end()) return known->second;
  context_.budget.poll();
  const Game lifted = deep([&] { return by_options(threshold, left); });
  return known_[{threshold, left}] = lifted;
}

// ∗ : x >= T unless 0 <= T, or some ∗ : x^R <= T, or ∗ : x <= some T^L. The last two are the definition of x >= T',
// where the options of T' are those of T, lifted. The bounds stand for the thresholds that are always met, or never.
Game ThresholdLift::by_options(Game threshold, bool left) {
  GameStore& store = context_.store;
  if (const Flower flower = store.as_flower(threshold); !flower.height.is_zero()) {
    return store.flower(flower.height - 1, flower.crown);
  }
  const bool is_high = less_or_equal(context_, Game(), threshold);
  const bool is_low = less_or_equal(context_, threshold, Game());
  if ((is_high && left) || store.right_stop(threshold).sign() > 0) return highest_;
  if ((is_low && !left) || store.left_stop(threshold).sign() < 0) return lowest_;
  std::vector<Game> left_side(is_high ? 1 : 0, highest_);
  std::vector<Game> right_side(is_low ? 1 : 0, lowest_);
  for (const bool for_left : {true, false}) {
    if (for_left ? is_high : is_low) continue;
    for (const Game option : unordered_options(context_, threshold, for_left)) {
      (for_left ? left_side : right_side).push_back(above_green(option, !for_left));
    }
  }
  return make_game(context_, left_side, right_side);
}

}  // namespace hb::searching
