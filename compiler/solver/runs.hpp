#pragma once

#include <span>
#include <vector>

#include "game/value.hpp"
#include "position/position.hpp"

namespace hb {

/// Edges of one colour, end to end. The length is a whole number.
struct Run {
  Colour colour;
  Dyadic length;
};

/// Adds edges to a list of longest runs.
void append_run(std::vector<Run>& runs, Colour colour, const Dyadic& length);

/// Adds the runs of a finite bare stalk. Returns false, leaving just a beginning, once there are more than `most`.
bool append_runs(std::vector<Run>& runs, const Position& stalk, bool negated, std::size_t most);

Position stalk_of_runs(std::span<const Run> runs);

/// A finite count as a number.
Dyadic whole_number(const Ordinal& count);

/// The colour of a position that has just one.
Colour only_colour(const Position& position);

/// The value of a stalk, given from the ground up, under any load.
Value runs_value(Context& context, std::span<const Run> runs, Value load);

/// The value of finite bare stalks without green, laid end to end, under a short load. It reads them in one pass.
Value signs_value(Context& context, std::span<const Position> stalks, const Value& load);

}  // namespace hb
