#pragma once

#include <array>
#include <cstdint>

namespace hb::blue_red {

/// Indexes the pairs below. The search is written once, for "a side", with values counted in that side's favour.
enum Side : std::uint8_t { kBlue, kRed };

constexpr Side other(Side side) { return side == kBlue ? kRed : kBlue; }

/// Turns a value into what it is worth to `side`, and back.
template <class Number>
Number for_side(Side side, const Number& value) {
  return side == kBlue ? value : -value;
}

/// What is known of a value: it is worth at least `least[side]` to each side, and more than that if `strict[side]`.
template <class Number>
struct Range {
  std::array<Number, 2> least;
  std::array<bool, 2> strict;

  static Range exactly(const Number& value) { return {{value, -value}, {false, false}}; }

  bool is_exact() const { return least[kBlue] == -least[kRed]; }
  bool reaches(Side side, const Number& target) const { return least[side] >= target; }
  bool exceeds(Side side, const Number& target) const {
    return strict[side] ? least[side] >= target : least[side] > target;
  }
  bool misses(Side side, const Number& target) const { return exceeds(other(side), -target); }

  void raise(Side side, const Number& bound, bool is_strict) {
    if (bound < least[side]) return;
    strict[side] = is_strict || (strict[side] && bound == least[side]);
    least[side] = bound;
  }
  void narrow(const Range& more) {
    for (const Side side : {kBlue, kRed}) raise(side, more.least[side], more.strict[side]);
  }
};

}  // namespace hb::blue_red
