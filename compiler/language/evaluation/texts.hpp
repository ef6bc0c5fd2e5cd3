#pragma once

#include <string>

#include "language/evaluation/datum.hpp"
#include "language/result.hpp"
#include "solver/solver.hpp"

/// Text that can be had without solving anything.
namespace hb {

/// Of a bool, an outcome or a string, as source.
std::string simple_text(const Datum& datum);

/// A few words that stand for any datum.
std::string unsolved_text(Context& context, const Datum& datum);

/// What has been proved so far of a game or a position.
Shown show_estimate(Solver& solver, Type type, const UnsolvedGame& game);
Shown show_unknown(std::optional<Type> type);

}  // namespace hb
