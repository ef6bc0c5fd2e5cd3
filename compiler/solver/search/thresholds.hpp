#pragma once

#include <absl/container/flat_hash_map.h>

#include "game/short/context.hpp"

namespace hb::searching {

/// Whether `game` is at least `threshold` or, for Right, at most. Then that player wins the difference, moving second.
bool meets(Context& context, Game game, Game threshold, bool left);

/// Turns a question about `∗ : x` into one about x, so that what stands on a green edge need not be valued.
class ThresholdLift {
 public:
  /// Every position of every x that is asked about must lie strictly between `-bound` and `bound`.
  ThresholdLift(Context& context, const Dyadic& bound);

  /// The threshold that x meets exactly when `∗ : x` meets `threshold`.
  Game above_green(Game threshold, bool left);

 private:
  Game by_options(Game threshold, bool left);

  Context& context_;
  Game highest_;
  Game lowest_;
  absl::flat_hash_map<std::pair<Game, bool>, Game> known_;
};

}  // namespace hb::searching
