#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "solver/blue_red/arithmetic.hpp"
#include "solver/blue_red/range.hpp"

namespace hb::blue_red {

/// A number in the range, which is not exact, that is worth asking about: whole and near `guess`, or else the simplest.
template <class Number>
Number pivot(const Range<Number>& range, float guess) {
  const auto least_whole = [&](Side side) {
    const Number whole = range.least[side].floor();
    return range.exceeds(side, whole) ? whole + Number(1) : whole;
  };
  const Number lowest = least_whole(kBlue);
  const Number highest = -least_whole(kRed);
  if (lowest <= highest)
    return std::clamp(Number(std::int64_t{std::lround(std::clamp(guess, -1e3F, 1e3F))}), lowest, highest);
  Number simplest = simplest_fraction(range.least[kBlue], -range.least[kRed]);
  for (const Side side : {kBlue, kRed}) {
    if (!range.strict[side] && range.least[side].exponent() < simplest.exponent()) {
      simplest = for_side(side, range.least[side]);
    }
  }
  return simplest;
}

}  // namespace hb::blue_red
