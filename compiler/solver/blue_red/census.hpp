#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "solver/blue_red/arithmetic.hpp"
#include "solver/blue_red/range.hpp"

namespace hb::blue_red {

/// What one side owns in a graph. A vertex is safe if the side's own edges join it to the root, and otherwise exposed.
template <class Number>
struct Holdings {
  std::int64_t edges = 0;
  std::int64_t safe_edges = 0;
  Number loads{0};  ///< Those in the side's favour, counted in its favour.
  Number safe_loads{0};
  Number largest_exposed_load{0};
  /// The edges and loads that would still stand if the other side had only its safe edges. Empty if not counted.
  std::optional<Number> within_reach;

  void add_load(const Number& load, bool safe) {
    loads += load;
    if (safe) safe_loads += load;
    if (!safe && load > largest_exposed_load) largest_exposed_load = load;
  }
};

template <class Number>
using Census = std::array<Holdings<Number>, 2>;

/// The bounds that three plain strategies prove. `sturdy` says that no single cut drops anything.
template <class Number>
Range<Number> counting_bounds(const Census<Number>& census, bool sturdy) {
  Range<Number> range;
  for (const Side side : {kBlue, kRed}) {
    const Holdings<Number>& own = census[side];
    const Holdings<Number>& theirs = census[other(side)];
    // Take what is safe from the top down, after one exposed move if that cannot be dropped first.
    range.least[side] = Number(own.safe_edges - theirs.edges) + own.safe_loads - theirs.loads;
    if (sturdy) {
      range.least[side] += own.safe_edges < own.edges ? Number(1) : std::min(Number(1), own.largest_exposed_load);
    }
    range.strict[side] = false;
    // Give up what is exposed, and with it all of theirs that it holds up.
    if (theirs.within_reach) range.raise(side, Number(own.safe_edges) + own.safe_loads - *theirs.within_reach, false);
    // Answer each exposed move of theirs by cutting an edge that held it up.
    range.raise(side, -(Number(theirs.safe_edges) + theirs.safe_loads), own.edges > 0);
  }
  return range;
}

/// A guess at the value for Blue, which only orders moves.
template <class Number>
float guess_value(const Census<Number>& census) {
  const auto worth = [](const Holdings<Number>& own) {
    const float safe = static_cast<float>(own.safe_edges) + roughly(own.safe_loads);
    const float exposed = static_cast<float>(own.edges - own.safe_edges) + roughly(own.loads - own.safe_loads);
    return safe + 0.6F * exposed;
  };
  return worth(census[kBlue]) - worth(census[kRed]);
}

/// What can be said of a block without a search.
template <class Number>
struct Survey {
  Range<Number> range;
  float guess;
};

}  // namespace hb::blue_red
